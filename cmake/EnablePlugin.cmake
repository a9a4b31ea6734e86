# atomic_tblgen_enable(<target> [MODE check|fix|both] [PROMISES <promise>...] [IGNORE <id>...])
#
# Compiles and links <target> with the plugin. A static or object library has
# its device link in whatever links it, so that gets the plugin too.
function(atomic_tblgen_enable target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" MODE "PROMISES;IGNORE")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "atomic_tblgen_enable: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  if(DEFINED arg_MODE AND NOT arg_MODE MATCHES "^(check|fix|both)$")
    message(FATAL_ERROR "atomic_tblgen_enable: MODE is check, fix or both, not '${arg_MODE}'")
  endif()
  _atomic_tblgen_find_clang_languages(languages)

  set(plugin "$<TARGET_FILE:atomic-tblgen::plugin>")
  set(config "$<TARGET_FILE_DIR:atomic-tblgen::plugin>/atomic-tblgen.cfg")
  set(shared "--config=${config}")
  if(arg_MODE)
    list(APPEND shared "-mllvm=-atomic-mode=${arg_MODE}")
  endif()
  list(TRANSFORM arg_IGNORE PREPEND "-mllvm=-atomic-ignore=")
  list(APPEND shared ${arg_IGNORE})
  list(TRANSFORM arg_PROMISES PREPEND "-mllvm=-atomic-promises=")

  # A compiler cache does not read the configuration file, but it hashes a
  # plugin that the command itself names.
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:${languages}>:${shared};${arg_PROMISES};-fplugin=${plugin}>")

  # A link without device code uses no -mllvm, and clang would warn of that.
  set(links "$<LINK_LANGUAGE:${languages}>")
  set(quiet -Wno-unused-command-line-argument)
  get_target_property(type ${target} TYPE)
  if(type MATCHES "^(STATIC|OBJECT)_LIBRARY$")
    # Its promises say nothing of the other code in that link.
    target_link_options(${target} INTERFACE
      "$<BUILD_INTERFACE:$<${links}:$<HOST_LINK:${shared};${quiet}>>>")
  else()
    target_link_options(${target} PRIVATE
      "$<${links}:$<HOST_LINK:${shared};${arg_PROMISES};${quiet}>>")
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${plugin}")
  endif()
  add_dependencies(${target} atomic-tblgen::plugin)
endfunction()

# The languages whose compiler can load the plugin, joined by commas.
function(_atomic_tblgen_find_clang_languages result)
  get_target_property(wanted atomic-tblgen::plugin ATOMIC_TBLGEN_LLVM)
  set(found)
  foreach(language C CXX CUDA HIP)
    set(compiler "${CMAKE_${language}_COMPILER_ID} ${CMAKE_${language}_COMPILER_VERSION}")
    if(compiler MATCHES "^Clang ${wanted}[.]")
      list(APPEND found ${language})
    # Only the host's code may go without the plugin.
    elseif(CMAKE_${language}_COMPILER_LOADED AND language MATCHES "CUDA|HIP")
      message(FATAL_ERROR "atomic_tblgen_enable: the plugin is for clang ${wanted}, "
                          "but the ${language} compiler is ${compiler}")
    endif()
  endforeach()
  if(NOT found)
    message(FATAL_ERROR "atomic_tblgen_enable: the plugin is for clang ${wanted}, "
                        "which compiles no language of this project")
  endif()
  list(JOIN found , found)
  set(${result} "${found}" PARENT_SCOPE)
endfunction()
