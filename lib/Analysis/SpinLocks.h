//===- SpinLocks.h - Locks that lanes in step deadlock on -------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_SPINLOCKS_H
#define ATOMIC_TBLGEN_ANALYSIS_SPINLOCKS_H

#include "Analysis/Wave.h"
#include "llvm/ADT/DenseSet.h"
#include <map>

namespace atomic_tblgen::detail {

class SpinLockFinder {
public:
  SpinLockFinder(const Subtarget &ST, Waves &Lanes) : ST(ST), Lanes(Lanes) {}

  /// Whether several lanes of a wave repeat \p I until each has taken one lock,
  /// which is released only after that loop.
  bool isContendedLock(const llvm::Instruction &I);

private:
  ArrayRef<const llvm::Instruction *>
  listWrites(const llvm::BasicBlock &Block, const llvm::Instruction &Attempt);
  bool isReleasedOnlyAfter(const llvm::Loop &Spin,
                           const llvm::Instruction &Attempt);
  bool isReachedTogether(const llvm::BasicBlock *Block);
  bool isSharedBySeveral(ArrayRef<const llvm::Value *> Values,
                         const llvm::BasicBlock *At, unsigned &CallsLeft);

  const Subtarget &ST;
  Waves &Lanes;
  /// The blocks that lanes which enter a function together may reach together.
  std::map<const llvm::Function *, llvm::DenseSet<const llvm::BasicBlock *>>
      ReachedTogether;
  /// Those of the blocks in Listed, by block and place.
  llvm::DenseMap<std::pair<const llvm::BasicBlock *,
                           std::pair<const llvm::Value *, int64_t>>,
                 llvm::SmallVector<const llvm::Instruction *, 1>>
      Writes;
  llvm::DenseSet<const llvm::BasicBlock *> Listed;
};

} // namespace atomic_tblgen::detail

#endif
