cmake_minimum_required(VERSION 3.25)
project(ask LANGUAGES C)

find_package(atomic-tblgen REQUIRED)
# As a second dependency of one project might.
find_package(atomic-tblgen REQUIRED)

add_executable(ask main.c)
target_link_libraries(ask PRIVATE atomic-tblgen::C)
add_custom_target(verdict atomic-tblgen::atomic-ir
                  query --cpu=gfx942 --op=add --type=i32 --storage=shared)
add_custom_target(repair opt -load-pass-plugin=$<TARGET_FILE:atomic-tblgen::plugin>
                  -passes=atomic-fix -mcpu=sm_90 -S "${MODULE}" VERBATIM)
