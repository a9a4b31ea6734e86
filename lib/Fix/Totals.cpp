//===- Totals.cpp - What the pass has changed in all ----------------------===//

#include "Fix/Totals.h"
#include "Core/Plan/Shortcuts.h"

using namespace llvm;

namespace atomic_tblgen {

FixResult &FixResult::operator+=(const FixResult &More) {
  for (unsigned FixResult::*Count :
       {&FixResult::Changed, &FixResult::Unmended, &FixResult::LoopsRemoved,
        &FixResult::LoopsAdded, &FixResult::FencesAdded, &FixResult::WaitsAdded,
        &FixResult::AddressTestsAdded, &FixResult::ScopesNarrowed})
    this->*Count += More.*Count;
  Atomics += More.Atomics;
  return *this;
}

namespace detail {

static void countBarrier(const Barrier &Added, FixResult &Totals) {
  Totals.FencesAdded += Added.isFence();
  Totals.WaitsAdded += Added.Kind == GuardKind::Wait;
}

void countGuards(const GuardSet &Added, FixResult &Totals) {
  for (const Barrier &Each : concat<const Barrier>(Added.Before, Added.After))
    countBarrier(Each, Totals);
}

void countChange(const Plan *Old, const Plan &New, FixResult &Totals) {
  FixResult Added;
  for (const Step &Each : New.Steps)
    if (const auto *Atomic = std::get_if<AtomicStep>(&Each))
      countGuards(Atomic->Main.Guards, Added);
    else
      countBarrier(std::get<Barrier>(Each), Added);
  if (New.For.Op == Operation::Fence && Added.FencesAdded)
    --Added.FencesAdded;

  bool Looped = Old && usuallyLoops(*Old);
  Added.LoopsRemoved = Looped && !usuallyLoops(New);
  Added.LoopsAdded = !Looped && usuallyLoops(New);
  Added.AddressTestsAdded = New.Detours.size();
  Totals += Added;
}

} // namespace detail
} // namespace atomic_tblgen
