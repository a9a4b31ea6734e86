//===- Locks.h - The atomics that take and release locks --------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_LOCKS_H
#define ATOMIC_TBLGEN_ANALYSIS_LOCKS_H

#include "Analysis/Wave.h"
#include "llvm/ADT/DenseSet.h"

namespace atomic_tblgen::detail {

/// What \p I leaves in a lock that it takes. Null if it can take none.
const llvm::Value *getMark(const llvm::Value *I);

/// Where \p Block sends a lane that finds a lock held, if it tests one.
/// \p Attempt is set to the atomic that tried.
const llvm::BasicBlock *getSuccessorWhenHeld(const llvm::BasicBlock &Block,
                                             const llvm::Instruction *&Attempt);

/// The base and the constant offset of the address that \p I accesses.
std::pair<const llvm::Value *, int64_t> getPlace(const llvm::Instruction &I);

/// Whether \p I writes where \p Attempt does, and not the same mark.
bool releases(const llvm::Instruction &I, const llvm::Instruction &Attempt);

/// Reads a module that does not change meanwhile, at the first question.
class LockFinder {
public:
  LockFinder(const llvm::Module &M, const Subtarget &ST, Waves &Lanes)
      : M(M), ST(ST), Lanes(Lanes) {}

  /// The ordering that the update \p I needs if it is part of a lock or hands
  /// over a flag. It errs on the strong side.
  AtomicOrdering findOrdering(const llvm::Instruction &I);

  /// Acquire if \p I surely takes a lock, and release if it surely releases
  /// one, with no fence between it and the accesses inside. Otherwise
  /// monotonic.
  AtomicOrdering findMissingFence(const llvm::Instruction &I);

private:
  /// A base and an offset.
  using Place = std::pair<const llvm::Value *, int64_t>;

  struct Survey {
    llvm::DenseSet<const llvm::Instruction *> Takers;
    llvm::DenseSet<Place> Taken;
    llvm::DenseSet<const llvm::Value *> TakenObjects;
    /// The sure ones, each with the block in which it has the lock.
    llvm::DenseMap<const llvm::Instruction *, const llvm::BasicBlock *> Holds;
    llvm::DenseMap<std::pair<const llvm::Function *, Place>,
                   const llvm::Instruction *>
        Held;
  };

  const Survey &getSurvey();
  bool polls(const llvm::Instruction &I);

  const llvm::Module &M;
  const Subtarget &ST;
  Waves &Lanes;
  std::optional<Survey> Known;
};

} // namespace atomic_tblgen::detail

#endif
