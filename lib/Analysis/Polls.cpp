//===- Polls.cpp - Lanes that wait for a lane of their own wave -----------===//

#include "Analysis/Polls.h"
#include "Analysis/AtomicFacts.h"
#include "Analysis/Locks.h"
#include "Compat.h"
#include "Input/ModuleReader.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace atomic_tblgen::detail {

constexpr unsigned NarrowestWave = 32;
constexpr unsigned FollowedThreads = 8 * NarrowestWave;

using Assumption = function_ref<Constant *(const Instruction &)>;

/// The value of \p V, if those that \p Assume gives decide it.
static Constant *fold(const Value *V, Assumption Assume, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 5;
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || Depth == MaxDepth)
    return const_cast<Constant *>(dyn_cast<Constant>(V));
  if (Constant *Known = Assume(*I))
    return Known;
  if (!I->isCast() && !I->isBinaryOp() && !isa<ICmpInst, SelectInst>(I))
    return nullptr;
  SmallVector<Constant *, 3> Operands;
  for (const Value *Each : I->operand_values())
    if (!Operands.emplace_back(fold(Each, Assume, Depth + 1)))
      return nullptr;
  return ConstantFoldInstOperands(const_cast<Instruction *>(I), Operands,
                                  I->getDataLayout());
}

/// Null unless \p Assume decides where \p Block leads.
static const BasicBlock *findSuccessor(const BasicBlock &Block,
                                       Assumption Assume) {
  const Instruction *Branch = Block.getTerminator();
  const auto *Switch = dyn_cast<SwitchInst>(Branch);
  const Value *Test =
      Switch ? Switch->getCondition() : compat::getBranchCondition(*Branch);
  const auto *Outcome =
      Test ? dyn_cast_if_present<ConstantInt>(fold(Test, Assume)) : nullptr;
  if (!Outcome)
    return nullptr;
  return Switch ? Switch->findCaseValue(Outcome)->getCaseSuccessor()
                : Branch->getSuccessor(Outcome->isZero());
}

/// Whether \p I is an access that leaves memory as it is.
static bool onlyReads(const Instruction &I) {
  if (const auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I))
    return Swap->getCompareOperand() == Swap->getNewValOperand();
  const auto *Update = dyn_cast<AtomicRMWInst>(&I);
  return isa<LoadInst>(I) ||
         (Update && match(Update->getValOperand(), m_Zero()) &&
          is_contained({AtomicRMWInst::Add, AtomicRMWInst::Or},
                       Update->getOperation()));
}

/// The read that \p Block compares with something, to choose its successor.
/// \p With is set to that something.
static const Instruction *findTested(const BasicBlock &Block,
                                     const Value *&With) {
  const auto *Test = dyn_cast_if_present<ICmpInst>(
      compat::getBranchCondition(*Block.getTerminator()));
  for (unsigned Side = 0; Test && Side < 2; ++Side) {
    const Value *Read = Test->getOperand(Side);
    match(Read, m_And(m_Value(Read), m_Constant()));
    match(Read, m_ExtractValue<0>(m_Value(Read)));
    if (const auto *I = dyn_cast<Instruction>(Read); I && onlyReads(*I)) {
      With = Test->getOperand(1 - Side);
      return I;
    }
  }
  return nullptr;
}

/// False if \p Write stores a constant that keeps \p Spin going.
static bool mayRaise(const Instruction &Write, const Instruction &Poll,
                     const BasicBlock &Exit, const Loop &Spin) {
  const auto *Update = dyn_cast<AtomicRMWInst>(&Write);
  if (!isa<StoreInst>(Write) &&
      !(Update && Update->getOperation() == AtomicRMWInst::Xchg))
    return true;
  auto *Stored =
      dyn_cast<Constant>(getOperands(const_cast<Instruction &>(Write)).Val);
  const BasicBlock *Next = findSuccessor(Exit, [&](const Instruction &I) {
    bool IsFound =
        &I == &Poll || match(&I, m_ExtractValue<0>(m_Specific(&Poll)));
    return IsFound && Stored && Stored->getType() == I.getType() ? Stored
                                                                 : nullptr;
  });
  return !Next || !Spin.contains(Next);
}

void PollFinder::enter(const Function &F) {
  if (std::exchange(Entered, &F) == &F)
    return;
  Writes.shrink_and_clear();
  Decided.clear();
  Joins.recalculate(const_cast<Function &>(F));
  for (const Instruction &I : instructions(F))
    if (getAddress(I) && !onlyReads(I))
      Writes[getPlace(I)].push_back(&I);
}

ArrayRef<const BasicBlock *> PollFinder::decide(const BasicBlock &Block) {
  auto [Known, IsNew] = Decided.try_emplace(&Block);
  for (unsigned Thread = 0; IsNew && Thread < FollowedThreads; ++Thread) {
    const BasicBlock *Next =
        findSuccessor(Block, [&](const Instruction &I) -> Constant * {
          return I.getType()->isIntegerTy() &&
                         hasPrefixFact("ThreadNumber", ST, getCalleeName(I))
                     ? ConstantInt::get(I.getType(), Thread)
                     : nullptr;
        });
    if (!Next) {
      Known->second.clear();
      break;
    }
    Known->second.push_back(Next);
  }
  return Known->second;
}

/// Where all threads go from \p Block, whose branch their numbers do not
/// decide. They come to \p Common if they can do so together.
const BasicBlock *PollFinder::passUnknown(const BasicBlock &Block,
                                          const Instruction &Poll,
                                          const BasicBlock &Common) {
  Wave &Own = Lanes.get(*Entered, ST);
  const Value *Test = compat::getBranchCondition(*Block.getTerminator());
  const Value *With = nullptr;
  const Instruction *Read = findTested(Block, With);
  const BasicBlock *Goal = nullptr;
  SmallVector<const Argument *, 1> Given;
  // The optimizer may have put a first poll before the loop.
  if (Read && Read != &Poll && getPlace(*Read) == getPlace(Poll))
    Goal = Poll.getParent();
  else if (Test && Own.getSpread(Test, &Block, Given) == Spread::Same)
    Goal = &Common;
  if (Goal)
    for (const BasicBlock *Next : successors(&Block))
      if (Own.getDominators().dominates(BasicBlockEdge(&Block, Next), Goal))
        return Next;
  return Joins.getNode(&Block)->getIDom()->getBlock();
}

/// Blocks that each thread is sure to run, in their order, if it gets to
/// \p Common.
std::vector<PollFinder::Path> PollFinder::listPaths(const Instruction &Poll,
                                                    const BasicBlock &Common) {
  constexpr size_t MaxBlocks = 48;
  SmallDenseMap<const BasicBlock *, const BasicBlock *, 8> Passed;
  std::vector<Path> Paths(FollowedThreads);
  for (auto [Thread, Blocks] : enumerate(Paths)) {
    const BasicBlock *Block = &Entered->getEntryBlock();
    while (Block && Blocks.size() < MaxBlocks && !is_contained(Blocks, Block)) {
      Blocks.push_back(Block);
      if (ArrayRef<const BasicBlock *> Next = decide(*Block); !Next.empty()) {
        Block = Next[Thread];
        continue;
      }
      auto [Known, IsNew] = Passed.try_emplace(Block);
      if (IsNew)
        Known->second = passUnknown(*Block, Poll, Common);
      Block = Known->second;
    }
  }
  return Paths;
}

/// Whether the thread on \p Polling may begin to poll before the one on
/// \p Raising has run \p Raise.
static bool mayPollFirst(ArrayRef<const BasicBlock *> Polling,
                         const BasicBlock *Header,
                         ArrayRef<const BasicBlock *> Raising,
                         const BasicBlock *Raise) {
  const auto *Start = find(Polling, Header);
  return Start != Polling.end() &&
         std::find_first_of(Polling.begin(), Start + 1, find(Raising, Raise),
                            Raising.end()) == Start + 1;
}

bool PollFinder::waitsForOwnWave(const Instruction &I) {
  constexpr size_t MaxWrites = 4;
  const Function &F = *I.getFunction();
  if (!onlyReads(I) || !decidesBranch(I))
    return false;
  Wave &Own = Lanes.get(F, ST);
  const Loop *Spin = Own.getLoops().getLoopFor(I.getParent());
  if (!Spin || !Spin->hasLoopInvariantOperands(&I) ||
      Own.getExits(*Spin).size() != 1 || !Own.isLaunchedWithSeveral())
    return false;
  const BasicBlock &Exit = *Own.getExits(*Spin).front();
  const BasicBlock *Header = Spin->getHeader();
  const Value *Awaited = nullptr;
  SmallVector<const Argument *, 1> Given;
  // A value that is computed may be one that other blocks reach.
  if (findTested(Exit, Awaited) != &I || !isa<Constant, Argument>(Awaited) ||
      Own.getSpread(getAddress(I), Header, Given) != Spread::Same)
    return false;

  enter(F);
  auto Found = Writes.find(getPlace(I));
  if (Found == Writes.end() || Found->second.size() > MaxWrites)
    return false;
  Path Raises;
  const BasicBlock *Common = Header;
  for (const Instruction *Write : Found->second) {
    const BasicBlock *Block = Write->getParent();
    if (Spin->contains(Block) ||
        !Own.getDominators().isReachableFromEntry(Block))
      return false;
    if (!mayRaise(*Write, I, Exit, *Spin))
      continue;
    Raises.push_back(Block);
    Common = Own.getDominators().findNearestCommonDominator(Common, Block);
  }

  std::vector<Path> Paths = listPaths(I, *Common);
  if (Raises.empty())
    return false;
  return all_of(Raises, [&](const BasicBlock *Raise) {
    bool IsRun = false;
    for (unsigned Thread = 0; Thread < FollowedThreads; ++Thread) {
      const Path &Raising = Paths[Thread];
      if (!is_contained(Raising, Raise))
        continue;
      IsRun = true;
      // One that polls too waits for some other block, or for the host.
      if (is_contained(Raising, Header) ||
          none_of(ArrayRef(Paths).slice(alignDown(Thread, NarrowestWave),
                                        NarrowestWave),
                  [&](const Path &Polling) {
                    return mayPollFirst(Polling, Header, Raising, Raise);
                  }))
        return false;
    }
    return IsRun;
  });
}

} // namespace atomic_tblgen::detail
