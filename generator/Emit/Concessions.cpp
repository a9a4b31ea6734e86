//===- Concessions.cpp - What a caller gives up for better code -----------===//

#include "Emit/Concessions.h"
#include "Core/Plan/Alternatives.h"
#include "Core/Words/WordTable.h"
#include <array>

using namespace llvm;
using namespace atomic_tblgen::detail;

namespace atomic_tblgen::generator {

namespace {
struct PromiseMeaning {
  Promise Made;
  StringLiteral Meaning;
};
} // namespace

/// By bit. single_device is left out, since its answers are those for device
/// scope.
static constexpr PromiseMeaning Promises[] = {
    {Promise::NoFineGrainedMemory,
     "The address is not in a fine-grained allocation"},
    {Promise::NoRemoteMemory,
     "The address is not in host memory, or another device's"},
    {Promise::IgnoreDenormalMode, "f32 addition may flush denormals"},
    {Promise::Elementwise,
     "Each element of a vector need only be atomic by itself"},
    {Promise::NotPrivate,
     "A generic pointer does not lead to a thread's stack"},
    {Promise::SameTypeInWord,
     "The other half of a 16-bit float's aligned 32-bit word holds a float of "
     "the same type, so the bits of a NaN there may change"}};

constexpr Concessions UnusedResult = 1U << std::size(Promises);
constexpr unsigned NumSubsets = UnusedResult * 2;

std::vector<ConcessionInfo> listConcessions() {
  assert(words<Promise>().size() == std::size(Promises) + 1 &&
         "one is left out");
  std::vector<ConcessionInfo> All;
  for (auto [Made, Meaning] : Promises)
    if (Made == Promise::Elementwise)
      All.push_back({getName(Made), getName(Made), "true", Meaning});
    else
      All.push_back({getName(Made), "promises", getName(Made), Meaning});
  All.push_back(
      {"unused_result", "used", "false", "The old value is never read"});
  return All;
}

static Concessions toConcessions(PromiseSet Made) {
  Concessions Bits = 0;
  for (auto [Bit, Each] : enumerate(Promises))
    Bits |= Concessions(Made.contains(Each.Made)) << Bit;
  return Bits;
}

Concessions getEveryConcession() { return NumSubsets - 1; }

Concessions getVerdictConcessions() {
  PromiseSet Made;
  for (Promise Each : VerdictPromises)
    Made.insert(Each);
  return toConcessions(Made) | UnusedResult;
}

Goal concede(Goal G, Concessions Given) {
  for (auto [Bit, Each] : enumerate(Promises))
    if (Given >> Bit & 1)
      G.Promises.insert(Each.Made);
  G.Used &= !(Given & UnusedResult);
  return G;
}

/// The concessions that a rule on \p G, or on its loop, has among its
/// conditions. One of these may undo what another has gained.
static Concessions findConditions(const Goal &G) {
  PromiseSet Named;
  auto Add = [&](const auto &Rules) {
    for (const auto &Rule : Rules)
      if (const Condition &When = Rule.When;
          !(When.Promised | When.Unpromised).empty() &&
          (When.Ops.contains(G.Op) || When.Ops.contains(Operation::CmpXchg)) &&
          G.Variant.isIn(When.Variants))
        Named = Named | When.Promised | When.Unpromised;
  };
  Add(G.Arch->Natives);
  Add(G.Arch->Caveats);
  Add(G.Arch->Limits);
  Add(G.Arch->LLVM.Faults);
  return toConcessions(Named);
}

namespace {

/// Asking about all 128 subsets for each cell would take minutes. So where a
/// set and a larger one get the same answer, all between are taken to get it.
class Search {
public:
  Search(function_ref<unsigned(Concessions)> Ask, Concessions Likely)
      : Ask(Ask), Likely(Likely) {
    Answers.fill(Unknown);
  }

  /// Settles \p Least with each subset of \p Open. Those of \p Doubted are
  /// tried both ways, whatever the answers.
  void settle(Concessions Least, Concessions Open, Concessions Doubted);

  SmallVector<Threshold, 4> listThresholds();

private:
  unsigned ask(Concessions Given);
  Concessions findCause(Concessions Least, Concessions Open);

  struct Interval {
    Concessions Least;
    Concessions Open;
  };

  static constexpr unsigned Unknown = ~0U;
  function_ref<unsigned(Concessions)> Ask;
  Concessions Likely;
  std::array<unsigned, NumSubsets> Answers;
  SmallVector<Interval, 8> Settled;
  Concessions Causes = 0;
};

} // namespace

unsigned Search::ask(Concessions Given) {
  if (Answers[Given] == Unknown)
    Answers[Given] = Ask(Given);
  return Answers[Given];
}

/// A bit of \p Open that changes the answer somewhere, or none.
Concessions Search::findCause(Concessions Least, Concessions Open) {
  if (ask(Least) == ask(Least | Open))
    return 0;
  // After the likely ones, the last and the first are the usual causes.
  for (Concessions Tried = Least;;) {
    Concessions Among = Open & Likely ? Open & Likely : Open;
    Concessions Bit = Among & UnusedResult ? UnusedResult : Among & -Among;
    Tried |= Bit;
    Open &= ~Bit;
    if (ask(Tried) != ask(Least))
      return Bit;
  }
}

void Search::settle(Concessions Least, Concessions Open, Concessions Doubted) {
  Concessions Bit =
      Open & Doubted ? bit_floor(Open & Doubted) : findCause(Least, Open);
  if (!Bit) {
    Settled.push_back({Least, Open});
    return;
  }
  Causes |= Bit;
  settle(Least, Open & ~Bit, Doubted);
  settle(Least | Bit, Open & ~Bit, Doubted);
}

SmallVector<Threshold, 4> Search::listThresholds() {
  SmallVector<Threshold, 4> Found;
  Concessions Given = 0;
  do {
    const Interval *Home = find_if(Settled, [&](const Interval &Each) {
      return (Given & ~Each.Open) == Each.Least;
    });
    unsigned Answer = ask(Home->Least);
    auto Applies = find_if(reverse(Found), [&](const Threshold &Earlier) {
      return !(Earlier.Needs & ~Given);
    });
    if (Applies == Found.rend() || Applies->Answer != Answer)
      Found.push_back({Given, Answer});
    Given = (Given - Causes) & Causes; // The next subset, in ascending order.
  } while (Given);
  return Found;
}

SmallVector<Threshold, 4>
listThresholds(const Goal &G, Concessions Among, Concessions Likely,
               function_ref<unsigned(Concessions)> Ask) {
  Search Subsets(Ask, Likely);
  Subsets.settle(0, Among, findConditions(G));
  return Subsets.listThresholds();
}

} // namespace atomic_tblgen::generator
