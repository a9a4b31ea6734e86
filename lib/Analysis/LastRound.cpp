//===- LastRound.cpp - The writes of a loop's previous round --------------===//

#include "Analysis/LastRound.h"
#include "Analysis/AtomicFacts.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;

namespace atomic_tblgen::detail {

namespace {

enum class Writes : uint8_t { No, Maybe, Surely };

} // namespace

static Writes findWrite(const Instruction &I, StorageSet Written,
                        const Subtarget &ST, Waves &Lanes) {
  auto MayReach = [&](const Value *Pointer) {
    return Pointer->getType()->isPointerTy() &&
           !(findOrigin(Pointer, ST, Finished::Module, &Lanes.Origins)
                 .Possible &
             Written)
                .empty();
  };
  if (const auto *Call = dyn_cast<CallBase>(&I)) {
    // An intrinsic reaches memory only through its operands.
    bool IsBlind =
        Call->isInlineAsm()
            ? cast<InlineAsm>(Call->getCalledOperand())->getAsmString().empty()
            : Call->getIntrinsicID() &&
                  all_of(Call->args(), IsaPred<ConstantData>);
    return IsBlind || !Call->mayWriteToMemory() ||
                   Call->onlyAccessesInaccessibleMemory() ||
                   (Call->onlyAccessesArgMemory() &&
                    none_of(Call->args(), MayReach))
               ? Writes::No
               : Writes::Maybe;
  }
  const Value *Address = isa<LoadInst>(I) ? nullptr : getAddress(I);
  // The lanes wait for a result before they go round.
  if (!Address || !I.use_empty() || !MayReach(Address))
    return Writes::No;
  return Written.includes(
             findOrigin(Address, ST, Finished::Module, &Lanes.Origins).Possible)
             ? Writes::Surely
             : Writes::Maybe;
}

static bool releasesAlike(const Instruction &I, const Instruction &Release) {
  return isReleaseOrStronger(getOrdering(I)) &&
         getAtomicSyncScopeID(&I) == getAtomicSyncScopeID(&Release) &&
         !I.hasMetadata(LLVMContext::MD_mmra);
}

bool followsWriteOfLastRound(const Instruction &Release, StorageSet Written,
                             const Subtarget &ST, Waves &Lanes) {
  constexpr size_t MaxSteps = 512;
  const LoopInfo &Loops = Lanes.get(*Release.getFunction(), ST).getLoops();
  const Loop *Inner = Loops.getLoopFor(Release.getParent());
  if (!Inner)
    return false;
  const Loop *Outer = Inner->getOutermostLoop();
  // Each with whether the path from it to the release goes round.
  SmallSetVector<PointerIntPair<const Instruction *, 1, bool>, 32> Seen;
  Seen.insert({&Release, false});
  for (size_t Step = 0; Step < Seen.size(); ++Step) {
    const Instruction &I = *Seen[Step].getPointer();
    bool GoesRound = Seen[Step].getInt();
    Writes Own = Step ? findWrite(I, Written, ST, Lanes) : Writes::No;
    if (Seen.size() > MaxSteps || (GoesRound && Own != Writes::No))
      return true;
    if (Own == Writes::Surely || (Step && releasesAlike(I, Release)))
      continue;
    if (I.getPrevNode()) {
      Seen.insert({I.getPrevNode(), GoesRound});
      continue;
    }
    const Loop *Around = Loops.getLoopFor(I.getParent());
    for (const BasicBlock *From : predecessors(I.getParent()))
      if (Outer->contains(From))
        Seen.insert({&From->back(),
                     GoesRound || (Around->getHeader() == I.getParent() &&
                                   Around->contains(From) &&
                                   Around->contains(&Release))});
  }
  return false;
}

} // namespace atomic_tblgen::detail
