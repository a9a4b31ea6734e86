find_package(GTest REQUIRED)

# Everything that the lit suite runs.
add_custom_target(atomic-tblgen-test-depends)
add_dependencies(atomic-tblgen-test-depends
  atomic-tblgen atomic-ir atomic-tblgen-plugin AtomicC atomic-tblgen-generate)

# Generates the tables of other records, for the target to include as
# "atomic-tblgen/Detail/Atomic{Intrinsics,Overloads}.inc".
function(add_catalog target records)
  set(include "${CMAKE_CURRENT_BINARY_DIR}/${target}.include")
  set(tables "${include}/atomic-tblgen/Detail")
  atomic_tblgen("${tables}/AtomicIntrinsics.inc" "${records}" --gen-intrinsic-tables ${ARGN})
  atomic_tblgen("${tables}/AtomicOverloads.inc" "${records}" --gen-overloads ${ARGN})
  target_sources(${target} PRIVATE
    "${tables}/AtomicIntrinsics.inc" "${tables}/AtomicOverloads.inc")
  target_include_directories(${target} BEFORE PRIVATE "${include}")
endfunction()

# An atomic-ir whose built-in catalog comes from other records.
function(add_atomic_ir_for_catalog name records)
  add_executable(${name} "${PROJECT_SOURCE_DIR}/lib/Core/Catalog/Builtin.cpp")
  atomic_tblgen_configure(${name})
  add_catalog(${name} "${records}")
  target_link_libraries(${name} PRIVATE AtomicIRToolObjects AtomicToolObjects
    AtomicIRObjects AtomicBuilderObjects AtomicCoreObjects ${ATOMIC_TBLGEN_LLVM_IR})
  # clang-tidy has seen this source already.
  set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_dependencies(atomic-tblgen-test-depends ${name})
endfunction()

# A program that a lit test runs.
function(add_test_program name source library)
  add_executable(${name} ${source})
  atomic_tblgen_configure(${name})
  target_link_libraries(${name} PRIVATE ${library})
  add_dependencies(atomic-tblgen-test-depends ${name})
endfunction()

add_test_program(atomic-c-client CAPI/client.c atomic-tblgen::C)
add_test_program(atomic-histogram Examples/Histogram.cpp atomic-tblgen::IR)

add_library(interrupt MODULE Generator/Inputs/interrupt.c)
atomic_tblgen_configure(interrupt)
add_dependencies(atomic-tblgen-test-depends interrupt)

add_subdirectory(Bench)
add_subdirectory(Fuzz)
add_subdirectory(Install)
add_subdirectory(Releases)
add_subdirectory(Unit)
add_subdirectory(ISel)
add_subdirectory(Sweep)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME build-tests COMMAND "${CMAKE_COMMAND}" --build "${PROJECT_BINARY_DIR}"
         --target atomic-tblgen-test-depends)
add_test(NAME lit COMMAND "${LLVM_TOOLS_BINARY_DIR}/lit" -sv
         "${CMAKE_CURRENT_BINARY_DIR}")
set_tests_properties(build-tests PROPERTIES FIXTURES_SETUP built)
set_tests_properties(lit PROPERTIES FIXTURES_REQUIRED built)
