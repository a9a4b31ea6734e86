find_package(Python3 REQUIRED)

set(seeded "${CMAKE_CURRENT_BINARY_DIR}/seeded")
file(GLOB_RECURSE records CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/td/*.td")
add_custom_command(OUTPUT "${seeded}/Atomics.td"
  COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/seeds.py"
          "${PROJECT_SOURCE_DIR}/td" "${seeded}"
  DEPENDS seeds.py ${records}
  VERBATIM)
add_atomic_ir_for_catalog(atomic-ir-seeded "${seeded}/Atomics.td")

# The sweep compiles this by itself. The target tells clang-tidy how.
add_library(sweep-fork-server OBJECT EXCLUDE_FROM_ALL
  "${PROJECT_SOURCE_DIR}/utils/sweep/fork_server.c")
