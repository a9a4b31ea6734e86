# What find_package(atomic-tblgen) reads. See docs/embedding.md.

cmake_policy(VERSION 3.25)

include("${CMAKE_CURRENT_LIST_DIR}/FindLLVM22.cmake")
if(ATOMIC_TBLGEN_LLVM_PROBLEM)
  set(atomic-tblgen_NOT_FOUND_MESSAGE "${ATOMIC_TBLGEN_LLVM_PROBLEM}")
  set(atomic-tblgen_FOUND FALSE)
  return()
endif()

if(NOT TARGET atomic-tblgen::Core)
  include("${CMAKE_CURRENT_LIST_DIR}/atomic-tblgen-targets.cmake")
  # These are the user's, and so could not be exported.
  target_include_directories(atomic-tblgen::Core INTERFACE ${LLVM_INCLUDE_DIRS})
  target_include_directories(atomic-tblgen::C INTERFACE ${LLVM_INCLUDE_DIRS})
endif()
include("${CMAKE_CURRENT_LIST_DIR}/AtomicTblgen.cmake")
