//===- SoloRun.cpp - A retry loop, run by one thread alone ----------------===//

#include "Analysis/SoloRun.h"
#include "Compat.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace atomic_tblgen::detail {

/// The ranks of a left operand for which \p Test holds.
static unsigned getRanks(CmpInst::Predicate Test) {
  if (CmpInst::isFPPredicate(Test))
    return Test;
  if (ICmpInst::isEquality(Test))
    return Test == CmpInst::ICMP_EQ ? Equal : Less | Greater;
  return (ICmpInst::isLT(Test) || ICmpInst::isLE(Test) ? Less : Greater) |
         (CmpInst::isTrueWhenEqual(Test) ? Equal : Unranked);
}

CmpInst::Predicate Pivot::getPredicate(unsigned Ranks) const {
  if (ComparedAs->isFloatingPointTy())
    return CmpInst::Predicate(Ranks);
  return *find_if(ICmpInst::predicates(), [&](CmpInst::Predicate Test) {
    return getRanks(Test) == Ranks &&
           (ICmpInst::isEquality(Test) || CmpInst::isSigned(Test) == IsSigned);
  });
}

/// The test under which \p I gives its left operand, if it picks one of two.
static std::optional<CmpInst::Predicate> findChoice(const Instruction &I) {
  if (const auto *Integer = dyn_cast<MinMaxIntrinsic>(&I))
    return Integer->getPredicate();
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (Call && Call->getIntrinsicID() == llvm::Intrinsic::maxnum)
    return CmpInst::FCMP_OGT;
  if (Call && Call->getIntrinsicID() == llvm::Intrinsic::minnum)
    return CmpInst::FCMP_OLT;
  return std::nullopt;
}

namespace {

class Runner {
public:
  Runner(const LoopRegion &Region, const Scenario &Given, TermPool &Terms)
      : Region(Region), Given(Given), Terms(Terms),
        Guess(Given.GuessIsRight ? &Terms.Held : &Terms.Guess) {
    Run.Memory = &Terms.Held;
  }

  SoloRun::Status run();

  SoloRun Run;

private:
  Rank getRank(const Term *T) const;
  std::optional<bool> areSameBits(const Term *A, const Term *B) const;
  const Term *getTruth(bool Holds);
  const Term *compare(CmpInst::Predicate Test, const Instruction &I,
                      const Term *Left, const Term *Right);
  const Term *apply(const Instruction &I, unsigned Depth);
  const Term *evaluate(const Value *V, unsigned Depth = 0);
  bool isReached();
  bool execute(const Instruction &I);
  bool executeSwap(const Swap &Try);
  bool takeEdge(const BasicBlock *From, const BasicBlock *To);
  bool leave(const BasicBlock *From, const BasicBlock *To);

  const LoopRegion &Region;
  const Scenario &Given;
  TermPool &Terms;
  const Term *Guess;
  SmallDenseMap<const Value *, const Term *, 32> Values;
  bool HasSwapped = false;
  bool HasWritten = false;
};

} // namespace

static bool isOfMemory(const Term *T) {
  return T->Kind == Term::Guess || T->Kind == Term::Held;
}

Rank Runner::getRank(const Term *T) const {
  if (isOfMemory(T))
    return T->Kind == Term::Held ? Given.OfHeld : Given.OfGuess;
  return Given.Against && T == Given.Against->Value ? Equal : Unranked;
}

std::optional<bool> Runner::areSameBits(const Term *A, const Term *B) const {
  if (A == B || (isOfMemory(A) && isOfMemory(B)))
    return A == B;
  if (getRank(A) && getRank(B))
    return getRank(A) == getRank(B);
  return std::nullopt;
}

const Term *Runner::getTruth(bool Holds) {
  return Terms.give(ConstantInt::getBool(Region.Main.I->getContext(), Holds));
}

/// Null if the scenario does not decide it. \p I is what compares.
const Term *Runner::compare(CmpInst::Predicate Test, const Instruction &I,
                            const Term *Left, const Term *Right) {
  Type *Ty = I.getOperand(0)->getType();
  if (!Ty->isIntegerTy() && !Ty->isFloatingPointTy())
    return nullptr;
  if (!isOfMemory(Left) && (isOfMemory(Right) || !getRank(Left))) {
    std::swap(Left, Right);
    Test = CmpInst::getSwappedPredicate(Test);
  }
  unsigned Ranks = getRanks(Test);
  bool IsEquality = bool(Ranks & Less) == bool(Ranks & Greater);
  if (IsEquality && (Ty->isIntegerTy() || isOfMemory(Right)) &&
      bool(Ranks & Equal) != bool(Ranks & Less)) {
    std::optional<bool> Same = areSameBits(Left, Right);
    Run.EquatesFloats |= !Ty->isIntegerTy();
    return Same ? getTruth(Ranks & (*Same ? Equal : Less)) : nullptr;
  }

  if (!Given.Against) {
    if (!Run.Candidate && !IsEquality && isOfMemory(Left) &&
        Right->isInvariant())
      Run.Candidate = {Right, Ty, CmpInst::isSigned(Test)};
    return nullptr;
  }
  if (Ty != Given.Against->ComparedAs || !getRank(Left))
    return nullptr;
  if (const ConstantInt *Own = Given.Against->Value->getNumber();
      Own && Right->getNumber() && Ty->isIntegerTy()) {
    ConstantRange Range = ConstantRange::makeExactICmpRegion(
        Given.Against->getPredicate(getRank(Left)), Own->getValue());
    for (CmpInst::Predicate Each : {Test, CmpInst::getInversePredicate(Test)})
      if (Range.icmp(Each, Right->getNumber()->getValue()))
        return getTruth(Each == Test);
    return nullptr;
  }
  // A test for a NaN compares with zero.
  bool TestsForNaN = (Test == CmpInst::FCMP_UNO || Test == CmpInst::FCMP_ORD) &&
                     Right->getNumber() && Right->getNumber()->isZero();
  if ((Right != Given.Against->Value && !TestsForNaN) ||
      CmpInst::isSigned(Test) != Given.Against->IsSigned)
    return nullptr;
  if (getRank(Left) == Unordered && I.hasNoNaNs())
    return Terms.give(PoisonValue::get(Type::getInt1Ty(I.getContext())));
  return getTruth(Ranks & getRank(Left));
}

/// The value of the pure instruction \p I.
const Term *Runner::apply(const Instruction &I, unsigned Depth) {
  SmallVector<const Term *, 3> Operands;
  for (const Value *Each : I.operand_values())
    Operands.push_back(evaluate(Each, Depth));
  if (isa<FreezeInst>(I) &&
      (isOfMemory(Operands[0]) || Operands[0]->getNumber()))
    return Operands[0];

  if (const auto *Test = dyn_cast<FCmpInst>(&I);
      Test && Test->getPredicate() == CmpInst::FCMP_UNO) {
    // CUDA's isnan tests the magnitude, which an intrinsic of its own gives.
    if (const auto *Size = dyn_cast<IntrinsicInst>(I.getOperand(0));
        Size && Size->getCalledFunction()->getName().contains(".fabs."))
      Operands[0] = evaluate(Size->getArgOperand(0), Depth);
    // A loop may ask whether its operand is a NaN before it compares the two.
    if (Type *Ty = I.getOperand(0)->getType();
        !Given.Against && !Run.Candidate && Operands[0]->isInvariant() &&
        Ty->isFloatingPointTy())
      Run.Candidate = {Operands[0], Ty, /*IsSigned=*/false};
  }
  if (const auto *Test = dyn_cast<CmpInst>(&I))
    if (const Term *Holds =
            compare(Test->getPredicate(), I, Operands[0], Operands[1]))
      return Holds;
  if (std::optional<CmpInst::Predicate> Choice = findChoice(I)) {
    // Only memory can be a NaN, and it loses from the left.
    if (!isOfMemory(Operands[0]))
      std::swap(Operands[0], Operands[1]);
    if (const Term *Holds = compare(*Choice, I, Operands[0], Operands[1]))
      return Holds->isPoison() ? Holds : Operands[Holds != getTruth(true)];
  }
  return Terms.compute(I, Operands);
}

const Term *Runner::evaluate(const Value *V, unsigned Depth) {
  constexpr unsigned MaxDepth = 3;
  if (const Term *Known = Values.lookup(V))
    return Known;
  // A constant guess is no more than a constant, except in a phi.
  if (!isa<Constant>(V) && stripBitCasts(V) == stripBitCasts(Region.FirstGuess))
    return Guess;
  // The optimizer moves a first round's work, or a test, before the loop.
  const auto *I = dyn_cast<Instruction>(V);
  if (I && Depth < MaxDepth && I->getNumOperands() <= 3 && isPure(*I))
    if (const Term *Result = apply(*I, Depth + 1);
        Result->Kind != Term::Computed || !Result->isInvariant())
      return Result;
  return Terms.give(V);
}

/// Whether the branches just before the region let this scenario in.
bool Runner::isReached() {
  constexpr unsigned MaxBlocks = 3;
  const BasicBlock *To = Region.Peeled ? Region.Entry : Region.getHeader();
  const BasicBlock *From =
      Region.Peeled ? To->getSinglePredecessor() : Region.Entry;
  for (unsigned Count = 0; From && Count < MaxBlocks; ++Count) {
    const Instruction *Branch = From->getTerminator();
    if (const Value *Test = compat::getBranchCondition(*Branch)) {
      const Term *Holds = evaluate(Test);
      if (Holds->isPoison() ||
          (Holds->getNumber() &&
           Branch->getSuccessor(Holds->getNumber()->isZero()) != To))
        return false;
    }
    To = std::exchange(From, From->getSinglePredecessor());
  }
  return true;
}

bool Runner::executeSwap(const Swap &Try) {
  std::optional<bool> Succeeds =
      areSameBits(evaluate(Try.Expected), Run.Memory);
  if (!Succeeds || (*Succeeds && HasWritten))
    return false;
  Values[Try.I] = isa<AtomicCmpXchgInst>(Try.I)
                      ? Terms.pair(Run.Memory, getTruth(*Succeeds))
                      : Run.Memory;
  HasSwapped = true;
  if (*Succeeds) {
    Run.Memory = evaluate(Try.New);
    HasWritten = true;
  }
  return true;
}

bool Runner::execute(const Instruction &I) {
  if (&I == Region.Main.I)
    return executeSwap(Region.Main);
  if (Region.Peeled && &I == Region.Peeled->I)
    return executeSwap(*Region.Peeled);
  if (&I == Region.FirstGuess) {
    Values[&I] = HasSwapped ? Run.Memory : Guess;
    return true;
  }
  const Term *Result = apply(I, 0);
  Values[&I] = Result;
  if (!isa<LoadInst>(I))
    return true;
  if (!is_contained(Run.Loads, Result))
    Run.Loads.push_back(Result);
  return Result->isInvariant() && !HasWritten;
}

/// Fails if the loop carries more than memory's value and flags: a count of its
/// rounds, say.
bool Runner::takeEdge(const BasicBlock *From, const BasicBlock *To) {
  bool Enters = To == Region.getHeader() && !HasSwapped && From == Region.Entry;
  SmallVector<const Term *, 4> Incoming;
  for (const PHINode &Phi : To->phis()) {
    const Term *Next = evaluate(Phi.getIncomingValueForBlock(From));
    if (Enters && Next == Terms.give(Region.FirstGuess))
      Next = Guess;
    if (To == Region.getHeader() && !Enters && Next->isInvariant() &&
        Next != Run.Memory && !Phi.getType()->isIntegerTy(1))
      return false;
    Incoming.push_back(Next);
  }
  for (auto [Phi, Next] : zip_equal(To->phis(), Incoming))
    Values[&Phi] = Next;
  return true;
}

bool Runner::leave(const BasicBlock *From, const BasicBlock *To) {
  constexpr size_t MaxValues = 32;
  Run.End.Exit = To;
  for (const PHINode &Phi : To->phis()) {
    if (Run.End.Values.size() == MaxValues)
      return false;
    Run.End.Values.push_back(evaluate(Phi.getIncomingValueForBlock(From)));
  }
  for (const Instruction *I : Region.Escaping)
    Run.End.Values.push_back(Values.lookup(I));
  return !is_contained(Run.End.Values, nullptr);
}

SoloRun::Status Runner::run() {
  constexpr unsigned MaxSteps = 4 * LoopRegion::MaxBlocks;
  if (Given.Against && !isReached())
    return SoloRun::Impossible;
  if (!Region.Peeled && !takeEdge(Region.Entry, Region.getHeader()))
    return SoloRun::Unknown;
  const Instruction *I =
      Region.Peeled ? Region.Peeled->I : &Region.getHeader()->front();
  for (unsigned Step = 0; Step < MaxSteps; ++Step) {
    for (; !I->isTerminator(); I = I->getNextNode())
      if (!isa<PHINode>(I) && !I->isDebugOrPseudoInst() && !execute(*I))
        return SoloRun::Unknown;
    const Value *Test = compat::getBranchCondition(*I);
    const Term *Holds = Test ? evaluate(Test) : getTruth(true);
    if (Holds->isPoison() || Run.Memory->isPoison())
      return SoloRun::Impossible;
    if (!Holds->getNumber())
      return SoloRun::Unknown;
    const BasicBlock *Next = I->getSuccessor(Holds->getNumber()->isZero());
    if (!is_contained(Region.Blocks, Next)) {
      if (!leave(I->getParent(), Next))
        return SoloRun::Unknown;
      return HasSwapped ? SoloRun::Swapped : SoloRun::Skipped;
    }
    if (!takeEdge(I->getParent(), Next))
      return SoloRun::Unknown;
    I = &Next->front();
  }
  return SoloRun::Unknown;
}

SoloRun runAlone(const LoopRegion &Region, const Scenario &Given,
                 TermPool &Terms) {
  Runner Thread(Region, Given, Terms);
  Thread.Run.Result = Thread.run();
  return std::move(Thread.Run);
}

} // namespace atomic_tblgen::detail
