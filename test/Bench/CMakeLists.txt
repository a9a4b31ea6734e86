find_package(benchmark REQUIRED)

add_executable(atomic-bench EXCLUDE_FROM_ALL
  Allocations.cpp
  Goals.cpp
  Growth.cpp
  Library.cpp
  Programs.cpp
  main.cpp)
atomic_tblgen_configure(atomic-bench)
target_link_libraries(atomic-bench PRIVATE AtomicIR benchmark::benchmark)
target_compile_definitions(atomic-bench PRIVATE
  GENERATOR_PATH="$<TARGET_FILE:atomic-tblgen>"
  ATOMIC_IR_PATH="$<TARGET_FILE:atomic-ir>"
  PLUGIN_PATH="$<TARGET_FILE:atomic-tblgen-plugin>"
  LLVM_TOOLS_PATH="${LLVM_TOOLS_BINARY_DIR}"
  LLVM_INCLUDE_PATH="${LLVM_INCLUDE_DIR}")
add_dependencies(atomic-bench atomic-tblgen atomic-ir atomic-tblgen-plugin)
