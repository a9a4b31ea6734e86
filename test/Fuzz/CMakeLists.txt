# These link only with the `fuzz` preset. Elsewhere they are for clang-tidy.
add_custom_target(atomic-tblgen-fuzzers)
foreach(name Names Processors RequestKeys RequestText Types)
  add_executable(fuzz-${name} EXCLUDE_FROM_ALL ${name}.cpp)
  atomic_tblgen_configure(fuzz-${name})
  target_link_libraries(fuzz-${name} PRIVATE AtomicFuzzObjects AtomicIR)
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(atomic-tblgen-fuzzers fuzz-${name})
endforeach()

add_library(AtomicFuzzObjects OBJECT EXCLUDE_FROM_ALL Fuzz.cpp)
atomic_tblgen_configure(AtomicFuzzObjects)
