//===- LoopRegion.cpp - The code that an update could replace -------------===//

#include "Analysis/LoopRegion.h"
#include "Compat.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"

using namespace llvm;

namespace atomic_tblgen::detail {

bool LoopRegion::holds(const Use &Used) const {
  const auto *Reader = cast<Instruction>(Used.getUser());
  if (const auto *Phi = dyn_cast<PHINode>(Reader))
    Reader = Phi->getIncomingBlock(Used)->getTerminator();
  return Instructions.contains(Reader);
}

bool isPure(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return !I.mayReadOrWriteMemory() && !(Call && Call->isConvergent()) &&
         isSafeToSpeculativelyExecute(&I);
}

/// Whether every round begins with \p Load, and one round's would do for all.
static bool isHarmless(const LoadInst &Load, const LoopRegion &Region) {
  const auto *Own = dyn_cast<AtomicCmpXchgInst>(Region.Main.I);
  if (Load.getParent() != Region.getHeader() ||
      Region.Instructions.contains(Region.Main.I))
    return false;
  if (&Load != Region.FirstGuess)
    return Load.isSimple() && !Region.Main.isReadBy(&Load);
  // The update takes the swap's ordering, which must then cover the load's.
  return !isStrongerThanMonotonic(Load.getOrdering()) ||
         (Own && Own->getSyncScopeID() == Load.getSyncScopeID() &&
          isAtLeastOrStrongerThan(Own->getSuccessOrdering(),
                                  Load.getOrdering()));
}

/// Adds \p First and the rest of its block. Fails if that has an effect.
static bool addInstructions(const Instruction &First, LoopRegion &Region) {
  constexpr size_t MaxInstructions = 96;
  for (const Instruction *I = &First; I; I = I->getNextNode()) {
    if (I->isDebugOrPseudoInst())
      continue;
    const auto *Load = dyn_cast<LoadInst>(I);
    bool IsSwap =
        I == Region.Main.I || (Region.Peeled && I == Region.Peeled->I);
    if (Region.Instructions.size() == MaxInstructions ||
        !(IsSwap || isa<PHINode>(I) || compat::isBranch(*I) ||
          (Load ? isHarmless(*Load, Region) : isPure(*I))))
      return false;
    Region.Instructions.insert(I);
  }
  return true;
}

static BlockList listExits(const LoopRegion &Region) {
  BlockList Exits;
  for (const Instruction *I : Region.Instructions)
    if (I->isTerminator())
      for (const BasicBlock *Next : successors(I))
        if (!is_contained(Region.Blocks, Next) && !is_contained(Exits, Next))
          Exits.push_back(Next);
  return Exits;
}

/// Fails unless a phi at one exit could pass on all of them.
static bool findEscaping(LoopRegion &Region) {
  Region.Escaping.clear();
  for (const Instruction *I : Region.Instructions)
    if (!all_of(I->uses(), [&](const Use &Each) { return Region.holds(Each); }))
      Region.Escaping.push_back(I);
  return Region.Escaping.empty() || listExits(Region).size() == 1;
}

/// The exits that only pass on what \p Region leaves.
static BlockList listForwarders(const LoopRegion &Region) {
  BlockList Exits = listExits(Region);
  erase_if(Exits, [&](const BasicBlock *Exit) {
    return Exit == Region.Entry || !Exit->getSingleSuccessor() ||
           any_of(predecessors(Exit), [&](const BasicBlock *From) {
             return !is_contained(Region.Blocks, From);
           });
  });
  return Exits;
}

static bool addBlocks(const BlockList &Blocks, LoopRegion &Region) {
  append_range(Region.Blocks, Blocks);
  return all_of(Blocks, [&](const BasicBlock *Block) {
    return addInstructions(Block->front(), Region);
  });
}

/// Null unless one edge enters \p Loop, be that from code that never runs.
static const BasicBlock *findEntry(const BlockList &Loop) {
  const BasicBlock *Entry = nullptr;
  for (const BasicBlock *Block : Loop)
    for (const BasicBlock *From : predecessors(Block))
      if (!is_contained(Loop, From) &&
          (Block != Loop.front() || std::exchange(Entry, From)))
        return nullptr;
  return Entry && (compat::isBranch(*Entry->getTerminator()) ||
                   isa<SwitchInst>(Entry->getTerminator()))
             ? Entry
             : nullptr;
}

/// The value whose bits \p V has, or the result of a cmpxchg that holds them.
static const Value *findWhole(const Value *V) {
  V = stripBitCasts(V);
  const auto *Part = dyn_cast<ExtractValueInst>(V);
  return Part ? Part->getAggregateOperand() : V;
}

std::optional<LoopRegion> findRegion(const Swap &Main, const BlockList &Loop) {
  LoopRegion Region(Main);
  Region.Blocks = Loop;
  Region.Entry = findEntry(Loop);
  const auto *Expected = dyn_cast<Instruction>(findWhole(Main.Expected));
  if (!Region.Entry || !Main.New->getType()->isIntegerTy() || !Expected ||
      Expected->getParent() != Region.getHeader())
    return std::nullopt;
  if (const auto *Phi = dyn_cast<PHINode>(Expected))
    Region.FirstGuess = Phi->getIncomingValueForBlock(Region.Entry);
  else if (Main.isReadBy(Expected))
    Region.FirstGuess = Expected;
  else
    return std::nullopt;

  for (const BasicBlock *Block : Loop)
    if (!addInstructions(Block->front(), Region))
      return std::nullopt;
  if (Region.Instructions.contains(dyn_cast<Instruction>(Main.Address)))
    return std::nullopt;
  // The optimizer sinks into an exit what only that one needs.
  if (!findEscaping(Region) &&
      !(addBlocks(listForwarders(Region), Region) && findEscaping(Region)))
    return std::nullopt;
  return Region;
}

static std::optional<Swap> findPeeledTry(const LoopRegion &Region,
                                         Reader &From) {
  const Value *Found = findWhole(Region.FirstGuess);
  const auto *I = dyn_cast<Instruction>(Found);
  const auto *Call = dyn_cast<CallBase>(Found);
  if (!I || !I->isSameOperationAs(Region.Main.I) ||
      (Call && Call->getCalledOperand() !=
                   cast<CallBase>(Region.Main.I)->getCalledOperand()) ||
      (I->getParent() != Region.Entry &&
       I->getParent() != Region.Entry->getSinglePredecessor()))
    return std::nullopt;
  std::optional<Swap> First = readSwap(*I, From);
  return First && First->Address == Region.Main.Address ? First : std::nullopt;
}

std::optional<LoopRegion> addPeeledTry(LoopRegion Region, Reader &From) {
  Region.Peeled = findPeeledTry(Region, From);
  if (!Region.Peeled || any_of(Region.Instructions, IsaPred<LoadInst>))
    return std::nullopt;
  BlockList Added = listForwarders(Region);
  const BasicBlock *First = Region.Peeled->I->getParent();
  if (Region.Entry != First)
    Added.push_back(Region.Entry);
  if (is_contained(Added, First) || is_contained(Region.Blocks, First))
    return std::nullopt;
  Region.Entry = First;
  Region.FirstGuess = Region.Peeled->Expected;
  if (!addInstructions(*Region.Peeled->I, Region) ||
      !addBlocks(Added, Region) || !findEscaping(Region))
    return std::nullopt;
  return Region;
}

} // namespace atomic_tblgen::detail
