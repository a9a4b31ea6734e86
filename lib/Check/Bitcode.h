//===- Bitcode.h - The outer shape of a bitcode file ------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CHECK_BITCODE_H
#define ATOMIC_TBLGEN_CHECK_BITCODE_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace atomic_tblgen::detail {

bool isBitcode(llvm::MemoryBufferRef IR);

/// The first of the files that a linker has joined in one section, and the
/// rest.
std::pair<llvm::StringRef, llvm::StringRef> splitBitcode(llvm::StringRef Bytes);

/// Fails if \p IR is bitcode that has been cut short, which LLVM's reader would
/// call anything but that.
llvm::Error checkComplete(llvm::MemoryBufferRef IR);

} // namespace atomic_tblgen::detail

#endif
