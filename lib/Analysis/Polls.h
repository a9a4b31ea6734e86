//===- Polls.h - Lanes that wait for a lane of their own wave ---*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_POLLS_H
#define ATOMIC_TBLGEN_ANALYSIS_POLLS_H

#include "Analysis/Wave.h"
#include "llvm/Analysis/PostDominators.h"

namespace atomic_tblgen::detail {

/// Follows each of a block's first threads through a kernel, by its number.
class PollFinder {
public:
  PollFinder(const Subtarget &ST, Waves &Lanes) : ST(ST), Lanes(Lanes) {}

  /// Whether a loop repeats \p I until a flag is raised, and each thread that
  /// raises it is in a wave with one that polls it.
  bool waitsForOwnWave(const llvm::Instruction &I);

private:
  using Path = llvm::SmallVector<const llvm::BasicBlock *, 8>;
  using WriteList = llvm::SmallVector<const llvm::Instruction *, 2>;

  void enter(const llvm::Function &F);
  ArrayRef<const llvm::BasicBlock *> decide(const llvm::BasicBlock &Block);
  const llvm::BasicBlock *passUnknown(const llvm::BasicBlock &Block,
                                      const llvm::Instruction &Poll,
                                      const llvm::BasicBlock &Common);
  std::vector<Path> listPaths(const llvm::Instruction &Poll,
                              const llvm::BasicBlock &Common);

  const Subtarget &ST;
  Waves &Lanes;

  // Of the function that was last asked about.
  const llvm::Function *Entered = nullptr;
  llvm::DenseMap<std::pair<const llvm::Value *, int64_t>, WriteList> Writes;
  llvm::PostDominatorTree Joins;
  /// Where a block sends each thread. Empty if its number does not decide that.
  std::map<const llvm::BasicBlock *, std::vector<const llvm::BasicBlock *>>
      Decided;
};

} // namespace atomic_tblgen::detail

#endif
