# atomic_tblgen(<output> <records.td> <flag>... [INCLUDE_DIRS <dir>...])
#
# Runs the generator at build time, and again whenever a file that it read has
# changed. <output> is relative to the current binary directory; list it among a
# target's sources. The records may include "Atomics.td" and "Schema.td".
function(atomic_tblgen output records)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" INCLUDE_DIRS)
  cmake_path(ABSOLUTE_PATH output BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  cmake_path(ABSOLUTE_PATH records)
  cmake_path(GET output PARENT_PATH directory)
  file(MAKE_DIRECTORY "${directory}")

  set(includes)
  foreach(include IN LISTS arg_INCLUDE_DIRS)
    cmake_path(ABSOLUTE_PATH include)
    list(APPEND includes -I "${include}")
  endforeach()

  cmake_path(GET output FILENAME name)
  string(MD5 hash "${output}")
  set(depfile "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.${hash}.d")
  # Only Ninja knows that an output left untouched is up to date.
  if(CMAKE_GENERATOR MATCHES Ninja)
    list(APPEND includes --write-if-changed)
  endif()
  add_custom_command(
    OUTPUT "${output}"
    COMMAND atomic-tblgen::generator ${arg_UNPARSED_ARGUMENTS} ${includes}
            "${records}" -o "${output}" -d "${depfile}"
    DEPENDS atomic-tblgen::generator "${records}"
    DEPFILE "${depfile}"
    VERBATIM)
endfunction()
