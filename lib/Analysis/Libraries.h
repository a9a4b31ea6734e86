//===- Libraries.h - Knowing a vendor's code by its names -------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_LIBRARIES_H
#define ATOMIC_TBLGEN_ANALYSIS_LIBRARIES_H

#include "llvm/ADT/StringRef.h"

namespace atomic_tblgen::detail {

/// Whether a file is in the standard library of Rust or Zig.
bool isLanguageLibrary(llvm::StringRef Path);

/// Whether a file comes with a compiler or a toolkit, going by its path alone.
bool isToolkitHeader(llvm::StringRef Path);

/// What a message calls the library that a system header belongs to.
std::string nameLibraryOfFile(llvm::StringRef Path);

/// The same for a function with no debug info. Empty unless a library has
/// reserved its name.
llvm::StringRef nameLibraryOfFunction(llvm::StringRef Name);

} // namespace atomic_tblgen::detail

#endif
