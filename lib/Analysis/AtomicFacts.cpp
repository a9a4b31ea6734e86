//===- AtomicFacts.cpp - An IR atomic as a request ------------------------===//

#include "Analysis/AtomicFacts.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace llvm;

namespace atomic_tblgen::detail {

bool AtomicFacts::operator==(const AtomicFacts &R) const {
  auto Key = [](const AtomicFacts &F) {
    return std::tie(F.Op, F.Type, F.Ordering, F.Space, F.Storage, F.Failure,
                    F.Align, F.Used, F.MayFold, F.AddsLargeConstant,
                    F.HasRareConstant, F.IsFallback, F.Watched, F.Circumstances,
                    F.Risks, F.Doubts, F.Wrapped, F.Promises, F.From.Seen,
                    F.From.Possible, F.From.Inferred, F.ST, F.Scope,
                    F.DeadAttribute, F.Escaped);
  };
  return Key(*this) == Key(R);
}

/// The fields that are left out have few values in any module.
size_t HashOfFacts::operator()(const AtomicFacts &F) const {
  return hash_combine(F.Op, F.Ordering, F.Space, F.Align, F.Used, F.ST, F.Scope,
                      F.Type ? F.Type->getLanes() : 0);
}

void AtomicFacts::promise(PromiseSet Added) {
  Promises = Promises | Added;
  if (Added.contains(Promise::NotPrivate) && !From.getOnly()) {
    From.Seen.erase(StorageKind::Private);
    From.Possible.erase(StorageKind::Private);
  }
}

void AtomicFacts::tag(ArrayRef<StringRef> Attributes) {
  for (const Fact &Rule : listFacts("FunctionTag", *ST))
    if (is_contained(Attributes, Rule.get("Name")) &&
        Rule.When.Ops.contains(Op)) {
      Circumstances.insert(Circumstance::TaggedFunction);
      promise(Rule.Promises);
    }
}

bool AtomicFacts::narrow() {
  const SyncScope *Own = findSyncScope(getTarget(*ST), Scope);
  // An unordered access synchronizes with nothing, whatever its scope.
  if (!Own || Ordering == AtomicOrdering::Unordered ||
      getNeededScope(Own->Scope, Promises) == Own->Scope)
    return false;
  const SyncScope *Enough = findSyncScope(getTarget(*ST), getVariant(*ST),
                                          getNeededScope(Own->Scope, Promises));
  if (Enough == Own)
    return false;
  Scope = is_contained(Own->Names, Scope) || Enough->OneAddressSpace.empty()
              ? Enough->Names.front()
              : Enough->OneAddressSpace;
  return true;
}

Expected<Request> AtomicFacts::toRequest() const {
  if (Op == Operation::Other)
    return refuse("no record describes this operation");
  Request Asked;
  Asked.LLVM = ST->getLLVM();
  Asked.CPU = ST->getCPU();
  Asked.Features = getRelevantFeatures(*ST);
  Asked.Plain = true;
  Asked.Op = Op;
  Asked.Promises = Promises;
  Asked.Ordering =
      isStrongerThanUnordered(Ordering) ? Ordering : AtomicOrdering::Monotonic;
  if (const SyncScope *Own = findSyncScope(getTarget(*ST), Scope)) {
    Asked.Scope = Own->Scope;
    Asked.OneAddressSpace = !is_contained(Own->Names, Scope);
  } else if (Error Err =
                 Asked.set("scope", json::fixUTF8(Scope), ST->getCatalog())) {
    return std::move(Err);
  }
  if (Op == Operation::Fence)
    return Asked;

  if (!Type)
    return refuse("{0} has no atomic of this type", mention(*ST));
  Asked.Type = Type;
  Asked.Storage = Storage;
  if (Op == Operation::CmpXchg)
    Asked.FailureOrdering = Failure;
  Asked.Used = Used;
  Asked.Align = Align;
  Asked.Volatile = Circumstances.contains(Circumstance::Volatile);
  Asked.Weak = Circumstances.contains(Circumstance::Weak);
  return Asked;
}

Expected<Goal> AtomicFacts::toGoal(Request Asked) const {
  // llc gives an instruction the scope that is written.
  if (Asked.Plain)
    Asked.Promises.erase(Promise::SingleDevice);
  Expected<Goal> G = makeGoal(Asked, *ST);
  if (!G)
    return G;
  if (Op == Operation::Fence)
    G->Storage = Storage.value_or(G->Storage);
  else if (!Storage || !matches(findAddressSpace(*G->Arch, Space)->When, *G))
    return refuse("{0} has no atomic {1} {2} in address space {3}",
                  mention(*ST), Type->getMangling(), G->getOpName(), Space);
  // Our own code hides an operand that would matter.
  G->Circumstances =
      G->Circumstances |
      (Asked.Plain ? Circumstances : Circumstances & SurroundingCircumstances);
  G->HoldsAccesses = Wrapped != nullptr;
  G->Operands = {From.Possible, MayFold,
                 Circumstances.contains(Circumstance::IdentityOperand)};
  G->Operands.Attributes.emplace();
  return G;
}

std::optional<Goal> AtomicFacts::toBareGoal() const {
  std::optional<Request> Asked = expectedToOptional(toRequest());
  return Asked ? expectedToOptional(toGoal(*Asked)) : std::nullopt;
}

AtomicOperands getOperands(Instruction &I) {
  AtomicOperands Operands;
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I)) {
    Operands.Address = Update->getPointerOperand();
    Operands.Val = Update->getValOperand();
  } else if (auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I)) {
    Operands.Address = Swap->getPointerOperand();
    Operands.Val = Swap->getNewValOperand();
    Operands.Compare = Swap->getCompareOperand();
  } else {
    Operands.Address = getLoadStorePointerOperand(&I);
    if (auto *Store = dyn_cast<StoreInst>(&I))
      Operands.Val = Store->getValueOperand();
  }
  return Operands;
}

const Value *getAddress(const Instruction &I) {
  return getOperands(const_cast<Instruction &>(I)).Address;
}

AtomicOrdering getOrdering(const Instruction &I) {
  return TypeSwitch<const Instruction *, AtomicOrdering>(&I)
      .Case<LoadInst, StoreInst, AtomicRMWInst, FenceInst>(
          [](const auto *Access) { return Access->getOrdering(); })
      .Case([](const AtomicCmpXchgInst *Swap) {
        return Swap->getSuccessOrdering();
      })
      .Default(AtomicOrdering::NotAtomic);
}

} // namespace atomic_tblgen::detail
