//===- Neighbours.h - The ordinary loads around an atomic -------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_NEIGHBOURS_H
#define ATOMIC_TBLGEN_ANALYSIS_NEIGHBOURS_H

#include "Analysis/Reach.h"
#include "Analysis/Wave.h"

namespace atomic_tblgen::detail {

/// How sure we are of a danger. The checker reports one that is seen. The pass
/// also mends one that the optimizer may yet bring about.
enum class Danger : uint8_t { None, Possible, Seen };

/// Each answer is about the circumstance of that name. The module is read once,
/// at the first question.
class Neighbours {
public:
  Neighbours(const llvm::Module &M, const Subtarget &ST, Waves &Lanes)
      : M(M), ST(ST), Lanes(Lanes) {}

  Danger loadPrecedes(const llvm::Instruction &I);
  Danger usedAfterFence(const llvm::Instruction &I);
  Danger uniformLoadFollows(const llvm::Instruction &I);

  /// At a barrier, only the kernel's own writes can come next.
  Danger uniformLoadPrecedes(const llvm::Instruction &I, bool AtBarrier);

private:
  /// Where the value of some load may not have been used yet.
  class Outstanding {
  public:
    void add(const llvm::LoadInst &Load);
    bool contains(const llvm::Instruction &I) const;

  private:
    Reach Unused{Reach::Later, Reach::Callers};
    /// By block, each load with the first effect that depends on it or on an
    /// earlier one, whichever is later.
    llvm::DenseMap<const llvm::BasicBlock *,
                   std::vector<std::pair<const llvm::Instruction *,
                                         const llvm::Instruction *>>>
        Spans;
  };

  struct ScalarLoads {
    Reach BeforeSeen{Reach::Earlier, Reach::Callees};
    Reach BeforePossible{Reach::Earlier, Reach::Callers};
    Outstanding Possible;
    Outstanding Overwritten; ///< Those whose function writes the same object.
    llvm::DenseSet<const llvm::Instruction *> Seen;
  };

  const ScalarLoads &getScalarLoads();
  void addScalarLoads(const llvm::Function &F);

  const llvm::Module &M;
  const Subtarget &ST;
  Waves &Lanes;
  std::optional<Outstanding> Loads;
  std::optional<ScalarLoads> Scalars;
};

} // namespace atomic_tblgen::detail

#endif
