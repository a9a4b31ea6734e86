//===- Wave.cpp - What the lanes of a wave share --------------------------===//

#include "IR/Wave.h"
#include "IR/Origin.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace atomic_tblgen::detail {

const LoopInfo &Wave::getLoops() {
  if (!Loops)
    Loops.emplace(Dominators.emplace(const_cast<Function &>(F)));
  return *Loops;
}

template <typename RuleT>
static bool callsOneOf(const Value *V, ArrayRef<RuleT> Sources) {
  const auto *Call = dyn_cast<IntrinsicInst>(V);
  return Call && any_of(Sources, [&](const RuleT &Each) {
           return Call->getCalledFunction()->getName().starts_with(Each.Prefix);
         });
}

/// False if \p I may differ among lanes even where its inputs do not.
bool Wave::addInputs(const Instruction &I, bool AsLlc,
                     SmallVectorImpl<const Value *> &Inputs) {
  if (callsOneOf(&I, Arch.LLVM.WaveSources))
    return true;
  append_range(Inputs, I.operand_values());
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return !Call->getCalledFunction()->isTargetIntrinsic() &&
           Call->doesNotAccessMemory();
  if (const auto *Load = dyn_cast<LoadInst>(&I)) {
    const AddressSpace *Space =
        findAddressSpace(Arch, Load->getPointerAddressSpace());
    return Space && Space->Storage != StorageKind::Private &&
           !(AsLlc && Space->Storage == StorageKind::Generic);
  }
  if (!isa<PHINode>(I))
    return I.isCast() || I.isBinaryOp() || I.isUnaryOp() ||
           isa<GetElementPtrInst, CmpInst, SelectInst, FreezeInst,
               ExtractValueInst, ExtractElementInst>(I);

  // Lanes must also have come by the same edge.
  const BasicBlock *Join = I.getParent();
  if (const Loop *Around = getLoops().getLoopFor(Join);
      Around && Around->getHeader() == Join)
    return Around->getLoopPredecessor() && Around->getLoopLatch();
  const DomTreeNode *Node = Dominators->getNode(Join);
  const BasicBlock *Fork = Node ? Node->getIDom()->getBlock() : nullptr;
  const auto *Branch =
      Fork ? dyn_cast<BranchInst>(Fork->getTerminator()) : nullptr;
  if (Branch && Branch->isConditional())
    Inputs.push_back(Branch->getCondition());
  return Branch && all_of(predecessors(Join), [&](const BasicBlock *From) {
           return From == Fork || From->getSinglePredecessor() == Fork;
         });
}

/// Without \p Given, it sees only what llc does.
bool Wave::trace(const Value *V, const BasicBlock *At, ArgumentList *Given) {
  constexpr size_t MaxSteps = 256;
  SmallSetVector<const Value *, 16> Seen;
  Seen.insert(V);
  for (size_t Step = 0; Step < Seen.size(); ++Step) {
    const Value *Each = Seen[Step];
    if (const auto *Arg = dyn_cast<Argument>(Each);
        Arg && !Arg->hasInRegAttr() && !isKernel(F, Arch)) {
      if (!Given)
        return false;
      Given->push_back(Arg);
    }
    const auto *I = dyn_cast<Instruction>(Each);
    if (!I)
      continue;
    SmallVector<const Value *, 4> Inputs;
    if (Step >= MaxSteps || !addInputs(*I, /*AsLlc=*/!Given, Inputs))
      return false;
    // Lanes may leave a loop in different rounds.
    if (isa<PHINode, LoadInst>(I) && I->getParent() != At)
      if (const Loop *Around = getLoops().getLoopFor(I->getParent());
          Around && !Around->contains(At))
        return false;
    Seen.insert(Inputs.begin(), Inputs.end());
  }
  return true;
}

bool Wave::isUniformToLlc(const Value *V, const BasicBlock *At) {
  return trace(V, At, nullptr);
}

bool Wave::isUniform(const Value *V, const BasicBlock *At,
                     ArgumentList &Given) {
  return trace(V, At, &Given);
}

/// Whatever the callers pass.
bool Wave::isShared(const Value *V, const BasicBlock *At) {
  SmallVector<const Argument *, 2> Given;
  return isUniform(V, At, Given) && Given.empty();
}

/// Whether \p V counts up from lane to lane.
bool Wave::isLaneNumber(const Value *V, const BasicBlock *At) {
  const Value *Left = nullptr;
  const Value *Right = nullptr;
  match(V, m_ZExtOrSExtOrSelf(m_Value(V)));
  if (match(V, m_Add(m_Value(Left), m_Value(Right))))
    V = isShared(Left, At) ? Right : isShared(Right, At) ? Left : V;
  match(V, m_ZExtOrSExtOrSelf(m_Value(V)));
  return callsOneOf(V, Arch.LLVM.LaneSources);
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
  const auto *Test = dyn_cast<BranchInst>(&Branch);
  return Test && (Test->isUnconditional() ||
                  holdsForSeveral(Test->getCondition(), Successor == 0,
                                  Branch.getParent()));
}

static bool isOne(const MDOperand &Number) {
  const auto *Value = mdconst::dyn_extract_or_null<ConstantInt>(Number);
  return Value && Value->isOne();
}

static bool allowsOneThread(const Function &F, StringRef Bound,
                            const Target &Arch) {
  if (Attribute Sizes = F.getFnAttribute(Bound); Sizes.isValid())
    return all_of(split(Sizes.getValueAsString(), ','),
                  [](StringRef Size) { return Size.trim() == "1"; });
  if (const MDNode *Sizes = F.hasMetadata() ? F.getMetadata(Bound) : nullptr)
    return all_of(Sizes->operands(), isOne);
  for (const KernelList &List : Arch.LLVM.KernelLists)
    if (const NamedMDNode *Entries = F.getParent()->getNamedMetadata(List.Name))
      for (const MDNode *Entry : Entries->operands())
        for (unsigned Key = 1; Key + 1 < Entry->getNumOperands(); Key += 2)
          if (mdconst::dyn_extract_or_null<Function>(Entry->getOperand(0)) ==
                  &F &&
              Entry->getOperand(Key) && Entry->getOperand(Key).equalsStr(Bound))
            return isOne(Entry->getOperand(Key + 1));
  return false;
}

bool Wave::isLaunchedWithSeveral() const {
  return isKernel(F, Arch) &&
         none_of(Arch.LLVM.LaunchBounds, [&](const LaunchBound &Rule) {
           return allowsOneThread(F, Rule.Name, Arch);
         });
}

} // namespace atomic_tblgen::detail
