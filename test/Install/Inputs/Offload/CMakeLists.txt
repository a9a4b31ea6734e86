cmake_minimum_required(VERSION 3.25)
project(offload C)
find_package(atomic-tblgen REQUIRED)

# OpenMP without its runtime, which the test does not have.
set(offload -fopenmp --offload-arch=gfx942 -nogpulib -nogpuinc)
add_library(mask STATIC mask.c)
target_compile_options(mask PRIVATE ${offload})
atomic_tblgen_enable(mask MODE check IGNORE update-lost)

add_executable(program main.c)
target_link_libraries(program PRIVATE mask)
