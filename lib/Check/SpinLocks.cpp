//===- SpinLocks.cpp - Locks that lanes in step deadlock on ---------------===//

#include "Check/SpinLocks.h"
#include "IR/Origin.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace atomic_tblgen::detail {

static const Value *getAddress(const Instruction &I) {
  if (const auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I))
    return Swap->getPointerOperand();
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return Update->getPointerOperand();
  return getLoadStorePointerOperand(&I);
}

/// What \p I leaves in a lock that it takes. Null if it can take none.
static const Value *getMark(const Value *I) {
  if (const auto *Swap = dyn_cast<AtomicCmpXchgInst>(I))
    return Swap->getCompareOperand() != Swap->getNewValOperand()
               ? Swap->getNewValOperand()
               : nullptr;
  const auto *Update = dyn_cast<AtomicRMWInst>(I);
  if (!Update || !isa<ConstantInt>(Update->getValOperand()))
    return nullptr;
  return Update->getOperation() == AtomicRMWInst::Xchg ||
                 (Update->getOperation() == AtomicRMWInst::Or &&
                  !match(Update->getValOperand(), m_Zero()))
             ? Update->getValOperand()
             : nullptr;
}

/// The value of \p V in a lane that finds another lane's mark in the lock, if
/// that decides it. \p Attempt is set to the atomic that tried.
static Constant *foldWhenHeld(const Value *V, const Instruction *&Attempt,
                              unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 6;
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || Depth == MaxDepth)
    return const_cast<Constant *>(dyn_cast<Constant>(V));

  const auto *Compare = dyn_cast<ICmpInst>(I);
  const Value *Pair = nullptr;
  if (match(I, m_ExtractValue<1>(m_Value(Pair))) && getMark(Pair)) {
    Attempt = cast<Instruction>(Pair);
    return ConstantInt::getFalse(I->getContext());
  }
  if (Compare && Compare->isEquality() &&
      match(I->getOperand(0), m_ExtractValue<0>(m_Value(Pair))) &&
      getMark(Pair)) {
    Attempt = cast<Instruction>(Pair);
    if (I->getOperand(1) == cast<AtomicCmpXchgInst>(Pair)->getCompareOperand())
      return ConstantInt::getBool(I->getContext(),
                                  Compare->getPredicate() == CmpInst::ICMP_NE);
  }
  const Value *Old = I;
  match(I, m_ExtractValue<0>(m_Value(Old)));
  if (const Value *Mark = getMark(Old)) {
    Attempt = cast<Instruction>(Old);
    return const_cast<Constant *>(dyn_cast<Constant>(Mark));
  }

  if (!Compare && !I->isCast() && !I->isBinaryOp())
    return nullptr;
  SmallVector<Constant *, 2> Operands;
  for (const Value *Each : I->operand_values())
    if (!Operands.emplace_back(foldWhenHeld(Each, Attempt, Depth + 1)))
      return nullptr;
  return ConstantFoldInstOperands(const_cast<Instruction *>(I), Operands,
                                  I->getModule()->getDataLayout());
}

/// Where \p Block sends a lane that finds a lock held, if it tests one.
static const BasicBlock *getSuccessorWhenHeld(const BasicBlock &Block,
                                              const Instruction *&Attempt) {
  const auto *Branch = dyn_cast<BranchInst>(Block.getTerminator());
  if (!Branch || Branch->isUnconditional())
    return nullptr;
  const auto *Outcome = dyn_cast_if_present<ConstantInt>(
      foldWhenHeld(Branch->getCondition(), Attempt));
  return Outcome && Attempt ? Branch->getSuccessor(Outcome->isZero()) : nullptr;
}

/// Whether \p Exit is left only once \p Serving reads this lane's own ticket.
static bool awaitsTicket(const BasicBlock &Exit, const Loop &Spin,
                         const LoadInst &Serving) {
  const auto *Branch = dyn_cast<BranchInst>(Exit.getTerminator());
  const auto *Compare = Branch && Branch->isConditional()
                            ? dyn_cast<ICmpInst>(Branch->getCondition())
                            : nullptr;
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
static bool spinsUntilTaken(const Loop &Spin, const Instruction &I) {
  // A retry loop tries again with what it read.
  if (!Spin.hasLoopInvariantOperands(&I))
    return false;
  SmallVector<BasicBlock *, 2> Exits;
  Spin.getExitingBlocks(Exits);
  return !Exits.empty() && all_of(Exits, [&](const BasicBlock *Exit) {
    if (const auto *Serving = dyn_cast<LoadInst>(&I))
      return awaitsTicket(*Exit, Spin, *Serving);
    const Instruction *Attempt = nullptr;
    const BasicBlock *Next = getSuccessorWhenHeld(*Exit, Attempt);
    return Next && Attempt == &I && Spin.contains(Next);
  });
}

static bool releases(const Instruction &I, const Instruction &Attempt) {
  const Value *Address = isa<LoadInst>(I) ? nullptr : getAddress(I);
  if (!Address || (getMark(&I) && getMark(&I) == getMark(&Attempt)))
    return false;
  auto Split = [&](const Value *Pointer) {
    int64_t Offset = 0;
    const Value *Base = GetPointerBaseWithConstantOffset(
        Pointer, Offset, I.getModule()->getDataLayout());
    return std::pair(Base, Offset);
  };
  return Split(Address) == Split(getAddress(Attempt));
}

/// Without a release, some other wave may be the one that opens the lock.
static bool isReleasedOnlyAfter(const Loop &Spin, const Instruction &Attempt) {
  auto Releases = [&](const BasicBlock *Block) {
    return any_of(*Block,
                  [&](const Instruction &I) { return releases(I, Attempt); });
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

SpinLockFinder::KnownFunction &SpinLockFinder::get(const Function &F) {
  return Functions.try_emplace(&F, F, Arch).first->second;
}

bool SpinLockFinder::isReachedTogether(const BasicBlock *Block) {
  const Function &F = *Block->getParent();
  KnownFunction &Known = get(F);
  if (!Known.Together.empty())
    return Known.Together.contains(Block);

  PostDominatorTree Joins(const_cast<Function &>(F));
  SmallVector<const BasicBlock *, 16> Pending;
  auto Reach = [&](const BasicBlock *Next) {
    if (Next && Known.Together.insert(Next).second)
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
      if (Known.Lanes.admitsSeveral(Branch, Index))
        Reach(Branch.getSuccessor(Index));
  }
  return Known.Together.contains(Block);
}

/// Whether several lanes can come from a kernel to \p At with the same values.
bool SpinLockFinder::isSharedBySeveral(ArrayRef<const Value *> Values,
                                       const BasicBlock *At,
                                       unsigned &CallsLeft) {
  const Function &F = *At->getParent();
  Wave &Lanes = get(F).Lanes;
  SmallVector<const Argument *, 4> Given;
  if (!all_of(Values,
              [&](const Value *V) { return Lanes.isUniform(V, At, Given); }) ||
      !isReachedTogether(At))
    return false;
  if (isKernel(F, Arch))
    return Lanes.isLaunchedWithSeveral();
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
  if (I.use_empty() || I.getFunction()->size() == 1 ||
      (!getMark(&I) && !isa<LoadInst>(I)))
    return false;
  const Loop *Spin =
      get(*I.getFunction()).Lanes.getLoops().getLoopFor(I.getParent());
  unsigned CallsLeft = 64;
  return Spin && spinsUntilTaken(*Spin, I) && isReleasedOnlyAfter(*Spin, I) &&
         isSharedBySeveral(getAddress(I), Spin->getHeader(), CallsLeft);
}

} // namespace atomic_tblgen::detail
