# Finds LLVM 22, or says what is there instead.

find_package(LLVM 22.1 CONFIG QUIET PATHS /usr/lib/llvm-22)
if(NOT LLVM_FOUND)
  set(_seen "no LLVM was found")
  if(LLVM_CONSIDERED_VERSIONS)
    list(REMOVE_DUPLICATES LLVM_CONSIDERED_VERSIONS)
    list(JOIN LLVM_CONSIDERED_VERSIONS ", " _seen)
    set(_seen "found only LLVM ${_seen}")
  endif()
  message(FATAL_ERROR
    "atomic-tblgen needs the development files of LLVM 22.1, but ${_seen}. "
    "Install them (on Debian: llvm-22-dev and libzstd-dev), or set LLVM_DIR to "
    "the directory that holds LLVMConfig.cmake.")
endif()
