//===- RetryLoops.cpp - Retry loops that the source spells out ------------===//

#include "Analysis/RetryLoops.h"
#include "Compat.h"
#include "Core/Plan/Shortcuts.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace atomic_tblgen::detail {

/// A loop with more exits is something else than a retry loop.
constexpr size_t MaxExits = 8;

/// Whether \p Within computes \p V from a value that \p IsSource holds for, as
/// far as a short search shows.
static bool comesFrom(const Value *V, const Loop &Within,
                      function_ref<bool(const Instruction &)> IsSource) {
  constexpr size_t MaxSteps = 64;
  SmallSetVector<const Value *, 16> Seen;
  Seen.insert(V);
  for (size_t Step = 0; Step < Seen.size(); ++Step) {
    const auto *I = dyn_cast<Instruction>(Seen[Step]);
    if (!I || !Within.contains(I))
      continue;
    if (IsSource(*I))
      return true;
    if (Seen.size() + I->getNumOperands() <= MaxSteps && !isa<LoadInst>(I))
      Seen.insert(I->value_op_begin(), I->value_op_end());
  }
  return false;
}

/// Whether \p I reads back what \p Try has found, as where `expected` is a
/// variable in memory.
static bool reloadsFound(const Instruction &I, const Swap &Try) {
  const auto *Load = dyn_cast<LoadInst>(&I);
  auto IsKept = [&](const User *Each) {
    const auto *Store = dyn_cast<StoreInst>(Each);
    return Store && Store->getPointerOperand() == Load->getPointerOperand();
  };
  return Load && any_of(Try.I->users(), [&](const User *Each) {
           return IsKept(Each) ||
                  (Try.hasFound(Each) && any_of(Each->users(), IsKept));
         });
}

const Loop *findRetryLoop(const Swap &Try, Wave &Own) {
  if (!isa<Instruction>(Try.Expected) || Try.Expected == Try.New)
    return nullptr;
  const Loop *Retry = Own.getLoops().getLoopFor(Try.I->getParent());
  if (!Retry || Own.getExits(*Retry).size() > MaxExits)
    return nullptr;
  auto IsTry = [&](const Instruction &I) { return &I == Try.I; };
  auto IsCarried = [&](const Instruction &I) {
    return isa<PHINode>(I) ||
           (isa<LoadInst>(I) && !Retry->hasLoopInvariantOperands(&I));
  };
  bool TriesAgain = comesFrom(Try.Expected, *Retry, [&](const Instruction &I) {
    return IsTry(I) || Try.isReadBy(&I) || reloadsFound(I, Try);
  });
  return TriesAgain && !comesFrom(Try.Address, *Retry, IsCarried) &&
                 any_of(Own.getExits(*Retry),
                        [&](const BasicBlock *Exit) {
                          return comesFrom(Exit->getTerminator(), *Retry,
                                           IsTry);
                        })
             ? Retry
             : nullptr;
}

BlockList findCandidate(const Swap &Try, Reader &From) {
  if (Try.I->hasMetadata(FallbackTag))
    return {};
  const Loop *Retry = findRetryLoop(
      Try, From.getWaves().get(*Try.I->getFunction(), From.getSubtarget()));
  if (!Retry || Retry->getNumBlocks() > LoopRegion::MaxBlocks ||
      !Retry->isInnermost())
    return {};
  return BlockList(Retry->block_begin(), Retry->block_end());
}

/// Whether \p V is surely a NaN if \p Guess is one.
static bool passesNaN(const Value *V, const Value *Guess, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 4;
  V = stripBitCasts(V);
  const auto *I = dyn_cast<Instruction>(V);
  if (V == Guess || !I || Depth == MaxDepth)
    return V == Guess;
  auto Passes = [&](const Value *Each) {
    return passesNaN(Each, Guess, Depth + 1);
  };
  if (const auto *Choice = dyn_cast<SelectInst>(I)) {
    const auto *Test = dyn_cast<FCmpInst>(Choice->getCondition());
    return Test && any_of(Test->operand_values(), Passes) &&
           Passes(Test->getPredicate() & CmpInst::FCMP_UNO
                      ? Choice->getTrueValue()
                      : Choice->getFalseValue());
  }
  const auto *Call = dyn_cast<IntrinsicInst>(I);
  bool IsArithmetic =
      Call ? is_contained({llvm::Intrinsic::fma, llvm::Intrinsic::fmuladd,
                           llvm::Intrinsic::maximum, llvm::Intrinsic::minimum},
                          Call->getIntrinsicID())
           : isa<BinaryOperator, UnaryOperator, FPExtInst, FPTruncInst>(I);
  return IsArithmetic && I->getType()->isFloatingPointTy() &&
         any_of(I->operand_values(), Passes);
}

bool hangsOnNaN(const Swap &Try, const Loop &Retry, Wave &Own) {
  const Value *Guess = stripBitCasts(Try.Expected);
  bool TestsSuccess = false;
  for (const BasicBlock *Exit : Own.getExits(Retry)) {
    const Instruction *Branch = Exit->getTerminator();
    const auto *Test =
        dyn_cast_if_present<FCmpInst>(compat::getBranchCondition(*Branch));
    if (!Test || Test->hasNoNaNs() ||
        !Retry.contains(
            Branch->getSuccessor(!(Test->getPredicate() & CmpInst::FCMP_UNO))))
      return false;
    bool OfGuess = any_of(Test->operand_values(), [&](const Value *Each) {
      return stripBitCasts(Each) == Guess;
    });
    bool OfFound = any_of(Test->operand_values(), [&](const Value *Each) {
      return Try.hasFound(Each);
    });
    if (!OfGuess && !OfFound)
      return false;
    TestsSuccess |= OfGuess && OfFound;
  }
  // Any other value takes the NaN's place, and a later round ends the loop.
  return TestsSuccess && passesNaN(Try.New, Guess);
}

} // namespace atomic_tblgen::detail
