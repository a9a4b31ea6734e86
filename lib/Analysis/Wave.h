//===- Wave.h - What the lanes of a wave share ------------------*- C++ -*-===//
//
// LLVM's uniformity analysis needs a back end, which a checker does not have.
// This one answers only where it sees why, so it can miss but not mislead.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_WAVE_H
#define ATOMIC_TBLGEN_ANALYSIS_WAVE_H

#include "Analysis/AsmReader.h"
#include "IR/Origin.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include <map>

namespace atomic_tblgen::detail {

/// How a value varies among lanes. Of several, the last that applies wins.
enum class Spread : uint8_t { Same, Unknown, Differs };

/// One function, as the lanes of a wave run it.
class Wave {
public:
  using ArgumentList = llvm::SmallVectorImpl<const llvm::Argument *>;

  Wave(const llvm::Function &F, const Subtarget &ST, OriginCache &Origins)
      : F(F), ST(ST), Origins(Origins) {}

  /// What llc knows of \p Values, in the lanes that reach \p At.
  Spread getSpreadToLlc(ArrayRef<const llvm::Value *> Values,
                        const llvm::BasicBlock *At) {
    return trace(Values, At, nullptr);
  }

  /// What is true of them, provided that the lanes share the arguments that
  /// this adds to \p Given. A kernel's are never added.
  Spread getSpread(ArrayRef<const llvm::Value *> Values,
                   const llvm::BasicBlock *At, ArgumentList &Given) {
    return trace(Values, At, &Given);
  }

  /// Whether llc may find them the same, once the optimizer has run.
  bool mayBecomeSame(ArrayRef<const llvm::Value *> Values,
                     const llvm::BasicBlock *At);

  /// Whether nothing in \p Branch picks out a single lane for that successor.
  bool admitsSeveral(const llvm::Instruction &Branch, unsigned Successor);

  /// Whether the function is a kernel that may be launched with several threads
  /// in a block.
  bool isLaunchedWithSeveral() const;

  /// Whether a block of it has at most \p Threads in each dimension.
  bool hasLaunchBound(unsigned Threads) const;

  const llvm::DominatorTree &getDominators();
  const llvm::LoopInfo &getLoops();

  /// The blocks that \p Around is left from. They are listed once.
  ArrayRef<llvm::BasicBlock *> getExits(const llvm::Loop &Around);

private:
  Spread trace(ArrayRef<const llvm::Value *> Values, const llvm::BasicBlock *At,
               ArgumentList *Given);
  Spread addInputs(const llvm::Instruction &I, bool AsLlc,
                   llvm::SmallVectorImpl<const llvm::Value *> &Inputs);
  bool joinsByOneCondition(const llvm::BasicBlock &Join,
                           llvm::SmallVectorImpl<const llvm::Value *> &Inputs);
  bool calls(StringRef Kind, const llvm::Value *V) const;
  bool holdsForSeveral(const llvm::Value *Condition, bool Outcome,
                       const llvm::BasicBlock *At, unsigned Depth = 0);
  bool isShared(const llvm::Value *V, const llvm::BasicBlock *At);
  bool isLaneNumber(const llvm::Value *V, const llvm::BasicBlock *At);

  const llvm::Function &F;
  const Subtarget &ST;
  OriginCache &Origins;
  std::optional<llvm::DominatorTree> Dominators;
  std::optional<llvm::LoopInfo> Loops;
  llvm::DenseMap<const llvm::Loop *, llvm::SmallVector<llvm::BasicBlock *, 0>>
      Exits;
};

/// The Wave of each function of a module that does not change meanwhile.
class Waves {
public:
  Wave &get(const llvm::Function &F, const Subtarget &ST) {
    if (std::exchange(LastAsked, &F) != &F)
      Last = &Known.try_emplace(&F, F, ST, Origins).first->second;
    return *Last;
  }

  OriginCache Origins;
  AsmReader Assembly;

private:
  std::map<const llvm::Function *, Wave> Known;
  const llvm::Function *LastAsked = nullptr;
  Wave *Last = nullptr;
};

/// Whether \p V is what guardLanes builds.
bool isLaneGuard(const llvm::Value *V);

/// Whether a branch or a select depends on \p I, as far as a short search
/// shows.
bool decidesBranch(const llvm::Instruction &I);

} // namespace atomic_tblgen::detail

#endif
