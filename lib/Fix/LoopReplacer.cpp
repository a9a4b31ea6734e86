//===- LoopReplacer.cpp - Putting an update in place of a loop ------------===//
//
// The new code has up to four parts:
//
//   if (the operand is unusual) goto the loop;
//   old = the first guess;
//   if (the loop would not end on that) old = the update;
//   go on as the loop would have, on finding old;
//
//===----------------------------------------------------------------------===//

#include "Fix/LoopReplacer.h"
#include "Core/Plan/Shortcuts.h"
#include "Fix/Replacer.h"
#include "IR/Blocks.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace atomic_tblgen::detail {

/// The analysis holds the module as a constant, but the pass owns it.
template <typename T> static T *own(const T *Part) {
  return const_cast<T *>(Part);
}

namespace {

class LoopReplacer {
public:
  LoopReplacer(const LoopUpdate &Update, const Plan &P)
      : Update(Update), Region(Update.Region), P(P), Place(*own(Region.Main.I)),
        B(Place.getBuilder()) {}

  Instruction *run();

private:
  using ValueMap = SmallDenseMap<const Term *, Value *, 8>;

  void divertEntry();
  Value *build(const Term *T, Type *Ty, ValueMap &Known);
  Value *buildGuess();
  Value *hasRank(Value *Bits, unsigned Ranks);
  void leaveIf(Value *Test, BasicBlock *To, const Twine &Otherwise);
  void sendUnusualToLoop();
  Value *buildUpdate(Value *Guess);
  void passOnEscaping(BasicBlock &Exit);
  void buildEndings(Value *Old);
  void eraseLoop();

  const LoopUpdate &Update;
  const LoopRegion &Region;
  const Plan &P;
  Replacer Place;
  IRBuilderBase &B;
  BasicBlock *Loop = nullptr; ///< The only way into the region.
  ValueMap Built;             ///< Those before the update.
};

} // namespace

/// Leaves the builder in an unfinished block that the region's entry leads to.
void LoopReplacer::divertEntry() {
  if (Region.Peeled) {
    B.SetInsertPoint(own(Region.Peeled->I));
    Loop = splitHere(B, "loop");
    return;
  }
  BasicBlock *Header = own(Region.getHeader());
  Loop = addBlock(Header, "loop");
  BasicBlock *First = addBlock(Loop, "update");
  own(Region.Entry)->getTerminator()->replaceSuccessorWith(Header, First);
  Header->replacePhiUsesWith(own(Region.Entry), Loop);
  B.SetInsertPoint(Loop);
  B.CreateBr(Header);
  B.SetInsertPoint(First);
}

Value *LoopReplacer::build(const Term *T, Type *Ty, ValueMap &Known) {
  Value *Result = Known.lookup(T);
  if (!Result && T->Kind == Term::Given)
    Result = own(T->Source);
  if (T->Kind == Term::Pair) {
    Result = PoisonValue::get(Ty);
    for (unsigned Index : {0, 1})
      Result = B.CreateInsertValue(
          Result,
          build(T->Operands[Index], Ty->getStructElementType(Index), Known),
          Index);
  }
  if (!Result) {
    Instruction *Copy = T->getModel()->clone();
    for (auto [Each, Operand] : zip_equal(Copy->operands(), T->Operands))
      Each = build(Operand, Each->getType(), Known);
    // It may stand for a like instruction that promises less.
    Copy->dropPoisonGeneratingAnnotations();
    Result = Known[T] = B.Insert(Copy);
  }
  return B.CreateBitCast(Result, Ty);
}

Value *LoopReplacer::buildGuess() {
  const auto *Load = dyn_cast<LoadInst>(Region.FirstGuess);
  if (!Region.Instructions.contains(Load))
    return own(Region.FirstGuess);
  auto *Copy = cast<LoadInst>(Load->clone());
  if (Region.Instructions.contains(
          dyn_cast<Instruction>(Load->getPointerOperand())))
    Copy->setOperand(0, own(Region.Main.Address));
  return B.Insert(Copy, "guess");
}

Value *LoopReplacer::hasRank(Value *Bits, unsigned Ranks) {
  const Pivot &Against = *Update.Against;
  Value *Left = B.CreateBitCast(Bits, Update.Ty);
  return B.CreateCmp(Against.getPredicate(Ranks), Left,
                     build(Against.Value, Update.Ty, Built));
}

void LoopReplacer::leaveIf(Value *Test, BasicBlock *To,
                           const Twine &Otherwise) {
  BasicBlock *Next = addBlock(Loop, Otherwise);
  B.CreateCondBr(Test, To, Next);
  B.SetInsertPoint(Next);
}

/// The test is on the operand's bits, since a comparison may flush denormals.
void LoopReplacer::sendUnusualToLoop() {
  if (!Update.comparesFloats() || Update.Operand->getNumber())
    return;
  Value *Size = build(Update.Operand, Region.Main.New->getType(), Built);
  if (!isGuaranteedNotToBeUndefOrPoison(Size))
    Size = Built[Update.Operand] = B.CreateFreeze(Size);
  const fltSemantics &Format = Update.Ty->getFltSemantics();
  APInt Least = APFloat::getSmallestNormalized(Format).bitcastToAPInt();
  APInt Most = APFloat::getInf(Format).bitcastToAPInt();
  if (!Update.isMaximumOfBits())
    Size = B.CreateAnd(Size, APInt::getSignedMaxValue(Most.getBitWidth()));
  leaveIf(B.CreateICmpUGT(B.CreateSub(Size, B.getInt(Least)),
                          B.getInt(Most - Least), "unusual"),
          Loop, "usual");
}

/// Returns the old value, or null if nothing needs it.
Value *LoopReplacer::buildUpdate(Value *Guess) {
  BasicBlock *Skipping = B.GetInsertBlock();
  BasicBlock *Join = nullptr;
  // A guess that already ends the loop costs no atomic, and so it stays.
  if (Update.SkippedRanks) {
    Join = addBlock(Loop, "updated");
    leaveIf(hasRank(Guess, Update.SkippedRanks), Join, "changes");
  }
  AtomicOperands Operands;
  Operands.Address = own(Region.Main.Address);
  Operands.Val = build(Update.Operand, Update.Ty, Built);
  Value *Old = Place.build(P, Operands).Old;
  if (Update.isMaximumOfBits())
    leaveIf(B.CreateIsNeg(Old, "undone"), Loop, "done");
  if (!Join)
    return Old;

  Old = reinterpret(B, Old, Guess->getType());
  BasicBlock *Updating = B.GetInsertBlock();
  B.CreateBr(Join);
  Join->moveAfter(Updating);
  B.SetInsertPoint(Join);
  if (!Old)
    return nullptr;
  PHINode *Either = B.CreatePHI(Old->getType(), 2, "old");
  Either->addIncoming(Guess, Skipping);
  Either->addIncoming(Old, Updating);
  return Either;
}

/// Gives each escaping value a phi at the region's only exit.
void LoopReplacer::passOnEscaping(BasicBlock &Exit) {
  for (const Instruction *I : Region.Escaping) {
    PHINode *Phi =
        PHINode::Create(I->getType(), 2, I->getName(), Exit.getFirstNonPHIIt());
    own(I)->replaceUsesWithIf(Phi,
                              [&](Use &Each) { return !Region.holds(Each); });
    // Any other edge comes round from the exit itself.
    for (BasicBlock *From : predecessors(&Exit))
      Phi->addIncoming(
          Region.Instructions.contains(From->getTerminator()) ? own(I) : Phi,
          From);
  }
}

void LoopReplacer::buildEndings(Value *Old) {
  Built[&Update.Terms.Held] = Old;
  for (const auto &[End, Ranks] : Update.Endings) {
    BasicBlock *Next = nullptr;
    if (&End != &Update.Endings.back().first) {
      BasicBlock *Taken = addBlock(Loop, "ending");
      leaveIf(hasRank(Old, Ranks), Taken, "not.ending");
      Next = B.GetInsertBlock();
      B.SetInsertPoint(Taken);
    }
    BasicBlock *Exit = own(End.Exit);
    ValueMap Known = Built;
    for (auto [Phi, Each] : zip_equal(Exit->phis(), End.Values))
      Phi.addIncoming(build(Each, Phi.getType(), Known), B.GetInsertBlock());
    B.CreateBr(Exit);
    if (Next)
      B.SetInsertPoint(Next);
  }
}

void LoopReplacer::eraseLoop() {
  SmallVector<BasicBlock *, 4> Dead = {Loop};
  for (const BasicBlock *Block : Region.Blocks)
    Dead.push_back(own(Block));
  DeleteDeadBlocks(Dead);
}

Instruction *LoopReplacer::run() {
  passOnEscaping(*own(Update.Endings.front().first.Exit));
  divertEntry();
  Value *Guess = buildGuess();
  bool IsCopy = Guess != Region.FirstGuess;
  auto *Seed = dyn_cast<LoadInst>(own(stripBitCasts(Guess)));
  WeakVH Needless = Seed && Region.Main.isReadBy(Seed) && !Seed->isVolatile() &&
                            !isStrongerThanMonotonic(Seed->getOrdering())
                        ? Seed
                        : nullptr;
  WeakVH Copy = IsCopy && Seed->isAtomic() ? Seed : nullptr;

  SmallVector<WeakTrackingVH, 8> Leftovers;
  for (const Term *Load : Update.Loads)
    Leftovers.emplace_back(build(Load, Load->Source->getType(), Built));
  sendUnusualToLoop();
  buildEndings(buildUpdate(Guess));

  if (pred_empty(Loop)) {
    for (const Instruction *I : Region.Instructions)
      for (const Value *Each : I->operand_values())
        if (isa<Instruction>(Each))
          Leftovers.emplace_back(own(Each));
    eraseLoop();
  } else {
    own(Region.Main.I)
        ->setMetadata(FallbackTag, MDNode::get(B.getContext(), {}));
  }
  erase_if(Leftovers,
           [](Value *Each) { return !isa_and_present<Instruction>(Each); });
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Leftovers);
  if (Needless && Needless->use_empty())
    cast<Instruction>(Needless)->eraseFromParent();
  return cast_if_present<Instruction>(static_cast<Value *>(Copy));
}

Instruction *replaceLoop(const LoopUpdate &Update, const Plan &P) {
  return LoopReplacer(Update, P).run();
}

} // namespace atomic_tblgen::detail
