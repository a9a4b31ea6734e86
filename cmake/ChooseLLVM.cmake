# atomic_tblgen_choose_llvm(<oldest> <newest> [OR_NEWER])
#
# Finds an LLVM of one of these major versions, the newest first, or says in
# ATOMIC_TBLGEN_LLVM_PROBLEM what is there instead. The installed package uses it too.

macro(_atomic_tblgen_try_llvm version major)
  # Left to itself, find_package would quietly replace an LLVM_DIR that does not
  # fit, and with it the LLVM that an enclosing project has chosen.
  if(_atomic_tblgen_chosen)
    find_package(LLVM ${version} CONFIG QUIET PATHS "${_atomic_tblgen_chosen}" NO_DEFAULT_PATH)
  else()
    find_package(LLVM ${version} CONFIG QUIET PATHS /usr/lib/llvm-${major})
  endif()
endmacro()

macro(atomic_tblgen_choose_llvm oldest newest)
  # LLVM's package probes its own dependencies with the C compiler.
  enable_language(C)
  set(_atomic_tblgen_chosen "${LLVM_DIR}")
  foreach(_atomic_tblgen_major RANGE ${newest} ${oldest} -1)
    _atomic_tblgen_try_llvm(${_atomic_tblgen_major}.1 ${_atomic_tblgen_major})
    if(LLVM_FOUND)
      break()
    endif()
  endforeach()
  set(_atomic_tblgen_seen ${LLVM_CONSIDERED_VERSIONS})
  list(REMOVE_DUPLICATES _atomic_tblgen_seen)
  foreach(_atomic_tblgen_version IN LISTS _atomic_tblgen_seen)
    # A build of LLVM's main branch is version N.0.0git.
    if(NOT LLVM_FOUND AND _atomic_tblgen_version MATCHES "^([0-9]+)[.][0-9]+")
      if(CMAKE_MATCH_1 EQUAL ${newest} OR ("${ARGN}" STREQUAL OR_NEWER AND CMAKE_MATCH_1 GREATER ${newest}))
        _atomic_tblgen_try_llvm(${CMAKE_MATCH_0} ${CMAKE_MATCH_1})
      endif()
    endif()
  endforeach()

  set(ATOMIC_TBLGEN_LLVM_PROBLEM "")
  if(NOT LLVM_FOUND)
    list(JOIN _atomic_tblgen_seen ", " _atomic_tblgen_seen)
    if(_atomic_tblgen_seen)
      string(PREPEND _atomic_tblgen_seen "found only LLVM ")
    else()
      set(_atomic_tblgen_seen "no LLVM was found")
    endif()
    if(_atomic_tblgen_chosen)
      string(APPEND _atomic_tblgen_seen " in LLVM_DIR, ${_atomic_tblgen_chosen}")
      set(LLVM_DIR "${_atomic_tblgen_chosen}" CACHE PATH
          "The directory that holds LLVMConfig.cmake" FORCE)
    endif()
    set(_atomic_tblgen_wanted "${newest}.1")
    if(${oldest} LESS ${newest})
      string(PREPEND _atomic_tblgen_wanted "${oldest}.1 to ")
    endif()
    string(CONCAT ATOMIC_TBLGEN_LLVM_PROBLEM
      "atomic-tblgen needs the development files of LLVM ${_atomic_tblgen_wanted}, but "
      "${_atomic_tblgen_seen}. Install them (on Debian: llvm-${newest}-dev and "
      "libzstd-dev), or set LLVM_DIR to the directory that holds their "
      "LLVMConfig.cmake.")
  endif()
endmacro()
