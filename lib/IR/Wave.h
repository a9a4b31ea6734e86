//===- Wave.h - What the lanes of a wave share ------------------*- C++ -*-===//
//
// LLVM's uniformity analysis needs a back end, which a checker does not have.
// This one says yes only where it sees why, so it can miss but not mislead.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_IR_WAVE_H
#define ATOMIC_TBLGEN_IR_WAVE_H

#include "Core/Catalog/Rules.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

namespace atomic_tblgen::detail {

/// One function, as the lanes of a wave run it.
class Wave {
public:
  Wave(const llvm::Function &F, const Target &Arch) : F(F), Arch(Arch) {}

  /// Whether llc knows that the lanes in \p At have the same \p V.
  bool isUniformToLlc(const llvm::Value *V, const llvm::BasicBlock *At);

  /// Whether they have, provided that they share the arguments that this adds
  /// to \p Given. A kernel's are never added.
  bool isUniform(const llvm::Value *V, const llvm::BasicBlock *At,
                 llvm::SmallVectorImpl<const llvm::Argument *> &Given);

  /// Whether nothing in \p Branch picks out a single lane for that successor.
  bool admitsSeveral(const llvm::Instruction &Branch, unsigned Successor);

  /// Whether the function is a kernel that may be launched with several threads
  /// in a block.
  bool isLaunchedWithSeveral() const;

  const llvm::LoopInfo &getLoops();

private:
  using ArgumentList = llvm::SmallVectorImpl<const llvm::Argument *>;

  bool trace(const llvm::Value *V, const llvm::BasicBlock *At,
             ArgumentList *Given);
  bool addInputs(const llvm::Instruction &I, bool AsLlc,
                 llvm::SmallVectorImpl<const llvm::Value *> &Inputs);
  bool holdsForSeveral(const llvm::Value *Condition, bool Outcome,
                       const llvm::BasicBlock *At, unsigned Depth = 0);
  bool isShared(const llvm::Value *V, const llvm::BasicBlock *At);
  bool isLaneNumber(const llvm::Value *V, const llvm::BasicBlock *At);

  const llvm::Function &F;
  const Target &Arch;
  std::optional<llvm::DominatorTree> Dominators;
  std::optional<llvm::LoopInfo> Loops;
};

} // namespace atomic_tblgen::detail

#endif
