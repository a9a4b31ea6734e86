//===- Guards.cpp - Knowing guards in existing IR -------------------------===//

#include "IR/Guards.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace atomic_tblgen::detail {

static bool serves(const Instruction &I, const Guard &Wanted) {
  if (const auto *Fence = dyn_cast<FenceInst>(&I))
    return !Wanted.isWait() &&
           isAtLeastOrStrongerThan(Fence->getOrdering(), Wanted.Ordering);
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || !Wanted.isWait() || Call->arg_size() != 1 ||
      Call->getCalledOperand()->getName() != Wanted.Intrinsic)
    return false;
  const auto *Operand = dyn_cast<ConstantInt>(Call->getArgOperand(0));
  return Operand && Operand->equalsInt(Wanted.Operand);
}

/// Whether a guard on the far side of \p I does as well as one on this side.
static bool canSkip(const Instruction &I) {
  if (isa<FenceInst>(I) || !I.mayReadOrWriteMemory())
    return true;
  // Another wait, or an annotation.
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && (Call->isAssumeLikeIntrinsic() ||
                  Call->getIntrinsicID() == llvm::Intrinsic::annotation ||
                  all_of(Call->args(), IsaPred<ConstantInt>));
}

static bool standsBeside(const Instruction &I, const Guard &Wanted,
                         bool After) {
  constexpr unsigned MaxDistance = 32;
  const Instruction *Near = &I;
  for (unsigned Distance = 0; Distance < MaxDistance; ++Distance) {
    Near = After ? Near->getNextNode() : Near->getPrevNode();
    if (Near && serves(*Near, Wanted))
      return true;
    if (!Near || !canSkip(*Near))
      break;
  }
  return false;
}

bool isGuarded(const Instruction &I, const Fault &Rule) {
  return all_of(Rule.Before,
                [&](const Guard &Each) {
                  return standsBeside(I, Each, /*After=*/false);
                }) &&
         all_of(Rule.After, [&](const Guard &Each) {
           return standsBeside(I, Each, /*After=*/true);
         });
}

} // namespace atomic_tblgen::detail
