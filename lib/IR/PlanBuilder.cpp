//===- PlanBuilder.cpp - A whole plan as IR -------------------------------===//

#include "IR/PlanBuilder.h"
#include "IR/Types.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;

namespace atomic_tblgen::detail {
namespace {

/// A value's place in the word that the hardware works on, which it may fill.
/// Every target is little-endian.
class Field {
public:
  Field(IRBuilderBase &B, const Plan &P, const Location &At)
      : B(B), Word(At), Whole(B.getIntNTy(P.Main.What.bits())),
        Part(B.getIntNTy(getBits(*P.G.What.Arch, P.Piece))),
        Shift(ConstantInt::get(Whole, 0)) {
    unsigned WordBytes = Whole->getBitWidth() / 8;
    if (isWhole() || (P.Pieces == 1 && P.G.Align >= WordBytes))
      return;
    Value *Offset = nullptr;
    std::tie(Word, Offset) = At.findWord(B, WordBytes);
    Shift = B.CreateShl(B.CreateZExtOrTrunc(Offset, Whole), 3, "shift");
  }

  bool isWhole() const { return Part == Whole; }
  const Location &getWord() const { return Word; }
  IntegerType *getWordType() const { return Whole; }

  Value *extract(Value *From, Type *As) const {
    if (!isWhole())
      From = B.CreateTrunc(B.CreateLShr(From, Shift), Part);
    return reinterpret(B, From, As);
  }

  /// A word with \p V in the field and zero around it.
  Value *place(Value *V) const {
    V = reinterpret(B, V, Part);
    return isWhole() ? V : B.CreateShl(B.CreateZExt(V, Whole), Shift);
  }

  /// A word with zero in the field and ones around it.
  Value *getSurroundings() const {
    return B.CreateNot(place(Constant::getAllOnesValue(Part)), "around");
  }

private:
  IRBuilderBase &B;
  Location Word;
  IntegerType *Whole;
  IntegerType *Part;
  Value *Shift;
};

/// Builds `do { ... } while (Retry)` with one value carried around.
class RetryLoop {
public:
  RetryLoop(IRBuilderBase &B, Value *First)
      : B(B), Where(B.getCurrentDebugLocation()) {
    // The block may be unfinished, which splitBasicBlock does not allow.
    BasicBlock *Entry = B.GetInsertBlock();
    Function *F = Entry->getParent();
    Exit = BasicBlock::Create(B.getContext(), "done", F, Entry->getNextNode());
    Exit->splice(Exit->end(), Entry, B.GetInsertPoint(), Entry->end());
    Exit->replaceSuccessorsPhiUsesWith(Entry, Exit);

    Body = BasicBlock::Create(B.getContext(), "retry", F, Exit);
    B.SetInsertPoint(Entry);
    B.CreateBr(Body);
    B.SetInsertPoint(Body);
    Carried = B.CreatePHI(First->getType(), 2, "seen");
    Carried->addIncoming(First, Entry);
  }

  Value *getCarried() const { return Carried; }

  void finish(Value *Done, Value *Next) {
    Carried->addIncoming(Next, Body);
    B.CreateCondBr(Done, Exit, Body);
    B.SetInsertPoint(Exit, Exit->begin());
    B.SetCurrentDebugLocation(Where);
  }

private:
  IRBuilderBase &B;
  DebugLoc Where;
  BasicBlock *Body;
  BasicBlock *Exit;
  PHINode *Carried;
};

class PieceBuilder {
public:
  PieceBuilder(IRBuilderBase &B, const Plan &P, const Location &At, Value *Val,
               Value *Compare)
      : B(B), P(P), Op(P.G.What.Op), Ty(toIRType(B.getContext(), P.Piece)),
        At(At), Val(Val), Compare(Compare) {}

  Outcome build();

private:
  Outcome buildSingle();
  Outcome buildWidened();
  Outcome buildUpdateLoop();
  Outcome buildExchangeLoop();
  Outcome buildPrivate();
  Value *buildFirstGuess(const Field &Place);

  IRBuilderBase &B;
  const Plan &P;
  Operation Op;
  Type *Ty;
  const Location &At;
  Value *Val;
  Value *Compare;
};

} // namespace

Outcome PieceBuilder::buildSingle() {
  if (P.Negate)
    Val = Op == Operation::FSub ? B.CreateFNeg(Val) : B.CreateNeg(Val);
  // Replacing zero with zero changes nothing, and reads.
  if (Op == Operation::Load && P.Main.What.Op == Operation::CmpXchg)
    Val = Compare = Constant::getNullValue(Ty);
  Outcome Result = buildAccess(B, P.G, P.Main, At, Val, Compare);
  return {reinterpret(B, Result.Old, Ty), Result.Success};
}

Outcome PieceBuilder::buildWidened() {
  Field Place(B, P, At);
  Value *Operand = Place.place(Val);
  if (Op == Operation::And)
    Operand = B.CreateOr(Operand, Place.getSurroundings());
  Value *Old = buildAccess(B, P.G, P.Main, Place.getWord(), Operand).Old;
  return {Old ? Place.extract(Old, Ty) : nullptr, nullptr};
}

/// A wrong guess costs only one more turn of the loop.
Value *PieceBuilder::buildFirstGuess(const Field &Place) {
  return P.Seed ? buildAccess(B, P.G, *P.Seed, Place.getWord()).Old
                : ConstantInt::get(Place.getWordType(), 0);
}

Outcome PieceBuilder::buildUpdateLoop() {
  Field Place(B, P, At);
  Value *Around = Place.isWhole() ? nullptr : Place.getSurroundings();
  RetryLoop Loop(B, buildFirstGuess(Place));
  Value *Seen = Loop.getCarried();
  Value *Old = Place.extract(Seen, Ty);
  Value *New = Place.place(buildAtomicRMWValue(toBinOp(Op), B, Old, Val));
  if (Around)
    New = B.CreateOr(B.CreateAnd(Seen, Around), New);
  Outcome Swap = buildAccess(B, P.G, P.Main, Place.getWord(), New, Seen);
  Loop.finish(Swap.Success, Swap.Old);
  return {Old, nullptr};
}

/// A cmpxchg of part of a word fails only if that part differs. If only its
/// surroundings do, it tries again with those.
Outcome PieceBuilder::buildExchangeLoop() {
  Field Place(B, P, At);
  Value *Around = Place.getSurroundings();
  Value *Expected = Place.place(Compare);
  Value *New = Place.place(Val);
  RetryLoop Loop(B, B.CreateAnd(buildFirstGuess(Place), Around));
  Value *NewWord = B.CreateOr(Loop.getCarried(), New);
  Value *ExpectedWord = B.CreateOr(Loop.getCarried(), Expected);
  Outcome Swap =
      buildAccess(B, P.G, P.Main, Place.getWord(), NewWord, ExpectedWord);
  Value *Neighbours = B.CreateAnd(Swap.Old, Around);
  Value *Differs = B.CreateICmpNE(B.CreateXor(Swap.Old, Neighbours), Expected);
  Loop.finish(B.CreateOr(Swap.Success, Differs), Neighbours);
  return {Place.extract(Swap.Old, Ty), Swap.Success};
}

Outcome PieceBuilder::buildPrivate() {
  Align Alignment(P.G.Align);
  Outcome Result;
  if (Op != Operation::Store)
    Result.Old = B.CreateAlignedLoad(Ty, At.getBase(), Alignment);
  if (Op == Operation::CmpXchg) {
    Type *Bits = B.getIntNTy(P.G.What.bits());
    Value *Found = reinterpret(B, Result.Old, Bits);
    Result.Success = B.CreateICmpEQ(Found, reinterpret(B, Compare, Bits));
    Val = B.CreateSelect(Result.Success, Val, Result.Old);
  } else if (isRMWOp(Op)) {
    Val = buildAtomicRMWValue(toBinOp(Op), B, Result.Old, Val);
  }
  if (Op != Operation::Load)
    B.CreateAlignedStore(Val, At.getBase(), Alignment);
  return Result;
}

Outcome PieceBuilder::build() {
  switch (P.How) {
  case Strategy::Single:
    return buildSingle();
  case Strategy::Widened:
    return buildWidened();
  case Strategy::Loop:
    return Op == Operation::CmpXchg ? buildExchangeLoop() : buildUpdateLoop();
  case Strategy::Private:
    return buildPrivate();
  }
  llvm_unreachable("every strategy is handled");
}

static Outcome buildPieces(IRBuilderBase &B, const Plan &P, const Location &At,
                           Value *Val) {
  unsigned Lanes = P.Piece.getLanes();
  unsigned Bytes = getBits(*P.G.What.Arch, P.Piece) / 8;
  Value *Old = PoisonValue::get(toIRType(B.getContext(), P.G.What.Type));
  for (unsigned Index = 0; Index < P.Pieces; ++Index) {
    Value *Part = nullptr;
    if (Val)
      Part = Lanes ? B.CreateShuffleVector(
                         Val, createSequentialMask(Index * Lanes, Lanes, 0))
                   : B.CreateExtractElement(Val, Index);
    Location There = At.advance(B, uint64_t(Index) * Bytes);
    Value *Found = PieceBuilder(B, P, There, Part, nullptr).build().Old;
    if (!P.G.What.Used)
      continue;
    if (!Lanes)
      Old = B.CreateInsertElement(Old, Found, Index);
    for (unsigned Lane = 0; Lane < Lanes; ++Lane)
      Old = B.CreateInsertElement(Old, B.CreateExtractElement(Found, Lane),
                                  Index * Lanes + Lane);
  }
  return {Old, nullptr};
}

Outcome buildPlan(IRBuilderBase &B, const Plan &P, const Location &At,
                  Value *Val, Value *Compare) {
  // The caller's fast-math flags are for its arithmetic, not for the atomic's.
  IRBuilderBase::FastMathFlagGuard Restore(B);
  B.clearFastMathFlags();

  buildFence(B, P.G, P.Main.Before);
  Outcome Result = P.Piece == P.G.What.Type
                       ? PieceBuilder(B, P, At, Val, Compare).build()
                       : buildPieces(B, P, At, Val);
  buildFence(B, P.G, P.Main.After);
  if (!P.G.What.Used)
    return {};
  if (P.G.What.Op != Operation::CmpXchg)
    Result.Success = nullptr;
  return Result;
}

} // namespace atomic_tblgen::detail
