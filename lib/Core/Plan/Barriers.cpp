//===- Barriers.cpp - Planning fences and waits ---------------------------===//

#include "Core/Plan/Barriers.h"

using namespace llvm;

namespace atomic_tblgen::detail {

Case getFenceCase(const Case &C, AtomicOrdering Ordering) {
  Case Fence = C.with(Operation::Fence)
                   .with(ValueType())
                   .with(StorageKind::Generic)
                   .with(PathKind::Selected)
                   .with(Ordering);
  Fence.Used = true;
  Fence.Circumstances =
      C.Circumstances & EnumSet<Circumstance>{Circumstance::OneAddressSpace};
  return Fence;
}

Barrier makeBareFence(const Goal &G, const Case &Fence) {
  StringRef Name = G.SyncScope;
  if (Fence.Scope != G.Scope)
    if (const SyncScope *Own = findSyncScope(*G.Arch, G.Variant, Fence.Scope))
      Name = Own->Names.front();
  return {nullptr, Fence, Name, findRule(G.Arch->LLVM.FenceTags, Fence)};
}

/// The same, as inline assembly if llc cannot select it.
static Barrier makeFence(const Goal &G, const Case &Fence) {
  Barrier Made = makeBareFence(G, Fence);
  if (const FenceAssembly *Rule = findRule(G.Arch->LLVM.FenceAssemblies, Fence))
    for (const OrderingCode &Code : G.Arch->OrderingCodes)
      if (matches(Code.When, Fence))
        for (StringRef Template :
             concat<const StringRef>(Code.Before, Code.After))
          Made.Assembly += spell(Template, Fence) + Rule->End.str();
  return Made;
}

void planGuards(const Goal &G, ArrayRef<Guard> Guards, BarrierList &Barriers) {
  for (const Guard &Each : Guards) {
    if (Each.isWait()) {
      Barriers.push_back({&Each, {}, "", nullptr});
      continue;
    }
    Case Fence = getFenceCase(G, Each.Ordering);
    Fence.Scope = Each.Scope.value_or(G.Scope);
    Fence.Storage = Each.Storage.value_or(Fence.Storage);
    Barriers.push_back(makeFence(G, Fence));
  }
}

static void planGuardedFence(const Goal &G, const Case &Fence,
                             BarrierList &Barriers) {
  if (Fence.Ordering == AtomicOrdering::Monotonic)
    return;
  FaultList Faults = findFaults(Fence);
  for (const Fault *Rule : Faults)
    planGuards(G, Rule->Before, Barriers);
  Barriers.push_back(makeFence(G, Fence));
  for (const Fault *Rule : Faults)
    planGuards(G, Rule->After, Barriers);
}

void planFence(const Goal &G, const Case &Fence, BarrierList &Barriers) {
  const Sequence *Split = findRule(G.Arch->Sequences, Fence);
  if (!Split)
    return planGuardedFence(G, Fence, Barriers);
  planGuardedFence(G, Fence.with(Split->Before), Barriers);
  planGuards(G, Split->Between, Barriers);
  planGuardedFence(G, Fence.with(Split->Access), Barriers);
  planGuardedFence(G, Fence.with(Split->After), Barriers);
}

std::pair<BarrierList, BarrierList> planFences(const Goal &G,
                                               const Sequence *Split) {
  BarrierList Before;
  BarrierList After;
  if (Split) {
    planFence(G, getFenceCase(G, Split->Before), Before);
    planGuards(G, Split->Between, Before);
    planFence(G, getFenceCase(G, Split->After), After);
  }
  return {std::move(Before), std::move(After)};
}

std::vector<Step> planSteps(const Goal &G, AtomicStep Atomic,
                            const Sequence *Split) {
  auto [Before, After] = planFences(G, Split);
  // A fence that follows anyway does the work of a guard that is a fence.
  if (!After.empty() && Atomic.Pieces == 1)
    erase_if(Atomic.Main.After, [](const Barrier &Each) { return !Each.Wait; });

  std::vector<Step> Steps;
  Steps.reserve(Before.size() + 1 + After.size());
  append_range(Steps, Before);
  Steps.emplace_back(std::move(Atomic));
  append_range(Steps, After);
  return Steps;
}

} // namespace atomic_tblgen::detail
