//===- SpinLocks.h - Locks that lanes in step deadlock on -------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CHECK_SPINLOCKS_H
#define ATOMIC_TBLGEN_CHECK_SPINLOCKS_H

#include "IR/Wave.h"
#include "llvm/ADT/DenseSet.h"
#include <map>

namespace atomic_tblgen::detail {

class SpinLockFinder {
public:
  explicit SpinLockFinder(const Target &Arch) : Arch(Arch) {}

  /// Whether several lanes of a wave repeat \p I until each has taken one lock,
  /// which is released only after that loop.
  bool isContendedLock(const llvm::Instruction &I);

  Wave &getWave(const llvm::Function &F) { return get(F).Lanes; }

private:
  struct KnownFunction {
    KnownFunction(const llvm::Function &F, const Target &Arch)
        : Lanes(F, Arch) {}

    Wave Lanes;
    /// The blocks that lanes which enter together may reach together.
    llvm::DenseSet<const llvm::BasicBlock *> Together;
  };

  KnownFunction &get(const llvm::Function &F);
  bool isReachedTogether(const llvm::BasicBlock *Block);
  bool isSharedBySeveral(ArrayRef<const llvm::Value *> Values,
                         const llvm::BasicBlock *At, unsigned &CallsLeft);

  const Target &Arch;
  std::map<const llvm::Function *, KnownFunction> Functions;
};

} // namespace atomic_tblgen::detail

#endif
