//===- Locks.cpp - The atomics that take and release locks ----------------===//

#include "Analysis/Locks.h"
#include "Analysis/AtomicFacts.h"
#include "Analysis/Fences.h"
#include "Compat.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace atomic_tblgen::detail {

const Value *getMark(const Value *I) {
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

const BasicBlock *getSuccessorWhenHeld(const BasicBlock &Block,
                                       const Instruction *&Attempt) {
  const Instruction *Branch = Block.getTerminator();
  const Value *Test = compat::getBranchCondition(*Branch);
  if (!Test)
    return nullptr;
  const auto *Outcome =
      dyn_cast_if_present<ConstantInt>(foldWhenHeld(Test, Attempt));
  return Outcome && Attempt ? Branch->getSuccessor(Outcome->isZero()) : nullptr;
}

std::pair<const Value *, int64_t> getPlace(const Instruction &I) {
  int64_t Offset = 0;
  const Value *Base = GetPointerBaseWithConstantOffset(
      getAddress(I), Offset, I.getModule()->getDataLayout());
  return {Base, Offset};
}

bool releases(const Instruction &I, const Instruction &Attempt) {
  return getAddress(I) && !isa<LoadInst>(I) &&
         !(getMark(&I) && getMark(&I) == getMark(&Attempt)) &&
         getPlace(I) == getPlace(Attempt);
}

/// What an exchange or a compare-swap writes. Null for anything else.
static const Value *getExchanged(const Instruction &I) {
  const auto *Update = dyn_cast<AtomicRMWInst>(&I);
  return isa<AtomicCmpXchgInst>(I) ||
                 (Update && Update->getOperation() == AtomicRMWInst::Xchg)
             ? I.getOperand(I.getNumOperands() - 1)
             : nullptr;
}

/// Whether \p I does nothing but put a value in place, as an unlock does.
static bool overwrites(const Instruction &I) {
  const auto *Update = dyn_cast<AtomicRMWInst>(&I);
  return isa<StoreInst>(I) ||
         (I.use_empty() &&
          (getExchanged(I) ||
           (Update && Update->getOperation() == AtomicRMWInst::And)));
}

/// Whether \p I could be one try for a lock. A retry loop's compare-swap is
/// not: it expects what it has just read.
static bool mayTry(const Instruction &I) {
  if (const auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I))
    return isa<Constant>(Swap->getCompareOperand());
  const auto *Update = dyn_cast<AtomicRMWInst>(&I);
  return Update &&
         (getExchanged(I) || Update->getOperation() == AtomicRMWInst::Or);
}

/// Whether \p I is a compare-swap that sets bits, as one that takes a lock in a
/// word with other flags does.
static bool setsBits(const Instruction &I) {
  return isa<AtomicCmpXchgInst>(I) &&
         match(getExchanged(I), m_Or(m_Value(), m_ConstantInt()));
}

/// Whether a loop repeats the very same \p I, to see whether memory has
/// changed.
bool LockFinder::polls(const Instruction &I) {
  const auto *Update = dyn_cast<AtomicRMWInst>(&I);
  bool OnlyReads = !Update || match(Update->getValOperand(), m_Zero());
  const Loop *Spin =
      Lanes.get(*I.getFunction(), ST).getLoops().getLoopFor(I.getParent());
  return (OnlyReads || mayTry(I)) && Spin && Spin->hasLoopInvariantOperands(&I);
}

const LockFinder::Survey &LockFinder::getSurvey() {
  if (Known)
    return *Known;
  Known.emplace();
  DenseSet<const Value *> Overwritten;
  std::vector<const Instruction *> Deciding;
  for (const Function &F : M)
    for (const Instruction &I : instructions(F)) {
      if (!I.isAtomic() || !getAddress(I))
        continue;
      if (overwrites(I))
        Overwritten.insert(getUnderlyingObject(getAddress(I)));
      else if (decidesBranch(I))
        Deciding.push_back(&I);
    }

  for (const Instruction *I : Deciding) {
    const Value *Object = getUnderlyingObject(getAddress(*I));
    bool Spins = polls(*I);
    bool IsOpened = Overwritten.contains(Object);
    // A caller may be the one that tries again, or that releases.
    bool Tries =
        Spins || (mayTry(*I) && (IsOpened || !isKernel(*I->getFunction(), ST,
                                                       &Lanes.Origins)));
    if (!Tries && !setsBits(*I))
      continue;
    Known->Takers.insert(I);
    Known->Taken.insert(getPlace(*I));
    Known->TakenObjects.insert(Object);

    const Instruction *Attempt = nullptr;
    const BasicBlock *Own = I->getParent();
    const BasicBlock *Refused = getSuccessorWhenHeld(*Own, Attempt);
    if (!Tries || !Refused || Attempt != I || (!Spins && !IsOpened))
      continue;
    const Instruction *Branch = Own->getTerminator();
    Known->Holds[I] = Branch->getSuccessor(Branch->getSuccessor(0) == Refused);
    Known->Held.try_emplace({I->getFunction(), getPlace(*I)}, I);
  }
  return *Known;
}

AtomicOrdering LockFinder::findOrdering(const Instruction &I) {
  // Without optimization, or in a helper that is not inlined yet, no lock
  // shows.
  const Function &F = *I.getFunction();
  bool IsKernel = isKernel(F, ST, &Lanes.Origins);
  const Value *Exchanged = getExchanged(I);
  if (Exchanged && (F.hasOptNone() || (!IsKernel && hasSingleElement(F))))
    return AtomicOrdering::AcquireRelease;

  const Survey &Locks = getSurvey();
  if (Locks.Takers.contains(&I))
    return AtomicOrdering::Acquire;
  bool Releases =
      Locks.Taken.contains(getPlace(I)) ||
      (overwrites(I) &&
       (Locks.TakenObjects.contains(getUnderlyingObject(getAddress(I))) ||
        (isa_and_present<Constant>(Exchanged) &&
         (!IsKernel || !Locks.Takers.empty()))));
  return Releases ? AtomicOrdering::Release : AtomicOrdering::Monotonic;
}

/// Whether \p I is a fence that gives \p Needed to all who may take \p Lock.
static bool ordersLock(const Instruction &I, AtomicOrdering Needed,
                       const Instruction &Lock, const Subtarget &ST,
                       Waves &Lanes) {
  std::optional<FenceFacts> Fence = readFence(I, ST, Lanes.Assembly);
  if (!Fence || !isAtLeastOrStrongerThan(Fence->Ordering, Needed))
    return false;
  Origin From =
      findOrigin(getAddress(Lock), ST, Finished::Module, &Lanes.Origins);
  // Front ends write system scope where the source says device, or nothing. And
  // a lock that may be in shared memory may be one block's own.
  ScopeKind Takers = std::min(getScope(Lock, ST), ScopeKind::Device);
  if (From.getOnly() != StorageKind::Global)
    Takers = std::min(Takers, ScopeKind::Block);
  return Fence->Scope >= Takers && !(Fence->Orders & From.Possible).empty();
}

/// Whether some path from \p Start meets an ordinary access before it meets a
/// fence, or the other end of \p Lock's section. It goes forward for an
/// acquire.
static bool meetsAccessFirst(const Instruction *Start, AtomicOrdering Needed,
                             const Instruction &Lock, const Subtarget &ST,
                             Waves &Lanes) {
  constexpr size_t MaxSteps = 256;
  bool Forward = Needed == AtomicOrdering::Acquire;
  SmallSetVector<const Instruction *, 32> Seen;
  Seen.insert(Start);
  for (size_t Step = 0; Step < std::min(Seen.size(), MaxSteps); ++Step) {
    const Instruction &I = *Seen[Step];
    const Value *Address = getAddress(I);
    bool Ends = Address && getPlace(I) == getPlace(Lock) && (Forward || Step);
    if (Ends || mayHideFence(I, ST, Lanes.Assembly) ||
        ordersLock(I, Needed, Lock, ST, Lanes))
      continue;
    if (Address && !I.isAtomic() &&
        findOrigin(Address, ST, Finished::Module, &Lanes.Origins).getOnly() !=
            StorageKind::Private)
      return true;
    if (const Instruction *Next = Forward ? I.getNextNode() : I.getPrevNode())
      Seen.insert(Next);
    else if (Forward)
      for (const BasicBlock *Block : successors(&I))
        Seen.insert(&Block->front());
    else
      for (const BasicBlock *Block : predecessors(I.getParent()))
        Seen.insert(&Block->back());
  }
  return false;
}

AtomicOrdering LockFinder::findMissingFence(const Instruction &I) {
  if (!getMark(&I) && !overwrites(I))
    return AtomicOrdering::Monotonic;
  const Survey &Locks = getSurvey();
  if (const BasicBlock *Inside = Locks.Holds.lookup(&I))
    return meetsAccessFirst(&Inside->front(), AtomicOrdering::Acquire, I, ST,
                            Lanes)
               ? AtomicOrdering::Acquire
               : AtomicOrdering::Monotonic;
  // Elsewhere the same store may only set the lock up.
  const Instruction *Attempt =
      Locks.Held.lookup({I.getFunction(), getPlace(I)});
  return Attempt && overwrites(I) && releases(I, *Attempt) &&
                 isPotentiallyReachable(Attempt, &I) &&
                 meetsAccessFirst(&I, AtomicOrdering::Release, I, ST, Lanes)
             ? AtomicOrdering::Release
             : AtomicOrdering::Monotonic;
}

} // namespace atomic_tblgen::detail
