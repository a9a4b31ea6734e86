# A project of its own, which extends the catalog. See docs/embedding.md.
cmake_minimum_required(VERSION 3.25)
project(acme LANGUAGES CXX)

set(ACME_FETCH_FROM "" CACHE STRING
    "A git URL of atomic-tblgen, to build instead of an installed one")
if(ACME_FETCH_FROM)
  include(FetchContent)
  FetchContent_Declare(atomic-tblgen
    GIT_REPOSITORY "${ACME_FETCH_FROM}" GIT_TAG main)
  FetchContent_MakeAvailable(atomic-tblgen)
else()
  find_package(atomic-tblgen 0.1 REQUIRED)
endif()

atomic_tblgen(AcmeIntrinsics.inc Acme.td --gen-intrinsic-tables)
atomic_tblgen(AcmeOverloads.inc Acme.td --gen-overloads)

add_executable(acme main.cpp AcmeIntrinsics.inc AcmeOverloads.inc)
target_include_directories(acme PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(acme PRIVATE atomic-tblgen::IR)
