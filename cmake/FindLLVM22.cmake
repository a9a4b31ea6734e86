# Finds LLVM 22, or says in ATOMIC_TBLGEN_LLVM_PROBLEM what is there instead.
# The installed package uses it too.

# LLVM's package probes its own dependencies with the C compiler.
enable_language(C)

# Left to itself, find_package would quietly replace an LLVM_DIR that does not
# fit, and with it the LLVM that an enclosing project has chosen.
set(_atomic_tblgen_chosen "${LLVM_DIR}")
if(_atomic_tblgen_chosen)
  find_package(LLVM 22.1 CONFIG QUIET PATHS "${LLVM_DIR}" NO_DEFAULT_PATH)
else()
  find_package(LLVM 22.1 CONFIG QUIET PATHS /usr/lib/llvm-22)
endif()

set(ATOMIC_TBLGEN_LLVM_PROBLEM "")
if(NOT LLVM_FOUND)
  set(_atomic_tblgen_seen "no LLVM was found")
  if(LLVM_CONSIDERED_VERSIONS)
    list(REMOVE_DUPLICATES LLVM_CONSIDERED_VERSIONS)
    list(JOIN LLVM_CONSIDERED_VERSIONS ", " _atomic_tblgen_seen)
    string(PREPEND _atomic_tblgen_seen "found only LLVM ")
  endif()
  if(_atomic_tblgen_chosen)
    string(APPEND _atomic_tblgen_seen " in LLVM_DIR, ${_atomic_tblgen_chosen}")
    set(LLVM_DIR "${_atomic_tblgen_chosen}" CACHE PATH
        "The directory that holds LLVMConfig.cmake" FORCE)
  endif()
  string(CONCAT ATOMIC_TBLGEN_LLVM_PROBLEM
    "atomic-tblgen needs the development files of LLVM 22.1, but "
    "${_atomic_tblgen_seen}. Install them (on Debian: llvm-22-dev and "
    "libzstd-dev), or set LLVM_DIR to the directory that holds their "
    "LLVMConfig.cmake.")
endif()
