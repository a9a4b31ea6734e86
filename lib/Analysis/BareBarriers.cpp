//===- BareBarriers.cpp - Barriers that order no memory -------------------===//

#include "Analysis/BareBarriers.h"
#include "Analysis/AtomicFacts.h"
#include "Analysis/Fences.h"
#include "Analysis/Locks.h"
#include "Analysis/Phrases.h"
#include "Input/ModuleReader.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"

using namespace llvm;

namespace atomic_tblgen::detail {

static const Fact *findBareBarrier(const Instruction &I, const Subtarget &ST) {
  StringRef Name = getCalleeName(I);
  if (!Name.empty())
    for (const Fact &Rule : listFacts("BareBarrier", ST))
      if (Rule.get("Name") == Name)
        return &Rule;
  return nullptr;
}

/// Whether \p I may be there to order memory within a block.
static bool mayOrder(const Instruction &I, const Subtarget &ST) {
  if (isStrongerThanMonotonic(getOrdering(I)))
    return getScope(I, ST) >= ScopeKind::Block;
  StringRef Name = getCalleeName(I);
  if (Name.starts_with("llvm."))
    return hasPrefixFact("WaitIntrinsic", ST, Name);
  return isa<CallBase>(I) && I.mayWriteToMemory();
}

/// The ordinary stores shortly before \p Barrier, or the loads shortly after
/// it, with nothing between that orders them.
static SmallVector<const Instruction *, 8>
listExposed(const Instruction &Barrier, bool Forward, const Subtarget &ST) {
  constexpr size_t MaxSteps = 256;
  constexpr size_t MaxAccesses = 16;
  SmallVector<const Instruction *, 8> Found;
  SmallSetVector<const Instruction *, 32> Seen;
  Seen.insert(&Barrier);
  auto Visit = [&](auto Blocks) {
    for (const BasicBlock *Block : Blocks) {
      if (Seen.size() >= MaxSteps)
        break;
      Seen.insert(Forward ? &Block->front() : &Block->back());
    }
  };
  for (size_t Step = 0;
       Step < std::min(Seen.size(), MaxSteps) && Found.size() < MaxAccesses;
       ++Step) {
    const Instruction &I = *Seen[Step];
    // Of several barriers in a row, the last one is reported.
    if (Step && (mayOrder(I, ST) || (Forward && findBareBarrier(I, ST))))
      continue;
    if ((Forward ? isa<LoadInst>(I) : isa<StoreInst>(I)) && !I.isAtomic() &&
        !I.isVolatile())
      Found.push_back(&I);
    if (const Instruction *Next = Forward ? I.getNextNode() : I.getPrevNode())
      Seen.insert(Next);
    else if (Forward)
      Visit(successors(&I));
    else
      Visit(predecessors(I.getParent()));
  }
  return Found;
}

/// Whether \p Load may read what another thread has written by \p Store.
static bool passesData(const Instruction &Store, const Instruction &Load,
                       const Subtarget &ST, Waves &Lanes) {
  const Value *Address = getAddress(Store);
  if (getUnderlyingObject(Address) != getUnderlyingObject(getAddress(Load)) ||
      !is_contained({StorageKind::Global, StorageKind::Shared},
                    findOrigin(Address, ST, Finished::Module, &Lanes.Origins)
                        .getOnly()
                        .value_or(StorageKind::Generic)))
    return false;
  if (getPlace(Store).first != getPlace(Load).first)
    return true;
  // From one base, they are a thread's own unless all threads have that base.
  SmallVector<const Argument *, 2> Given;
  return getPlace(Store) == getPlace(Load) &&
         Lanes.get(*Store.getFunction(), ST)
                 .getSpread(Address, Store.getParent(), Given) ==
             Spread::Same &&
         Given.empty();
}

ProblemList judgeBarrier(const Instruction &Barrier, const Subtarget &ST,
                         Waves &Lanes, const Audience &For) {
  constexpr unsigned WidestWave = 64;
  const SyncScope *Scope =
      findSyncScope(getTarget(ST), getVariant(ST), ScopeKind::Block);
  if (!findBareBarrier(Barrier, ST) || !Scope ||
      Lanes.get(*Barrier.getFunction(), ST).hasLaunchBound(WidestWave))
    return {};
  auto Stores = listExposed(Barrier, /*Forward=*/false, ST);
  if (Stores.empty() ||
      none_of(listExposed(Barrier, /*Forward=*/true, ST),
              [&](const Instruction *Load) {
                return any_of(Stores, [&](const Instruction *Store) {
                  return passesData(*Store, *Load, ST, Lanes);
                });
              }))
    return {};
  return {Problem(
      FindingKind::UnfencedBarrier,
      "this barrier orders no memory, so a load after it may miss what another "
      "wave stored before it",
      For.writesIR()
          ? formatv("put `fence {0} release` before it, and `fence {0} "
                    "acquire` after it",
                    spellSyncScope(*Scope))
                .str()
          : "use the language's own barrier, such as __syncthreads(), or put a "
            "release fence for the block before it and an acquire fence "
            "after")};
}

} // namespace atomic_tblgen::detail
