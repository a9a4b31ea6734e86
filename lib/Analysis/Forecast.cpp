//===- Forecast.cpp - Whether a fault will show in llc's code -------------===//

#include "Analysis/Forecast.h"
#include "Input/ModuleReader.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace atomic_tblgen::detail {

/// How many instructions a search looks at, for one atomic.
constexpr size_t MaxLookahead = 128;

/// Whether some path from \p Start comes to an instruction that \p Test says
/// Yes to. A path ends at the first one that gets an answer.
Certainty Forecast::reaches(
    const Instruction &Start,
    function_ref<std::optional<Certainty>(const Instruction &)> Test) {
  const DominatorTree &Dominators = Current->Code.getWave().getDominators();
  Certainty Found = Certainty::No;
  SmallSetVector<const Instruction *, 8> Starts;
  Starts.insert(Start.getNextNode());
  size_t Steps = 0;
  for (size_t At = 0; At < Starts.size() && Found != Certainty::Yes; ++At)
    for (const Instruction *I = Starts[At]; I; I = I->getNextNode()) {
      Steps += I->isTerminator() ? I->getNumSuccessors() : 1;
      if (Steps > MaxLookahead)
        return Certainty::Maybe;
      if (std::optional<Certainty> Answer = Test(*I)) {
        Found = std::max(Found, *Answer);
        break;
      }
      if (!I->isTerminator())
        continue;
      // Where another path joins, llc also waits for what that has in flight.
      for (const BasicBlock *Next : successors(I))
        if (isa<ReturnInst>(Next->front()) ||
            Dominators.dominates(Start.getParent(), Next))
          Starts.insert(&Next->front());
        else
          Found = std::max(Found, Certainty::Maybe);
    }
  return Found;
}

static bool isAtomicWrite(const Instruction &I) {
  return I.isAtomic() && !isa<LoadInst, FenceInst>(I);
}

/// Whether llc may wait for stores as it comes to an instruction, or in it.
static bool mayAwaitStores(const Traffic &Own, bool HasStoreCounter) {
  return Own.AwaitsAll != Certainty::No || Own.IsCall || Own.IsOpaque ||
         (Own.ReadsFirst != Certainty::No && !HasStoreCounter);
}

/// The same after the access that it makes.
static bool mayAwaitStoresAfter(const Traffic &Own, bool HasStoreCounter) {
  return HasStoreCounter ? Own.AwaitsOwn && Own.Writes != Certainty::No
                         : Own.AwaitsOwn || Own.Reads != Certainty::No;
}

InFlight Forecast::getInFlight(const Instruction &I) {
  if (!Current->Starts)
    Current->Starts = findInFlight(Current->Code);
  return Current->Starts->lookup(&I);
}

Certainty Forecast::isWaitKept(const Instruction &I) {
  TrafficFinder &Code = Current->Code;
  if (Code.F.hasOptNone())
    return Certainty::Yes;
  Certainty Kept = getInFlight(I).IsCounted;
  if (Kept != Certainty::No || !isa<FenceInst>(I))
    return Kept;
  // A fence releases only with the next atomic write, and any wait before that
  // serves as well.
  Certainty Exposed =
      reaches(I, [&](const Instruction &Next) -> std::optional<Certainty> {
        Traffic Own = Code.get(Next);
        if (mayAwaitStores(Own, Code.HasStoreCounter))
          return Certainty::Maybe;
        if (isa<ReturnInst>(Next) ||
            (isAtomicWrite(Next) &&
             std::max(Own.Reads, Own.Writes) == Certainty::Yes))
          return Certainty::Yes;
        if (mayAwaitStoresAfter(Own, Code.HasStoreCounter))
          return Certainty::Maybe;
        return std::nullopt;
      });
  return Exposed == Certainty::Yes ? Certainty::No : Certainty::Maybe;
}

Certainty Forecast::isNothingInFlight(const Instruction &I) {
  TrafficFinder &Code = Current->Code;
  Certainty Unawaited = getInFlight(I).IsReal;
  // A seq_cst load must wait only for other seq_cst accesses.
  if (isa<LoadInst>(I) && Code.IsKernel)
    Unawaited = std::min(Unawaited, Certainty::Maybe);
  // Where a fence has no waits at all, a later one can stand in for them.
  if (Unawaited != Certainty::No && isa<FenceInst>(I) &&
      Code.get(I).AwaitsAll == Certainty::No)
    Unawaited = std::min(
        Unawaited,
        reaches(I, [&](const Instruction &Next) -> std::optional<Certainty> {
          Traffic Own = Code.get(Next);
          if (Own.AwaitsAll == Certainty::Yes)
            return Certainty::No;
          if (mayAwaitStores(Own, Code.HasStoreCounter))
            return Certainty::Maybe;
          if (isa<ReturnInst>(Next) || isAtomicWrite(Next) ||
              hasPrefixFact("BlockBarrier", Code.ST, getCalleeName(Next)))
            return Certainty::Yes;
          if (mayAwaitStoresAfter(Own, Code.HasStoreCounter))
            return Certainty::Maybe;
          return std::nullopt;
        }));
  return negate(Unawaited);
}

Certainty Forecast::isNoAccessExposed(const Instruction &I) {
  TrafficFinder &Code = Current->Code;
  Certainty Exposed =
      reaches(I, [&](const Instruction &Next) -> std::optional<Certainty> {
        Traffic Own = Code.get(Next);
        if (isa<ReturnInst>(Next))
          return Code.IsKernel ? Certainty::No : Certainty::Yes;
        if (Own.IsOpaque)
          return Certainty::Maybe;
        if (Own.ReadsFirst != Certainty::No)
          return Own.ReadsFirst;
        // llc counts the invalidation as a load, so it keeps such a wait.
        if (Own.AwaitsAll == Certainty::Yes || Own.IsCall)
          return Own.IsSummed == Certainty::No ? Certainty::No
                                               : Certainty::Maybe;
        if (Own.AwaitsAll == Certainty::Maybe)
          return Certainty::Maybe;
        if (Certainty Accesses = std::max(Own.Reads, Own.Writes);
            Accesses != Certainty::No)
          return Accesses;
        return std::nullopt;
      });
  // An update without a result waits only for stores. One that llc puts in
  // branches of its own may get the wait where they join.
  if (Code.get(I).IsOpaque ||
      (Code.get(I).Writes != Certainty::No && getInFlight(I).MayAwaitLoad))
    Exposed = std::min(Exposed, Certainty::Maybe);
  return negate(Exposed);
}

Certainty Forecast::isLastRoundInFlight(const Instruction &I) {
  if (Current->Code.F.hasOptNone() ||
      !Current->Code.getWave().getLoops().getLoopFor(I.getParent()) ||
      Current->Code.get(I).AwaitsAll != Certainty::Yes)
    return Certainty::No;
  InFlight Before = getInFlight(I);
  return yesIf(Before.HasLoopedWrite && Before.IsCounted != Certainty::Yes);
}

Certainty Forecast::isScalarLoadAhead(const Instruction &I) {
  TrafficFinder &Code = Current->Code;
  // Only its callers have scalar loads, and those are not followed here.
  if (!Code.IsKernel)
    return Seen.contains(Circumstance::UniformLoadFollows) ? Certainty::Maybe
                                                           : Certainty::No;
  if (Code.F.hasOptNone())
    return Certainty::No;
  if (!Current->BeforeScalar) {
    Reach Empty(Reach::Earlier, Reach::OwnFunction);
    auto &[Sure, Possible] = Current->BeforeScalar.emplace(Empty, Empty);
    for (const Instruction &Each : instructions(Code.F))
      if (Certainty Scalar = Code.isScalarAndShared(Each);
          Scalar != Certainty::No)
        (Scalar == Certainty::Yes ? Sure : Possible).add(Each);
  }
  const auto &[Sure, Possible] = *Current->BeforeScalar;
  return Sure.contains(I)       ? Certainty::Yes
         : Possible.contains(I) ? Certainty::Maybe
                                : Certainty::No;
}

/// For a load in a loop. It is sure to be hoisted, and the loop to hang, if the
/// loop does nothing but poll one address.
Certainty Forecast::isHoisted(const Instruction &I) {
  const BasicBlock *Block = I.getParent();
  const auto *Address = dyn_cast_if_present<Instruction>(getAddress(I));
  if (Current->Code.F.hasOptNone())
    return Certainty::No;
  return is_contained(successors(Block), Block) &&
                 (!Address || Address->getParent() != Block) &&
                 hasNItemsOrLess(*Block, MaxLookahead) && decidesBranch(I) &&
                 none_of(*Block,
                         [&](const Instruction &Other) {
                           return &Other != &I && Other.mayHaveSideEffects();
                         })
             ? Certainty::Yes
             : Certainty::Maybe;
}

bool Forecast::settle(const Instruction &I, CircumstanceSet Wanted,
                      AtomicFacts &Facts) {
  struct Question {
    Circumstance Which;
    Certainty (Forecast::*Ask)(const Instruction &);
    bool Cures;
  };
  static constexpr Question Questions[] = {
      {Circumstance::WaitKept, &Forecast::isWaitKept, true},
      {Circumstance::NothingInFlight, &Forecast::isNothingInFlight, true},
      {Circumstance::NoAccessExposed, &Forecast::isNoAccessExposed, true},
      {Circumstance::LastRoundInFlight, &Forecast::isLastRoundInFlight, false},
      {Circumstance::UniformLoadFollows, &Forecast::isScalarLoadAhead, false},
      {Circumstance::InLoop, &Forecast::isHoisted, false}};
  Seen = Facts.Circumstances;
  for (const Question &Each : Questions) {
    if (!Wanted.contains(Each.Which))
      continue;
    if (!Current || &Current->Code.F != I.getFunction())
      Current.emplace(*I.getFunction(), From, Kinds);
    Certainty Holds = (this->*Each.Ask)(I);
    if (Holds == Certainty::Maybe)
      Facts.Doubts.insert(Each.Which);
    // In doubt, the fault must still be found.
    if (Holds == Certainty::Maybe ? Each.Cures : Holds == Certainty::No)
      Facts.Circumstances.erase(Each.Which);
    else
      Facts.Circumstances.insert(Each.Which);
  }
  return Facts.Circumstances != Seen || !Facts.Doubts.empty();
}

} // namespace atomic_tblgen::detail
