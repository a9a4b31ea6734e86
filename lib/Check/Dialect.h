//===- Dialect.h - Another release's IR -------------------------*- C++ -*-===//
//
// LLVM's readers upgrade what they read, to names and signatures that an older
// release lacks. These functions keep a module as its own release wrote it.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_CHECK_DIALECT_H
#define ATOMIC_TBLGEN_CHECK_DIALECT_H

#include "atomic-tblgen/Catalog.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace atomic_tblgen::detail {

/// Whether it is not the release that we are built with.
bool isForeign(unsigned Release);

/// As LLVM's parser does, but never aborts.
llvm::Expected<std::unique_ptr<llvm::Module>>
parseText(llvm::MemoryBufferRef IR, llvm::LLVMContext &Context);

/// These upgrade no intrinsic, or none that \p Keeps names, so the result may
/// not pass our verifier.
llvm::Expected<std::unique_ptr<llvm::Module>>
readTextAsWritten(llvm::MemoryBufferRef IR, Catalog Records,
                  llvm::LLVMContext &Context,
                  llvm::function_ref<bool(StringRef)> Keeps);
llvm::Expected<std::unique_ptr<llvm::Module>>
readBitcodeAsWritten(llvm::MemoryBufferRef IR, llvm::LLVMContext &Context,
                     bool KeepAttributes = false);

/// Text for \p Release's own tools. It may take attributes off \p M's
/// intrinsics.
std::string printModule(llvm::Module &M, Catalog Records,
                        std::optional<unsigned> Release);

} // namespace atomic_tblgen::detail

#endif
