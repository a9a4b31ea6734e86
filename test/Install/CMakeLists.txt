# The package holds everything that is installed.
add_dependencies(atomic-tblgen-test-depends AtomicCore AtomicIR AtomicC)

# Never built here: this tells clang-tidy how the examples are compiled.
atomic_tblgen(AcmeIntrinsics.inc ../Downstream/Acme.td --gen-intrinsic-tables)
atomic_tblgen(AcmeOverloads.inc ../Downstream/Acme.td --gen-overloads)
add_custom_target(AcmeTables DEPENDS AcmeIntrinsics.inc AcmeOverloads.inc)
add_dependencies(atomic-tblgen-test-depends AcmeTables)
add_library(AcmeObjects OBJECT EXCLUDE_FROM_ALL
  ../Downstream/main.cpp Inputs/C/main.c)
atomic_tblgen_configure(AcmeObjects)
target_include_directories(AcmeObjects PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
add_dependencies(AcmeObjects AcmeTables)
