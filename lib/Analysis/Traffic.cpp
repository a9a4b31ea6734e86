//===- Traffic.cpp - The accesses and waits that llc makes of IR ----------===//

#include "Analysis/Traffic.h"
#include "IR/Operands.h"
#include "Input/ModuleReader.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace atomic_tblgen::detail {

TrafficFinder::TrafficFinder(const Function &F, Reader &From,
                             AtomicTraffic &Kinds)
    : F(F), ST(From.getSubtarget()), Origins(From.getWaves().Origins),
      IsKernel(isKernel(F, ST, &Origins)),
      HasStoreCounter(hasFact("StoreCounter", ST)), From(From), Kinds(Kinds) {}

/// What does not depend on where the atomic stands.
static Traffic predictTraffic(const AtomicFacts &Facts) {
  Traffic Found;
  Found.IsOrdered = true;
  std::optional<Goal> G = Facts.toBareGoal();
  Found.IsOpaque = !G;
  if (!G)
    return Found;
  G->Storage = Facts.From.Inferred.value_or(G->Storage);
  bool IsShared = G->Storage == StorageKind::Shared;
  Case Narrowed = *G;
  Narrowed.Scope = std::min(G->Scope, getReach(*G));
  bool Awaits = findFact("AwaitsAccesses", Narrowed);
  if (G->Op == Operation::Fence) {
    Found.AwaitsAll = yesIf(Awaits && !IsShared);
    return Found;
  }

  Prediction P = predict(*G);
  AtomicOrdering Ordering =
      getMergedAtomicOrdering(Facts.Ordering, Facts.Failure);
  Found.AwaitsAll = yesIf(Awaits && isReleaseOrStronger(Ordering) &&
                          !(IsShared && G->has(Circumstance::OneAddressSpace)));
  Found.Retries = P.Path == PathKind::Looped;
  Found.IsSummed = yesIf(
      findFact("WaveUpdate", P.Path == PathKind::Widened ? P.Executed : *G));
  if (IsShared)
    return Found;
  Found.IsFlat = G->Storage == StorageKind::Generic;
  Found.IsOpaque = !P.Instruction || G->Storage == StorageKind::Private ||
                   G->has(Circumstance::IdentityOperand) ||
                   findFact("AddressBranch", *G) ||
                   (Found.Retries &&
                    (G->Op == Operation::Load || G->Op == Operation::Store));
  bool Returns = G->Op == Operation::Load || Facts.Used || Found.Retries;
  (Returns ? Found.Reads : Found.Writes) = Certainty::Yes;
  Found.ReadsFirst = yesIf(Found.Retries);
  Found.AwaitsOwn = Found.Retries || (Awaits && isAcquireOrStronger(Ordering) &&
                                      G->Op != Operation::Store);
  // llc puts whole fences around an access of a buffer.
  Found.IsOpaque |=
      G->Storage == StorageKind::Buffer &&
      (isAcquireOrStronger(Ordering) || G->has(Circumstance::Volatile));
  return Found;
}

Certainty TrafficFinder::isSame(const Value *V, const Instruction &At) {
  Spread Found = getWave().getSpreadToLlc(V, At.getParent());
  return Found == Spread::Unknown ? Certainty::Maybe
                                  : yesIf(Found == Spread::Same);
}

Traffic TrafficFinder::findOfAtomic(const Instruction &I) {
  auto [Entry, IsNew] = Kinds.try_emplace(From.readBare(I));
  if (IsNew)
    Entry->second = predictTraffic(Entry->first);
  Traffic Found = Entry->second;
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I); Update && Found.Retries)
    Found.MayHoldFirst =
        isa<Constant>(Update->getValOperand()) && Entry->first.MayFold;
  bool MayReadScalar =
      Found.ReadsFirst != Certainty::No && IsKernel && !Found.IsFlat;
  if (Found.IsSummed == Certainty::No && !MayReadScalar)
    return Found;
  Certainty OneAddress = isSame(getAddress(I), I);
  if (MayReadScalar && OneAddress != Certainty::No)
    Found.ReadsFirst = Certainty::Maybe;
  Found.IsSummed = std::min(Found.IsSummed, OneAddress);
  // Not every release and processor can sum every type across lanes.
  if (Found.IsSummed == Certainty::Yes &&
      isSame(cast<AtomicRMWInst>(I).getValOperand(), I) != Certainty::Yes)
    Found.IsSummed = Certainty::Maybe;
  return Found;
}

/// None for memory that is constant.
std::optional<StorageKind> TrafficFinder::findStorage(const Value *Pointer,
                                                      bool IsVolatile) const {
  const AddressSpace *Space = findAddressSpace(
      getTarget(ST), Pointer->getType()->getPointerAddressSpace());
  if (!Space || Space->Storage != StorageKind::Generic)
    return Space ? Space->Storage : std::nullopt;
  return IsVolatile ? StorageKind::Generic
                    : findOrigin(Pointer, ST, Finished::Module, &Origins)
                          .Inferred.value_or(StorageKind::Generic);
}

const FlowOrder &TrafficFinder::getOrder() {
  if (!Order)
    Order.emplace(F, getWave().getDominators(), getWave().getLoops());
  return *Order;
}

/// llc may put that arm first, and then sees its write before this block.
bool TrafficFinder::hasWriteInOtherArm(const BasicBlock *Block) {
  unsigned Tangle = getOrder().getTangle(Block);
  if (!Tangle)
    return false;
  if (Writers.empty()) {
    Writers.resize(Order->Tangles + 1);
    for (const FlowOrder::Node &Each : Order->Nodes)
      if (any_of(*Each.Block,
                 [&](const Instruction &I) { return countsAsWrite(I, ST); }))
        Writers[Each.Tangle].push_back(Each.Block);
  }
  constexpr size_t MaxWriters = 64;
  const DominatorTree &Dominators = getWave().getDominators();
  return Writers[Tangle].size() > MaxWriters ||
         any_of(Writers[Tangle], [&](const BasicBlock *Other) {
           return !Dominators.dominates(Other, Block) &&
                  !Dominators.dominates(Block, Other);
         });
}

/// llc masks the address of a part of a word. Where that is not in a known
/// object, alias analysis may then no longer tell it from others.
static bool blursAddress(const Instruction &I) {
  constexpr unsigned WordBits = 32;
  return isa<AtomicRMWInst, AtomicCmpXchgInst>(I) &&
         I.getDataLayout().getTypeSizeInBits(I.getAccessType()) < WordBits &&
         !isa<GlobalVariable, Argument>(getUnderlyingObject(getAddress(I)));
}

Certainty TrafficFinder::isUnclobbered(const LoadInst &Load) {
  if (!Clobbers) {
    Clobbers.emplace(F, ST);
    HasBlurredAddress = any_of(instructions(F), blursAddress);
  }
  bool HasDoubted = false;
  auto IsClobbered = [&](Certainty Enough) {
    return Clobbers->isClobberedToLlc(
        Load, [&](const Instruction &I, bool FromJoin) {
          if (!isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
            return false;
          Traffic Own = get(I);
          // The search passes a relaxed update whole, unless a join leads to
          // it.
          bool Stops = isStrongerThanMonotonic(getOrdering(I));
          Certainty Joins = std::max(
              {Stops || FromJoin ? Own.IsSummed : Certainty::No,
               yesIf(Stops && Own.Retries),
               Own.IsOpaque && Own.IsFlat ? Certainty::Maybe : Certainty::No});
          HasDoubted |= Joins == Certainty::Maybe;
          return Joins >= Enough;
        });
  };
  if (IsClobbered(Certainty::Yes))
    return Certainty::No;
  return HasBlurredAddress || (HasDoubted && IsClobbered(Certainty::Maybe)) ||
                 hasWriteInOtherArm(Load.getParent())
             ? Certainty::Maybe
             : Certainty::Yes;
}

Certainty TrafficFinder::isScalar(const LoadInst &Load,
                                  std::optional<StorageKind> Storage) {
  if (Storage && (Storage != StorageKind::Global || Load.isVolatile()))
    return Certainty::No;
  bool IsConstant = !Storage || isKnownReadOnly(Load, ST, &Origins);
  if (!IsConstant && !IsKernel)
    return Certainty::No;
  Certainty Found = isSame(Load.getPointerOperand(), Load);
  constexpr uint64_t WordBytes = 4;
  if (Load.getAlign() < WordBytes) {
    bool Fits = hasFact("NarrowScalarLoads", ST) &&
                Load.getAlign() >= F.getDataLayout()
                                       .getTypeStoreSize(Load.getType())
                                       .getKnownMinValue();
    // llc may widen a load of constant memory to its word.
    if (!Fits)
      Found = std::min(Found, IsConstant ? Certainty::Maybe : Certainty::No);
  }
  if (Found == Certainty::No || !Storage)
    return Found;
  Certainty Clean = IsKernel ? isUnclobbered(Load) : Certainty::No;
  return std::min(Found,
                  IsConstant ? std::max(Clean, Certainty::Maybe) : Clean);
}

Traffic TrafficFinder::findOfAccess(const Instruction &I) {
  Traffic Found;
  Found.IsOrdered = I.isVolatile();
  std::optional<StorageKind> Storage =
      findStorage(getAddress(I), I.isVolatile());
  if (Storage == StorageKind::Shared ||
      (isa<LoadInst>(I) && I.use_empty() && !I.isVolatile()))
    return Found;
  Found.IsFlat = Storage == StorageKind::Generic;
  // llc may keep an object of the stack in registers, or in LDS.
  bool MayBeGone = Storage == StorageKind::Private;
  const auto *Load = dyn_cast<LoadInst>(&I);
  (Load ? Found.Reads : Found.Writes) = MayBeGone ? Certainty::Maybe
                                        : Load
                                            ? negate(isScalar(*Load, Storage))
                                            : Certainty::Yes;
  if (I.isVolatile()) {
    Found.AwaitsOwn = Storage == StorageKind::Global || Found.IsFlat;
    Found.IsOpaque = !Found.AwaitsOwn;
  }
  return Found;
}

Traffic TrafficFinder::findOfCall(const CallBase &Call) const {
  Traffic Found;
  const Function *Callee = Call.getCalledFunction();
  if (const auto *Asm = dyn_cast<InlineAsm>(Call.getCalledOperand())) {
    if (Asm->getAsmString().empty())
      return Found;
    // Only a wait of ours says that it leaves memory alone.
    Found.IsOpaque = !Call.onlyAccessesInaccessibleMemory();
    Found.AwaitsAll = Found.IsOpaque ? Certainty::No : Certainty::Maybe;
  } else if (!Callee || !Callee->isIntrinsic()) {
    // llc itself inlines such a function.
    Found.IsOpaque = Call.hasFnAttr(Attribute::AlwaysInline);
    Found.IsCall = Found.IsOrdered = !Found.IsOpaque;
  } else if (hasPrefixFact("BlockBarrier", ST, Callee->getName())) {
    Found.AwaitsAll = yesIf(hasFact("AwaitsAtBarrier", ST));
  } else if (hasPrefixFact("WaitIntrinsic", ST, Callee->getName())) {
    Found.AwaitsAll = Certainty::Maybe;
    Found.AwaitsStores = hasPrefixFact("StoreWait", ST, Callee->getName()) &&
                         Call.arg_size() == 1 && isZero(Call.getArgOperand(0));
  } else {
    // Only a pointer or a descriptor leads to memory.
    Found.IsOpaque =
        Call.mayReadOrWriteMemory() &&
        !cast<IntrinsicInst>(Call).isAssumeLikeIntrinsic() &&
        any_of(Call.args(), [](const Value *Arg) {
          return Arg->getType()->isPointerTy() || Arg->getType()->isVectorTy();
        });
  }
  return Found;
}

Traffic TrafficFinder::get(const Instruction &I) {
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return findOfCall(*Call);
  if (!I.isAtomic() && !isa<LoadInst, StoreInst>(I))
    return {};
  if (auto Entry = Known.find(&I); Entry != Known.end())
    return Entry->second;
  Traffic Found = I.isAtomic() ? findOfAtomic(I) : findOfAccess(I);
  return Known[&I] = Found;
}

Certainty TrafficFinder::isScalarAndShared(const Instruction &I) {
  const auto *Load = dyn_cast<LoadInst>(&I);
  if (!Load || !Load->isSimple() || Load->use_empty() ||
      findStorage(Load->getPointerOperand(), false) != StorageKind::Global ||
      isKnownReadOnly(*Load, ST, &Origins))
    return Certainty::No;
  return negate(get(I).Reads);
}

} // namespace atomic_tblgen::detail
