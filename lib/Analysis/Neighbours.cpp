//===- Neighbours.cpp - The ordinary loads around an atomic ---------------===//

#include "Analysis/Neighbours.h"
#include "Analysis/AtomicFacts.h"
#include "Analysis/Clobbers.h"
#include "Compat.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace atomic_tblgen::detail {

/// How many instructions a search looks at, for one load or one atomic.
constexpr size_t MaxDistance = 64;

/// Whether any other block can run after \p I's, now or after inlining.
static bool mayGoOn(const Instruction &I) {
  return !succ_empty(I.getParent()) || !I.getFunction()->use_empty();
}

/// Whether MachineSink moves no earlier load past \p I.
static bool holdsLoadsBack(const Instruction &I, const Subtarget &ST) {
  return countsAsWrite(I, ST) && !(isa<LoadInst>(I) && isOnBuffer(I, ST));
}

/// The first effect in \p Load's block that needs its value, if there is one.
static const Instruction *findFirstEffect(const Instruction &Load) {
  const Instruction *First = nullptr;
  SmallSetVector<const Instruction *, 16> Derived;
  Derived.insert(&Load);
  for (size_t Step = 0; Step < std::min(Derived.size(), MaxDistance); ++Step)
    for (const User *Each : Derived[Step]->users()) {
      const auto *Reader = cast<Instruction>(Each);
      if (Reader->getParent() != Load.getParent() || isa<PHINode>(Reader))
        continue;
      if (!Reader->mayHaveSideEffects() && !compat::isBranch(*Reader) &&
          !isa<SwitchInst>(Reader))
        Derived.insert(Reader);
      else if (!First || Reader->comesBefore(First))
        First = Reader;
    }
  return First;
}

/// Loads must be added in the order of their block.
void Neighbours::Outstanding::add(const LoadInst &Load) {
  const Instruction *Effect = findFirstEffect(Load);
  if (!Effect)
    return Unused.add(Load);
  auto &OfBlock = Spans[Load.getParent()];
  if (OfBlock.empty() || OfBlock.back().second->comesBefore(Effect))
    OfBlock.emplace_back(&Load, Effect);
}

bool Neighbours::Outstanding::contains(const Instruction &I) const {
  if (Unused.contains(I))
    return true;
  auto OfBlock = Spans.find(I.getParent());
  if (OfBlock == Spans.end())
    return false;
  auto Later = partition_point(OfBlock->second, [&](const auto &Span) {
    return Span.first->comesBefore(&I);
  });
  return Later != OfBlock->second.begin() &&
         I.comesBefore(std::prev(Later)->second);
}

/// \p I, if it is an ordinary load of what another thread may write.
static const LoadInst *asSharedLoad(const Instruction &I, const Subtarget &ST,
                                    Waves &Lanes, Origin &From) {
  const auto *Load = dyn_cast<LoadInst>(&I);
  if (!Load || !Load->isSimple() || Load->use_empty())
    return nullptr;
  const AddressSpace *Space =
      findAddressSpace(getTarget(ST), Load->getPointerAddressSpace());
  if (!Space || !Space->Storage || !Space->When.Ops.contains(Operation::Store))
    return nullptr;
  From = findOrigin(Load->getPointerOperand(), ST, Finished::Module,
                    &Lanes.Origins);
  return From.getOnly() == StorageKind::Private ||
                 isKnownReadOnly(*Load, ST, &Lanes.Origins)
             ? nullptr
             : Load;
}

/// Whether \p Test holds for a load that runs shortly before \p I on every
/// path, and whose value nothing before \p I needs. It is told whether a write
/// stands between the two.
static bool hasUnreadLoad(const Instruction &I, const Subtarget &ST,
                          function_ref<bool(const LoadInst &, bool)> Test) {
  const Instruction *Near = &I;
  bool PastWrite = false;
  for (size_t Step = 0; Step < MaxDistance; ++Step) {
    const BasicBlock *Earlier = Near->getParent()->getSinglePredecessor();
    Near = Near->getPrevNode() || !Earlier ? Near->getPrevNode()
                                           : &Earlier->back();
    if (!Near)
      break;
    if (const auto *Load = dyn_cast<LoadInst>(Near))
      if (const Instruction *Effect = findFirstEffect(*Load);
          (!Effect ||
           (Effect->getParent() == I.getParent() && I.comesBefore(Effect))) &&
          Test(*Load, PastWrite))
        return true;
    PastWrite |= holdsLoadsBack(*Near, ST);
  }
  return false;
}

/// Whether MachineSink takes \p Load past the end of \p From's block: nothing
/// from there on may write, and just one of the successors leads to its uses.
static bool sinks(const Instruction &Load, const Instruction &From,
                  const DominatorTree &Dominators, const Subtarget &ST) {
  const BasicBlock *Own = From.getParent();
  size_t Steps = 0;
  for (const Instruction *I = From.getNextNode(); I; I = I->getNextNode())
    if (++Steps > MaxDistance || holdsLoadsBack(*I, ST))
      return false;
  return succ_size(Own) > 1 &&
         any_of(successors(Own), [&](const BasicBlock *Next) {
           return Next->getSinglePredecessor() &&
                  all_of(Load.uses(), [&](const Use &Each) {
                    const auto *Reader = cast<Instruction>(Each.getUser());
                    const auto *Phi = dyn_cast<PHINode>(Reader);
                    return Dominators.dominates(
                        Next, Phi ? Phi->getIncomingBlock(Each)
                                  : Reader->getParent());
                  });
         });
}

/// Whether \p Test holds for an instruction shortly after \p I in its block.
static bool isFollowedBy(const Instruction &I,
                         function_ref<bool(const Instruction &)> Test) {
  const Instruction *Near = I.getNextNode();
  for (size_t Step = 0; Near && Step < MaxDistance;
       ++Step, Near = Near->getNextNode())
    if (Test(*Near))
      return true;
  return false;
}

/// Whether no load can sink past \p I, which the optimizer will not remove.
static bool stopsSinking(const Instruction &I, const Subtarget &ST) {
  const auto *Call = dyn_cast<CallBase>(&I);
  const auto *Asm =
      Call ? dyn_cast<InlineAsm>(Call->getCalledOperand()) : nullptr;
  return Asm ? StringRef(Asm->getConstraintString()).contains("~{memory}")
             : I.isAtomic() && holdsLoadsBack(I, ST);
}

Danger Neighbours::usedAfterFence(const Instruction &I) {
  if (I.use_empty() || !mayGoOn(I) || findFirstEffect(I))
    return Danger::None;
  const Function &F = *I.getFunction();
  bool HasFence = isAcquireOrStronger(getOrdering(I)) ||
                  isFollowedBy(I, IsaPred<FenceInst>);
  if (!HasFence)
    return F.use_empty() ? Danger::None : Danger::Possible;
  return !F.hasOptNone() && sinks(I, I, Lanes.get(F, ST).getDominators(), ST)
             ? Danger::Seen
             : Danger::Possible;
}

Danger Neighbours::loadPrecedes(const Instruction &I) {
  if (!mayGoOn(I) || isFollowedBy(I, [&](const Instruction &Near) {
        return stopsSinking(Near, ST);
      }))
    return Danger::None;
  Origin From;
  if (!Loads) {
    Loads.emplace(Outstanding());
    for (const Function &F : M)
      for (const Instruction &Each : instructions(F))
        if (const LoadInst *Load = asSharedLoad(Each, ST, Lanes, From))
          Loads->add(*Load);
  }
  if (!Loads->contains(I))
    return Danger::None;
  const Function &F = *I.getFunction();
  return !F.hasOptNone() &&
                 hasUnreadLoad(I, ST,
                               [&](const LoadInst &Load, bool PastWrite) {
                                 return !PastWrite &&
                                        asSharedLoad(Load, ST, Lanes, From) &&
                                        sinks(Load, I,
                                              Lanes.get(F, ST).getDominators(),
                                              ST);
                               })
             ? Danger::Seen
             : Danger::Possible;
}

void Neighbours::addScalarLoads(const Function &F) {
  // Only a kernel has scalar loads, so another function must be inlined first.
  bool IsKernel = isKernel(F, ST, &Lanes.Origins);
  if (F.isDeclaration() || (!IsKernel && F.use_empty()))
    return;
  Wave &Own = Lanes.get(F, ST);
  ClobberSearch Clobbers(F, ST);
  unsigned Global =
      findAddressSpace(getTarget(ST), StorageKind::Global)->Number;
  for (const Instruction &I : instructions(F)) {
    Origin From;
    const LoadInst *Load = asSharedLoad(I, ST, Lanes, From);
    if (!Load || !From.Possible.contains(StorageKind::Global) ||
        !Own.mayBecomeSame(Load->getPointerOperand(), I.getParent()))
      continue;
    if (Clobbers.isSurelyClobbered(*Load))
      continue;
    Scalars->BeforePossible.add(I);
    Scalars->Possible.add(*Load);
    if (Clobbers.isOverwritten(*Load))
      Scalars->Overwritten.add(*Load);

    bool IsGlobal = Load->getPointerAddressSpace() == Global ||
                    (From.Inferred && !hasFact("NoInference", ST));
    constexpr uint64_t ScalarAlignment = 4;
    if (IsKernel && IsGlobal && !F.hasOptNone() &&
        Load->getAlign() >= ScalarAlignment &&
        Own.getSpreadToLlc(Load->getPointerOperand(), I.getParent()) ==
            Spread::Same &&
        !Clobbers.isClobberedToLlc(*Load)) {
      Scalars->BeforeSeen.add(I);
      Scalars->Seen.insert(&I);
    }
  }
}

const Neighbours::ScalarLoads &Neighbours::getScalarLoads() {
  if (Scalars)
    return *Scalars;
  Scalars.emplace(ScalarLoads());
  if (findAddressSpace(getTarget(ST), StorageKind::Global))
    for (const Function &F : M)
      addScalarLoads(F);
  return *Scalars;
}

Danger Neighbours::uniformLoadFollows(const Instruction &I) {
  const ScalarLoads &Known = getScalarLoads();
  if (Known.BeforeSeen.contains(I))
    return Danger::Seen;
  return Known.BeforePossible.contains(I) ? Danger::Possible : Danger::None;
}

Danger Neighbours::uniformLoadPrecedes(const Instruction &I, bool AtBarrier) {
  const ScalarLoads &Known = getScalarLoads();
  if (!(AtBarrier ? Known.Overwritten : Known.Possible).contains(I))
    return Danger::None;
  return hasUnreadLoad(I, ST,
                       [&](const LoadInst &Load, bool) {
                         return Known.Seen.contains(&Load);
                       })
             ? Danger::Seen
             : Danger::Possible;
}

} // namespace atomic_tblgen::detail
