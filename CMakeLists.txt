cmake_minimum_required(VERSION 3.25)
project(atomic-tblgen VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "The one place where GPU atomics are described")

option(ATOMIC_TBLGEN_BUILD_TESTS "Build the tests" OFF)
option(ATOMIC_TBLGEN_INSTALL "Take part in `cmake --install`" ${PROJECT_IS_TOP_LEVEL})
option(ATOMIC_TBLGEN_PRECOMPILE_HEADERS "Precompile LLVM's headers" OFF)
option(ATOMIC_TBLGEN_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

include(cmake/UseLLVM.cmake)
include(cmake/Targets.cmake)
include(cmake/AtomicTblgen.cmake)
include(cmake/EnablePlugin.cmake)

# Where the generator finds its records, from the parent of its own directory.
set(ATOMIC_TBLGEN_RECORDS_DIR share/atomic-tblgen/td)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

add_subdirectory(lib)
add_subdirectory(generator)
add_subdirectory(tools)
include(cmake/GenerateAll.cmake)

if(ATOMIC_TBLGEN_INSTALL)
  include(cmake/Install.cmake)
endif()

if(ATOMIC_TBLGEN_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
