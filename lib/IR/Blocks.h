//===- Blocks.h - Control flow at an insertion point ------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_IR_BLOCKS_H
#define ATOMIC_TBLGEN_IR_BLOCKS_H

#include "llvm/IR/IRBuilder.h"

namespace atomic_tblgen::detail {

/// Moves what follows the insertion point into a new block, which it returns.
/// \p B is left at the end of the old one, which then has no terminator.
llvm::BasicBlock *splitHere(llvm::IRBuilderBase &B, const llvm::Twine &Name);

/// A new block, placed before \p Next.
llvm::BasicBlock *addBlock(llvm::BasicBlock *Next, const llvm::Twine &Name);

/// Puts \p B at the start of \p Block, and keeps its debug location.
void continueIn(llvm::IRBuilderBase &B, llvm::BasicBlock *Block);

} // namespace atomic_tblgen::detail

#endif
