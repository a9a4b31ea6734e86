//===- Surroundings.cpp - The circumstances that other code gives ---------===//

#include "Analysis/Surroundings.h"
#include "Analysis/AtomicFacts.h"
#include "Analysis/Fences.h"
#include "Analysis/LastRound.h"
#include "Core/Words/WordTable.h"
#include "Input/ModuleReader.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace atomic_tblgen::detail {

bool Surroundings::isInLoop(const Instruction &I) {
  auto &Blocks = Functions[I.getFunction()].BlocksInLoops;
  if (!Blocks) {
    Blocks.emplace();
    for (auto Cycle = scc_begin(I.getFunction()); !Cycle.isAtEnd(); ++Cycle)
      if (Cycle.hasCycle())
        Blocks->insert((*Cycle).begin(), (*Cycle).end());
  }
  return Blocks->contains(I.getParent());
}

bool Surroundings::isUnfenced(const Function &F, const Subtarget &ST) {
  std::optional<bool> &Known = Functions[&F].IsUnfenced;
  if (!Known)
    Known = isKernel(F, ST, &Lanes.Origins) &&
            none_of(instructions(F), [&](const Instruction &I) {
              return mayHideFence(I, ST, Lanes.Assembly) ||
                     readFence(I, ST, Lanes.Assembly) ||
                     isStrongerThanMonotonic(getOrdering(I));
            });
  return *Known;
}

static bool isAtBarrier(const Instruction &I, const Subtarget &ST) {
  return isa<FenceInst>(I) &&
         any_of(ArrayRef({I.getPrevNode(), I.getNextNode()}),
                [&](const Instruction *Near) {
                  return Near && hasPrefixFact("BlockBarrier", ST,
                                               getCalleeName(*Near));
                });
}

/// opt merges two fences of a target's own scope only if they are alike.
static bool mayAbsorb(const Instruction &I, const Instruction &Near) {
  llvm::SyncScope::ID Scope = *getAtomicSyncScopeID(&I);
  if (Scope == llvm::SyncScope::System ||
      Scope == llvm::SyncScope::SingleThread)
    return isAtLeastOrStrongerThan(getOrdering(I), getOrdering(Near));
  return getOrdering(I) == getOrdering(Near);
}

static bool absorbsFence(const Instruction &I) {
  const MDNode *Tags = I.getMetadata(LLVMContext::MD_mmra);
  return Tags &&
         any_of(ArrayRef({I.getPrevNode(), I.getNextNode()}),
                [&](const Instruction *Near) {
                  return isa_and_present<FenceInst>(Near) &&
                         Near->getMetadata(LLVMContext::MD_mmra) != Tags &&
                         getAtomicSyncScopeID(Near) ==
                             getAtomicSyncScopeID(&I) &&
                         mayAbsorb(I, *Near);
                });
}

/// One that is only read is constant, and the memory of a result is private.
static bool mayShareNoAlias(const Function &F) {
  return any_of(F.args(), [](const Argument &Each) {
    return Each.hasNoAliasAttr() && !Each.use_empty() &&
           !Each.onlyReadsMemory() && !Each.hasStructRetAttr();
  });
}

Danger Surroundings::findNoAlias(const Function &F) {
  if (mayShareNoAlias(F))
    return Danger::Seen;
  if (!AnyNoAlias)
    AnyNoAlias = any_of(M, mayShareNoAlias);
  return *AnyNoAlias && !F.use_empty() ? Danger::Possible : Danger::None;
}

static Danger seenIf(bool Holds) { return Holds ? Danger::Seen : Danger::None; }

static Danger possibleIf(bool Holds) {
  return Holds ? Danger::Possible : Danger::None;
}

Danger Surroundings::assess(const Instruction &I, Circumstance Which,
                            const Subtarget &ST) {
  const Function &F = *I.getFunction();
  auto GetOperands = [&] { return to_vector<8>(I.operand_values()); };
  auto AreSame = [&](ArrayRef<const Value *> Values, bool AndMatters) {
    Wave &Own = Lanes.get(F, ST);
    if (AndMatters && Own.getSpreadToLlc(Values, I.getParent()) == Spread::Same)
      return Danger::Seen;
    return Own.mayBecomeSame(Values, I.getParent()) ? Danger::Possible
                                                    : Danger::None;
  };
  if (!Loads)
    Loads.emplace(M, ST, Lanes);

  switch (Which) {
  case Circumstance::InLoop:
    return seenIf(isInLoop(I));
  case Circumstance::Unfenced:
    return seenIf(isUnfenced(F, ST));
  case Circumstance::NoAliasInReach:
    return findNoAlias(F);
  case Circumstance::LastRoundInFlight:
    return possibleIf(followsWriteOfLastRound(
        I, {StorageKind::Global, StorageKind::Buffer}, ST, Lanes));
  case Circumstance::LastRoundInShared:
    return possibleIf(
        followsWriteOfLastRound(I, {StorageKind::Shared}, ST, Lanes));
  case Circumstance::InCallee:
    return seenIf(!F.use_empty() && !isKernel(F, ST, &Lanes.Origins));
  case Circumstance::AtBarrier:
    return seenIf(isAtBarrier(I, ST));
  case Circumstance::AbsorbsFence:
    return seenIf(absorbsFence(I));
  case Circumstance::UniformOperands:
    return seenIf(Lanes.get(F, ST).getSpreadToLlc(
                      GetOperands(), I.getParent()) != Spread::Differs);
  case Circumstance::UniformAddress:
    return getAddress(I) ? AreSame(getAddress(I), !F.hasOptNone())
                         : Danger::None;
  case Circumstance::DecidesBranch:
    return I.use_empty() ? Danger::None
                         : AreSame(GetOperands(), decidesBranch(I));
  case Circumstance::UniformBranch: {
    const Instruction *Branch = I.getParent()->getTerminator();
    return Branch->getNumSuccessors() > 1 ? AreSame(Branch->getOperand(0), true)
                                          : Danger::Possible;
  }
  case Circumstance::UsedAfterFence:
    return Loads->usedAfterFence(I);
  case Circumstance::LoadPrecedes:
    return Loads->loadPrecedes(I);
  case Circumstance::UniformLoadFollows:
    return Loads->uniformLoadFollows(I);
  case Circumstance::UniformLoadPrecedes:
    return Loads->uniformLoadPrecedes(I, isAtBarrier(I, ST));
  default: // The instruction itself, or its function, shows the rest.
    return Danger::None;
  }
}

Observed Surroundings::observe(const Instruction &I, CircumstanceSet Wanted,
                               const Subtarget &ST) {
  Observed Found;
  for (const Word<Circumstance> &Each : words<Circumstance>()) {
    if (!Wanted.contains(Each.Value))
      continue;
    Danger Level = assess(I, Each.Value, ST);
    if (Level >= Danger::Possible)
      Found.Possible.insert(Each.Value);
    if (Level == Danger::Seen)
      Found.Seen.insert(Each.Value);
  }
  return Found;
}

} // namespace atomic_tblgen::detail
