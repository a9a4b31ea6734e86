//===- Assembly.h - Reading textual IR --------------------------*- C++ -*-===//
//
// The text goes to LLVM's parser as it is, since a string in it may hold any
// bytes. It must be followed by a NUL.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_INPUT_ASSEMBLY_H
#define ATOMIC_TBLGEN_INPUT_ASSEMBLY_H

#include "Input/Dialect.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace atomic_tblgen::detail {

/// Upgrades no intrinsic and no list of kernels that \p Keeps names, so the
/// result may not pass our verifier. \p Keeps may be null.
llvm::Expected<std::unique_ptr<llvm::Module>>
readAssembly(llvm::MemoryBufferRef IR, Catalog Records,
             llvm::LLVMContext &Context, NameFilter Keeps);

} // namespace atomic_tblgen::detail

#endif
