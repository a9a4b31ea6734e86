//===- SpinLocks.cpp - Locks that lanes in step deadlock on ---------------===//

#include "Analysis/SpinLocks.h"
#include "Analysis/AtomicFacts.h"
#include "Analysis/Locks.h"
#include "Compat.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace atomic_tblgen::detail {

/// Whether \p Exit is left only once \p Serving reads this lane's own ticket.
static bool awaitsTicket(const BasicBlock &Exit, const Loop &Spin,
                         const LoadInst &Serving) {
  const Instruction *Branch = Exit.getTerminator();
  const auto *Compare =
      dyn_cast_if_present<ICmpInst>(compat::getBranchCondition(*Branch));
  if (!Compare || !Compare->isEquality() ||
      !is_contained(Compare->operands(), &Serving))
    return false;
  const auto *Ticket = dyn_cast<AtomicRMWInst>(
      Compare->getOperand(Compare->getOperand(0) == &Serving));
  return Ticket && Ticket->getOperation() == AtomicRMWInst::Add &&
         match(Ticket->getValOperand(), m_One()) && !Spin.contains(Ticket) &&
         Spin.contains(
             Branch->getSuccessor(Compare->getPredicate() == CmpInst::ICMP_EQ));
}

/// Whether a lane can leave \p Spin only by taking the lock with \p I.
static bool spinsUntilTaken(const Loop &Spin, const Instruction &I, Wave &Own) {
  // A retry loop tries again with what it read.
  if (!Spin.hasLoopInvariantOperands(&I))
    return false;
  ArrayRef<BasicBlock *> Exits = Own.getExits(Spin);
  return !Exits.empty() && all_of(Exits, [&](const BasicBlock *Exit) {
    if (const auto *Serving = dyn_cast<LoadInst>(&I))
      return awaitsTicket(*Exit, Spin, *Serving);
    const Instruction *Attempt = nullptr;
    const BasicBlock *Next = getSuccessorWhenHeld(*Exit, Attempt);
    return Next && Attempt == &I && Spin.contains(Next);
  });
}

/// Those in \p Block that are to the place of \p Attempt.
ArrayRef<const Instruction *>
SpinLockFinder::listWrites(const BasicBlock &Block,
                           const Instruction &Attempt) {
  if (Listed.insert(&Block).second)
    for (const Instruction &I : Block)
      if (getAddress(I) && !isa<LoadInst>(I))
        Writes[{&Block, getPlace(I)}].push_back(&I);
  auto Found = Writes.find({&Block, getPlace(Attempt)});
  if (Found == Writes.end())
    return {};
  return Found->second;
}

/// Without a release, some other wave may be the one that opens the lock.
bool SpinLockFinder::isReleasedOnlyAfter(const Loop &Spin,
                                         const Instruction &Attempt) {
  auto Releases = [&](const BasicBlock *Block) {
    return any_of(listWrites(*Block, Attempt),
                  [&](const Instruction *I) { return releases(*I, Attempt); });
  };
  if (any_of(Spin.blocks(), Releases))
    return false;
  constexpr size_t MaxBlocks = 1024;
  SmallSetVector<const BasicBlock *, 16> Later(Spin.block_begin(),
                                               Spin.block_end());
  for (size_t Step = 0; Step < std::min(Later.size(), MaxBlocks); ++Step) {
    const BasicBlock *Block = Later[Step];
    if (Releases(Block))
      return true;
    Later.insert(succ_begin(Block), succ_end(Block));
  }
  return false;
}

bool SpinLockFinder::isReachedTogether(const BasicBlock *Block) {
  const Function &F = *Block->getParent();
  DenseSet<const BasicBlock *> &Together = ReachedTogether[&F];
  if (!Together.empty())
    return Together.contains(Block);

  PostDominatorTree Joins(const_cast<Function &>(F));
  SmallVector<const BasicBlock *, 16> Pending;
  auto Reach = [&](const BasicBlock *Next) {
    if (Next && Together.insert(Next).second)
      Pending.push_back(Next);
  };
  Reach(&F.getEntryBlock());
  while (!Pending.empty()) {
    const BasicBlock *From = Pending.pop_back_val();
    // Lanes that part meet again there.
    Reach(Joins.getNode(From)->getIDom()->getBlock());
    // The optimizer may have put a first attempt before the loop.
    const Instruction *Attempt = nullptr;
    Reach(getSuccessorWhenHeld(*From, Attempt));
    const Instruction &Branch = *From->getTerminator();
    for (unsigned Index = 0; Index < Branch.getNumSuccessors(); ++Index)
      if (Lanes.get(F, ST).admitsSeveral(Branch, Index))
        Reach(Branch.getSuccessor(Index));
  }
  return Together.contains(Block);
}

/// Whether several lanes can come from a kernel to \p At with the same values.
bool SpinLockFinder::isSharedBySeveral(ArrayRef<const Value *> Values,
                                       const BasicBlock *At,
                                       unsigned &CallsLeft) {
  const Function &F = *At->getParent();
  Wave &Own = Lanes.get(F, ST);
  SmallVector<const Argument *, 4> Given;
  if (Own.getSpread(Values, At, Given) != Spread::Same ||
      !isReachedTogether(At))
    return false;
  if (isKernel(F, ST, &Lanes.Origins))
    return Own.isLaunchedWithSeveral();
  for (const User *Each : F.users()) {
    const auto *Call = dyn_cast<CallBase>(Each);
    if (!Call || Call->getCalledFunction() != &F)
      continue;
    if (CallsLeft == 0)
      return false;
    --CallsLeft;
    SmallVector<const Value *, 4> Passed;
    for (const Argument *Arg : Given)
      Passed.push_back(Call->getArgOperand(Arg->getArgNo()));
    if (isSharedBySeveral(Passed, Call->getParent(), CallsLeft))
      return true;
  }
  return false;
}

bool SpinLockFinder::isContendedLock(const Instruction &I) {
  if (I.use_empty() || hasSingleElement(*I.getFunction()) ||
      (!getMark(&I) && !isa<LoadInst>(I)))
    return false;
  Wave &Own = Lanes.get(*I.getFunction(), ST);
  const Loop *Spin = Own.getLoops().getLoopFor(I.getParent());
  unsigned CallsLeft = 64;
  return Spin && spinsUntilTaken(*Spin, I, Own) &&
         isReleasedOnlyAfter(*Spin, I) &&
         isSharedBySeveral(getAddress(I), Spin->getHeader(), CallsLeft);
}

} // namespace atomic_tblgen::detail
