//===- Guards.cpp - Knowing guards in existing IR -------------------------===//

#include "Analysis/Guards.h"
#include "Analysis/Wave.h"
#include "Input/ModuleReader.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace atomic_tblgen::detail {

namespace {

struct GuardSearch {
  const Instruction &Atomic;
  const Subtarget &ST;
  StringRef Scope;
  ArrayRef<StringRef> ScopeNames;

  bool ordersEnough(const FenceInst &Fence, const Guard &Wanted) const;
  bool serves(const Instruction &I, const Guard &Wanted) const;
  bool standsBeside(const Guard &Wanted, bool After) const;
};

} // namespace

bool GuardSearch::ordersEnough(const FenceInst &Fence,
                               const Guard &Wanted) const {
  if (!isAtLeastOrStrongerThan(Fence.getOrdering(), Wanted.Ordering))
    return false;
  // Such a guard only holds the compiler back, as any fence does.
  if (Wanted.Scope == ScopeKind::Thread)
    return true;
  StringRef Name = ScopeNames[Fence.getSyncScopeID()];
  const SyncScope *Given = findSyncScope(getTarget(ST), Name);
  const SyncScope *Own = findSyncScope(getTarget(ST), Scope);
  if (!Given || !Own || Given->Scope < Wanted.Scope.value_or(Own->Scope))
    return false;
  // It may leave out an address space only if the atomic does.
  const MDNode *Tags = Fence.getMetadata(LLVMContext::MD_mmra);
  return (is_contained(Given->Names, Name) ||
          !is_contained(Own->Names, Scope)) &&
         (!Tags || Wanted.Storage ||
          Tags == Atomic.getMetadata(LLVMContext::MD_mmra));
}

/// \p I, if it is empty inline assembly that clobbers memory.
static const CallInst *asEmptyClobber(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  const auto *Asm =
      Call ? dyn_cast<InlineAsm>(Call->getCalledOperand()) : nullptr;
  return Asm && Asm->getAsmString().empty() && Asm->hasSideEffects() &&
                 StringRef(Asm->getConstraintString()).contains("~{memory}")
             ? Call
             : nullptr;
}

bool reachesNoAlias(const CallBase &Call, const Subtarget &ST) {
  return hasFact("ScopedArguments", ST) ? any_of(Call.args(), isNoAliasCall)
                                        : !Call.arg_empty();
}

bool GuardSearch::serves(const Instruction &I, const Guard &Wanted) const {
  const auto *Call = dyn_cast<CallInst>(&I);
  switch (Wanted.Kind) {
  case GuardKind::Fence:
    return isa<FenceInst>(I) && ordersEnough(cast<FenceInst>(I), Wanted);
  case GuardKind::Wait:
    if (const InlineAsm *Asm = getAssembly(I))
      return Asm->getAsmString() == Wanted.Name;
    return Call && Call->getCalledOperand()->getName() == Wanted.Name &&
           Call->arg_size() == 1 && isa<ConstantInt>(Call->getArgOperand(0)) &&
           cast<ConstantInt>(Call->getArgOperand(0))->equalsInt(Wanted.Operand);
  case GuardKind::CompilerBarrier:
    return asEmptyClobber(I) && reachesNoAlias(*Call, ST);
  case GuardKind::BackEndBarrier:
    return asEmptyClobber(I);
  case GuardKind::Separator:
  case GuardKind::Lanes:
    // With one of these in place, the fault's circumstance no longer holds.
    return false;
  }
  llvm_unreachable("every kind of guard is handled");
}

/// Whether a guard on the far side of \p I does as well as one on this side.
static bool canSkip(const Instruction &I, bool After) {
  // Other waves may go on from a barrier before a later guard is reached.
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (After && Call && Call->isConvergent())
    return false;
  if (isa<FenceInst>(I) || !I.mayReadOrWriteMemory() || asEmptyClobber(I) ||
      (getAssembly(I) && cast<CallBase>(I).onlyAccessesInaccessibleMemory()))
    return true;
  // Another wait, or an annotation.
  return Call && (Call->isAssumeLikeIntrinsic() ||
                  Call->getIntrinsicID() == llvm::Intrinsic::annotation ||
                  all_of(Call->args(), IsaPred<ConstantInt>));
}

bool GuardSearch::standsBeside(const Guard &Wanted, bool After) const {
  if (Wanted.Kind == GuardKind::Lanes && After)
    return all_of(Atomic.users(), isLaneGuard);
  constexpr unsigned MaxDistance = 32;
  const Instruction *Near = &Atomic;
  for (unsigned Distance = 0; Distance < MaxDistance; ++Distance) {
    Near = After ? Near->getNextNode() : Near->getPrevNode();
    if (Near && serves(*Near, Wanted))
      return true;
    if (!Near || !canSkip(*Near, After))
      break;
  }
  return false;
}

bool isGuarded(const Instruction &I, const Fault &Rule, const Subtarget &ST,
               StringRef Scope, ArrayRef<StringRef> ScopeNames) {
  GuardSearch Search{I, ST, Scope, ScopeNames};
  auto AllStand = [&](ArrayRef<Guard> Guards, bool After) {
    return all_of(Guards, [&](const Guard &Each) {
      return Search.standsBeside(Each, After);
    });
  };
  return AllStand(Rule.Before, /*After=*/false) &&
         AllStand(Rule.After, /*After=*/true);
}

} // namespace atomic_tblgen::detail
