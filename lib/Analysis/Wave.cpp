//===- Wave.cpp - What the lanes of a wave share --------------------------===//

#include "Analysis/Wave.h"
#include "Compat.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace atomic_tblgen::detail {

const DominatorTree &Wave::getDominators() {
  if (!Dominators)
    Dominators.emplace(const_cast<Function &>(F));
  return *Dominators;
}

const LoopInfo &Wave::getLoops() {
  if (!Loops)
    Loops.emplace(getDominators());
  return *Loops;
}

ArrayRef<BasicBlock *> Wave::getExits(const Loop &Around) {
  auto [Known, IsNew] = Exits.try_emplace(&Around);
  if (IsNew)
    Around.getExitingBlocks(Known->second);
  return Known->second;
}

bool isLaneGuard(const Value *V) {
  const auto *Call = dyn_cast<CallInst>(V);
  const auto *Asm =
      Call ? dyn_cast<InlineAsm>(Call->getCalledOperand()) : nullptr;
  return Asm && Call->arg_size() == 1 && Asm->getAsmString().empty() &&
         StringRef(Asm->getConstraintString()).ends_with(",0");
}

bool decidesBranch(const Instruction &I) {
  constexpr size_t MaxSteps = 64;
  SmallSetVector<const Value *, 16> Derived;
  Derived.insert(&I);
  for (size_t Step = 0; Step < Derived.size(); ++Step)
    for (const Use &Each : Derived[Step]->uses()) {
      const auto *Reader = cast<Instruction>(Each.getUser());
      if ((compat::isBranch(*Reader) || isa<SwitchInst, SelectInst>(Reader)) &&
          Each.getOperandNo() == 0)
        return true;
      if (!Reader->mayReadOrWriteMemory() && !isLaneGuard(Reader) &&
          Derived.size() < MaxSteps)
        Derived.insert(Reader);
    }
  return false;
}

/// Whether \p V calls an intrinsic that a fact of the class \p Kind names.
bool Wave::calls(StringRef Kind, const Value *V) const {
  const auto *Call = dyn_cast<IntrinsicInst>(V);
  return Call && hasPrefixFact(Kind, ST, Call->getCalledFunction()->getName());
}

/// Whether lanes come to \p Join by the same edge, if they agree on what this
/// adds to \p Inputs.
bool Wave::joinsByOneCondition(const BasicBlock &Join,
                               SmallVectorImpl<const Value *> &Inputs) {
  if (const Loop *Around = getLoops().getLoopFor(&Join);
      Around && Around->getHeader() == &Join)
    return Around->getLoopPredecessor() && Around->getLoopLatch();
  const DomTreeNode *Node = Dominators->getNode(&Join);
  const BasicBlock *Fork = Node ? Node->getIDom()->getBlock() : nullptr;
  if (!Fork || !compat::isBranch(*Fork->getTerminator()) ||
      any_of(predecessors(&Join), [&](const BasicBlock *From) {
        return From != Fork && From->getSinglePredecessor() != Fork;
      }))
    return false;
  if (const Value *Test = compat::getBranchCondition(*Fork->getTerminator()))
    Inputs.push_back(Test);
  return true;
}

/// The spread of \p I if all that this adds to \p Inputs are the same.
Spread Wave::addInputs(const Instruction &I, bool AsLlc,
                       SmallVectorImpl<const Value *> &Inputs) {
  // The optimizer may see through what llc takes to differ.
  Spread Opaque = AsLlc ? Spread::Differs : Spread::Unknown;
  if (calls("WaveSource", &I))
    return Spread::Same;
  if (calls("LaneSource", &I) || isLaneGuard(&I) ||
      isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
    return Spread::Differs;
  if (const auto *Call = dyn_cast<CallBase>(&I)) {
    const Function *Callee = Call->getCalledFunction();
    if (!Callee || !Callee->isIntrinsic())
      return Call->isInlineAsm() ? Spread::Unknown : Opaque;
    if (Callee->isTargetIntrinsic() || !Call->doesNotAccessMemory())
      return Spread::Unknown;
  }
  // Of a phi that joins very many paths, the first few may show a difference.
  constexpr size_t MaxInputs = 64;
  append_range(Inputs,
               ArrayRef(I.op_begin(), I.op_end()).take_front(MaxInputs));
  if (I.getNumOperands() > MaxInputs)
    return Spread::Unknown;
  if (const auto *Load = dyn_cast<LoadInst>(&I)) {
    const AddressSpace *Space =
        findAddressSpace(getTarget(ST), Load->getPointerAddressSpace());
    if (!Space)
      return Spread::Unknown;
    return Space->Storage == StorageKind::Private ||
                   (AsLlc && Space->Storage == StorageKind::Generic)
               ? Opaque
               : Spread::Same;
  }
  bool Follows =
      isa<PHINode>(I)
          ? joinsByOneCondition(*I.getParent(), Inputs)
          : I.isCast() || I.isBinaryOp() || I.isUnaryOp() ||
                isa<GetElementPtrInst, CmpInst, SelectInst, FreezeInst,
                    ExtractValueInst, ExtractElementInst, CallInst>(I);
  return Follows ? Spread::Same : Spread::Unknown;
}

/// Without \p Given, it sees only what llc does.
Spread Wave::trace(ArrayRef<const Value *> Values, const BasicBlock *At,
                   ArgumentList *Given) {
  constexpr size_t MaxSteps = 256;
  Spread Found = Spread::Same;
  SmallSetVector<const Value *, 16> Seen(Values.begin(), Values.end());
  for (size_t Step = 0; Step < Seen.size() && Found != Spread::Differs;
       ++Step) {
    if (Step == MaxSteps)
      return Spread::Unknown;
    const Value *Each = Seen[Step];
    if (const auto *Arg = dyn_cast<Argument>(Each);
        Arg && !Arg->hasInRegAttr() && !isKernel(F, ST, &Origins)) {
      if (!Given)
        return Spread::Differs;
      Given->push_back(Arg);
    }
    const auto *I = dyn_cast<Instruction>(Each);
    if (!I)
      continue;
    SmallVector<const Value *, 4> Inputs;
    Found = std::max(Found, addInputs(*I, /*AsLlc=*/!Given, Inputs));
    // Lanes may leave a loop in different rounds.
    if (isa<PHINode, LoadInst>(I) && I->getParent() != At)
      if (const Loop *Around = getLoops().getLoopFor(I->getParent());
          Around && !Around->contains(At))
        Found = std::max(Found, Spread::Unknown);
    Seen.insert(Inputs.begin(), Inputs.end());
  }
  return Found;
}

bool Wave::mayBecomeSame(ArrayRef<const Value *> Values, const BasicBlock *At) {
  SmallVector<const Argument *, 2> Given;
  return getSpread(Values, At, Given) != Spread::Differs &&
         (Given.empty() || !F.use_empty());
}

/// Whatever the callers pass.
bool Wave::isShared(const Value *V, const BasicBlock *At) {
  SmallVector<const Argument *, 2> Given;
  return getSpread(V, At, Given) == Spread::Same && Given.empty();
}

/// Whether \p V counts up from lane to lane.
bool Wave::isLaneNumber(const Value *V, const BasicBlock *At) {
  const Value *Left = nullptr;
  const Value *Right = nullptr;
  match(V, m_ZExtOrSExtOrSelf(m_Value(V)));
  if (match(V, m_Add(m_Value(Left), m_Value(Right))))
    V = isShared(Left, At) ? Right : isShared(Right, At) ? Left : V;
  match(V, m_ZExtOrSExtOrSelf(m_Value(V)));
  return calls("LaneSource", V);
}

bool Wave::holdsForSeveral(const Value *Condition, bool Outcome,
                           const BasicBlock *At, unsigned Depth) {
  constexpr unsigned MaxDepth = 4;
  if (isShared(Condition, At))
    return true;
  const Value *Left = nullptr;
  const Value *Right = nullptr;
  bool IsAnd = match(Condition, m_LogicalAnd(m_Value(Left), m_Value(Right)));
  if (IsAnd || match(Condition, m_LogicalOr(m_Value(Left), m_Value(Right)))) {
    if (Depth == MaxDepth)
      return false;
    bool First = holdsForSeveral(Left, Outcome, At, Depth + 1);
    bool Second = holdsForSeveral(Right, Outcome, At, Depth + 1);
    return IsAnd == Outcome ? First && Second : First || Second;
  }

  const auto *Compare = dyn_cast<ICmpInst>(Condition);
  if (!Compare)
    return false;
  CmpInst::Predicate Holds =
      Outcome ? Compare->getPredicate() : Compare->getInversePredicate();
  Left = Compare->getOperand(0);
  Right = Compare->getOperand(1);
  if (Compare->isEquality())
    return Holds == CmpInst::ICMP_NE && isLaneNumber(Left, At) &&
           isShared(Right, At);
  // A bounds test. With a constant, it must let the first two lanes through.
  if (const auto *Bound = dyn_cast<ConstantInt>(Right)) {
    ConstantRange Passing =
        ConstantRange::makeExactICmpRegion(Holds, Bound->getValue());
    return Passing.contains(APInt(Bound->getBitWidth(), 0)) &&
           Passing.contains(APInt(Bound->getBitWidth(), 1));
  }
  return !isa<Constant>(Left) && (isShared(Left, At) || isShared(Right, At));
}

bool Wave::admitsSeveral(const Instruction &Branch, unsigned Successor) {
  if (const auto *Switch = dyn_cast<SwitchInst>(&Branch))
    return isShared(Switch->getCondition(), Branch.getParent());
  if (const Value *Test = compat::getBranchCondition(Branch))
    return holdsForSeveral(Test, Successor == 0, Branch.getParent());
  return compat::isBranch(Branch);
}

static bool isBoundTo(unsigned Threads, const Function &F, StringRef Bound,
                      const Subtarget &ST, OriginCache &Origins) {
  auto Fits = [&](const Metadata *Size) {
    const auto *Value = mdconst::dyn_extract_or_null<ConstantInt>(Size);
    return Value && Value->getValue().ule(Threads);
  };
  if (Attribute Sizes = F.getFnAttribute(Bound); Sizes.isValid())
    return all_of(split(Sizes.getValueAsString(), ','), [&](StringRef Size) {
      unsigned Number = 0;
      return !Size.trim().getAsInteger(10, Number) && Number <= Threads;
    });
  if (const MDNode *Sizes = F.hasMetadata() ? F.getMetadata(Bound) : nullptr)
    return all_of(Sizes->operands(), Fits);
  for (const Fact &List : listFacts("KernelList", ST))
    if (auto Size = findAnnotation(F, List, Bound, &Origins))
      return Fits(*Size);
  return false;
}

bool Wave::hasLaunchBound(unsigned Threads) const {
  return any_of(listFacts("LaunchBound", ST), [&](const Fact &Rule) {
    return isBoundTo(Threads, F, Rule.get("Name"), ST, Origins);
  });
}

bool Wave::isLaunchedWithSeveral() const {
  return isKernel(F, ST, &Origins) && !hasLaunchBound(1);
}

} // namespace atomic_tblgen::detail
