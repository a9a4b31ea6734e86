//===- Fences.cpp - Fences, as instructions and as calls ------------------===//

#include "Analysis/Fences.h"
#include "Core/Catalog/Subtarget.h"
#include "Core/Words/WordTable.h"
#include "Input/ModuleReader.h"
#include "Input/SiteNames.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace atomic_tblgen::detail {

Request FenceFacts::toRequest() const {
  Request Asked;
  Asked.Op = Operation::Fence;
  Asked.Ordering = Ordering;
  Asked.Scope = Scope;
  return Asked;
}

/// The verifier knows nothing of the type of an intrinsic that our LLVM lacks.
static const Fact *findCalled(const Instruction &I, const Subtarget &ST) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && Call->arg_empty() && Call->getType()->isVoidTy()
             ? findFenceIntrinsic(getTarget(ST), getCalleeName(I))
             : nullptr;
}

template <typename EnumT>
static EnumT readWord(const Fact &Rule, StringRef Field, EnumT Default) {
  return expectedToOptional(parseWord<EnumT>(Field, Rule.get(Field)))
      .value_or(Default);
}

ScopeKind getScope(const Instruction &I, const Subtarget &ST) {
  SmallVector<StringRef, 8> Names;
  I.getContext().getSyncScopeNames(Names);
  const SyncScope *Known =
      findSyncScope(getTarget(ST), Names[*getAtomicSyncScopeID(&I)]);
  return Known ? Known->Scope : ScopeKind::System;
}

std::optional<FenceFacts> readFence(const Instruction &I, const Subtarget &ST) {
  if (const auto *Fence = dyn_cast<FenceInst>(&I))
    return FenceFacts{Fence->getOrdering(), getScope(I, ST)};
  const Fact *Rule = findCalled(I, ST);
  if (!Rule)
    return std::nullopt;
  return FenceFacts{
      readWord(*Rule, "Ordering", AtomicOrdering::SequentiallyConsistent),
      readWord(*Rule, "Scope", ScopeKind::System), Rule->When.Storages};
}

std::optional<FenceFacts> readFence(const Instruction &I, const Subtarget &ST,
                                    AsmReader &Assembly) {
  std::optional<AsmAccess> Only = Assembly.readOnly(I, ST);
  if (Only && Only->Op == Operation::Fence)
    return FenceFacts{Only->Ordering, Only->Scope, Only->Orders};
  return readFence(I, ST);
}

std::optional<Problem> judgeFenceCall(const CallBase &Call,
                                      const Subtarget &ST) {
  const Fact *Rule = findCalled(Call, ST);
  auto Has = [&](const Subtarget &Other) {
    return Rule->When.Variants[getVariant(Other)];
  };
  if (!Rule || Has(ST))
    return std::nullopt;
  StringRef Name = Rule->get("Name");
  for (const Subtarget &Later : getLaterVersions(ST))
    if (Has(Later))
      return Problem(FindingKind::Unsupported,
                     compose("{0} needs {1}", Name, mentionLater(Later)));
  return Problem(FindingKind::Unsupported,
                 compose("{0} has no {1} for {2}", mentionRelease(ST.getLLVM()),
                         Name, mention(ST)));
}

bool mayHideFence(const Instruction &I, const Subtarget &ST,
                  AsmReader &Assembly) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call || !Call->mayWriteToMemory())
    return false;
  if (std::optional<AsmAccess> Only = Assembly.readOnly(I, ST))
    return Only->Op != Operation::Fence &&
           isStrongerThanMonotonic(Only->Ordering);
  if (const InlineAsm *Asm = getAssembly(I))
    return !Asm->getAsmString().empty();
  return !getCalleeName(I).starts_with("llvm.");
}

} // namespace atomic_tblgen::detail
