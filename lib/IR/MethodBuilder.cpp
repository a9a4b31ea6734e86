//===- MethodBuilder.cpp - A plan's atomic step as IR ---------------------===//

#include "IR/MethodBuilder.h"
#include "Core/Words/Operations.h"
#include "IR/Blocks.h"
#include "IR/Types.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;

namespace atomic_tblgen::detail {
namespace {

/// A value's place in the word that the hardware works on, which it may fill.
/// Every target is little-endian.
class Field {
public:
  Field(IRBuilderBase &B, const Goal &G, const AtomicStep &Atomic,
        const Location &At)
      : B(B), Word(At), Whole(B.getIntNTy(Atomic.Main.Written.bits())),
        Part(B.getIntNTy(getBits(*G.Arch, Atomic.Piece))),
        Shift(ConstantInt::get(Whole, 0)) {
    unsigned WordBytes = Whole->getBitWidth() / 8;
    if (isWhole() || (Atomic.Pieces == 1 && G.Align >= WordBytes))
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
      : B(B), Exit(splitHere(B, "done")), Body(addBlock(Exit, "retry")) {
    BasicBlock *Entry = B.GetInsertBlock();
    B.CreateBr(Body);
    B.SetInsertPoint(Body);
    Carried = B.CreatePHI(First->getType(), 2, "seen");
    Carried->addIncoming(First, Entry);
  }

  Value *getCarried() const { return Carried; }

  void finish(Value *Done, Value *Next) {
    Carried->addIncoming(Next, Body);
    B.CreateCondBr(Done, Exit, Body);
    continueIn(B, Exit);
  }

private:
  IRBuilderBase &B;
  BasicBlock *Exit;
  BasicBlock *Body;
  PHINode *Carried;
};

class PieceBuilder {
public:
  PieceBuilder(IRBuilderBase &B, const Goal &G, const AtomicStep &Atomic,
               const Location &At, Value *Val, Value *Compare)
      : B(B), G(G), Atomic(Atomic), Op(G.Op),
        Ty(toIRType(B.getContext(), Atomic.Piece)), At(At), Val(Val),
        Compare(Compare) {}

  Outcome build();

private:
  Outcome buildSingle();
  Outcome buildWidened();
  Outcome buildUpdateLoop();
  Outcome buildExchangeLoop();
  Outcome buildUnshared();
  Value *buildFirstGuess(const Field &Place);

  IRBuilderBase &B;
  const Goal &G;
  const AtomicStep &Atomic;
  Operation Op;
  Type *Ty;
  const Location &At;
  Value *Val;
  Value *Compare;
};

} // namespace

/// Some releases of llc cannot select these for bfloat. Through float is exact.
static Value *buildExtremum(IRBuilderBase &B, llvm::Intrinsic::ID Which,
                            Value *Old, Value *Val) {
  Type *Ty = Old->getType();
  Type *Wide = Ty->getScalarType()->isBFloatTy()
                   ? Ty->getWithNewType(B.getFloatTy())
                   : Ty;
  Old = B.CreateFPExt(Old, Wide);
  Val = B.CreateFPExt(Val, Wide);
  return B.CreateFPTrunc(B.CreateBinaryIntrinsic(Which, Old, Val), Ty);
}

/// What \p Op leaves in memory.
static Value *combine(IRBuilderBase &B, Operation Op, Value *Old, Value *Val) {
  // Not every release of LLVM has these in atomicrmw.
  switch (Op) {
  case Operation::Store:
    return Val;
  case Operation::USubCond: {
    Value *Fits = B.CreateICmpUGE(Old, Val);
    return B.CreateSelect(Fits, B.CreateSub(Old, Val), Old, "new");
  }
  case Operation::USubSat:
    return B.CreateBinaryIntrinsic(llvm::Intrinsic::usub_sat, Old, Val, {},
                                   "new");
  case Operation::FMaximum:
    return buildExtremum(B, llvm::Intrinsic::maximum, Old, Val);
  case Operation::FMinimum:
    return buildExtremum(B, llvm::Intrinsic::minimum, Old, Val);
  default:
    return buildAtomicRMWValue(*toBinOp(Op), B, Old, Val);
  }
}

Outcome PieceBuilder::buildSingle() {
  if (Atomic.Negates)
    Val = Op == Operation::FSub ? B.CreateFNeg(Val, "negated")
                                : B.CreateNeg(Val, "negated");
  // Replacing zero with zero changes nothing, and reads.
  if (Op == Operation::Load && Atomic.Main.Written.Op == Operation::CmpXchg)
    Val = Compare = Constant::getNullValue(Ty);
  Outcome Result = buildAccess(B, G, Atomic.Main, At, Val, Compare);
  return {reinterpret(B, Result.Old, Ty), Result.Success};
}

Outcome PieceBuilder::buildWidened() {
  Field Place(B, G, Atomic, At);
  Value *Operand = Place.place(Val);
  if (Op == Operation::And)
    Operand = B.CreateOr(Operand, Place.getSurroundings());
  Value *Old = buildAccess(B, G, Atomic.Main, Place.getWord(), Operand).Old;
  return {Old ? Place.extract(Old, Ty) : nullptr, nullptr};
}

/// A wrong guess costs only one more turn of the loop.
Value *PieceBuilder::buildFirstGuess(const Field &Place) {
  return Atomic.Seed ? buildAccess(B, G, *Atomic.Seed, Place.getWord()).Old
                     : ConstantInt::get(Place.getWordType(), 0);
}

Outcome PieceBuilder::buildUpdateLoop() {
  Field Place(B, G, Atomic, At);
  Value *Around = Place.isWhole() ? nullptr : Place.getSurroundings();
  RetryLoop Loop(B, buildFirstGuess(Place));
  Value *Seen = Loop.getCarried();
  Value *Old = Place.extract(Seen, Ty);
  Value *New = Place.place(combine(B, Op, Old, Val));
  if (Around)
    New = B.CreateOr(B.CreateAnd(Seen, Around), New);
  Outcome Swap = buildAccess(B, G, Atomic.Main, Place.getWord(), New, Seen);
  Loop.finish(Swap.Success, Swap.Old);
  return {Old, nullptr};
}

/// A cmpxchg of part of a word fails only if that part differs. If only its
/// surroundings do, it tries again with those, unless it is weak.
Outcome PieceBuilder::buildExchangeLoop() {
  Field Place(B, G, Atomic, At);
  Value *Around = Place.getSurroundings();
  Value *Expected = Place.place(Compare);
  Value *New = Place.place(Val);
  auto Try = [&](Value *Guess) {
    Value *NewWord = B.CreateOr(Guess, New);
    Value *ExpectedWord = B.CreateOr(Guess, Expected);
    return buildAccess(B, G, Atomic.Main, Place.getWord(), NewWord,
                       ExpectedWord);
  };
  Value *First = B.CreateAnd(buildFirstGuess(Place), Around);
  if (!Atomic.retries(Op)) {
    Outcome Swap = Try(First);
    return {Place.extract(Swap.Old, Ty), Swap.Success};
  }
  RetryLoop Loop(B, First);
  Outcome Swap = Try(Loop.getCarried());
  Value *Neighbours = B.CreateAnd(Swap.Old, Around);
  Value *Differs = B.CreateICmpNE(B.CreateXor(Swap.Old, Neighbours), Expected);
  Loop.finish(B.CreateOr(Swap.Success, Differs), Neighbours);
  return {Place.extract(Swap.Old, Ty), Swap.Success};
}

Outcome PieceBuilder::buildUnshared() {
  Value *Pointer = At.getPointer(B, Atomic.Main.Written);
  Align Alignment(G.Align);
  bool Volatile = G.has(Circumstance::Volatile);
  Outcome Result;
  if (Op != Operation::Store)
    Result.Old = B.CreateAlignedLoad(Ty, Pointer, Alignment, Volatile);
  if (Op == Operation::CmpXchg) {
    Type *Bits = B.getIntNTy(G.bits());
    Value *Found = reinterpret(B, Result.Old, Bits);
    Result.Success = B.CreateICmpEQ(Found, reinterpret(B, Compare, Bits));
    Val = B.CreateSelect(Result.Success, Val, Result.Old);
  } else if (isRMWOp(Op)) {
    Val = combine(B, Op, Result.Old, Val);
  }
  if (Op != Operation::Load)
    B.CreateAlignedStore(Val, Pointer, Alignment, Volatile);
  return Result;
}

Outcome PieceBuilder::build() {
  switch (Atomic.Method) {
  case MethodKind::Single:
    return buildSingle();
  case MethodKind::Widened:
    return buildWidened();
  case MethodKind::Loop:
    return Op == Operation::CmpXchg ? buildExchangeLoop() : buildUpdateLoop();
  case MethodKind::Unshared:
    return buildUnshared();
  }
  llvm_unreachable("every method is handled");
}

static Outcome buildPieces(IRBuilderBase &B, const Goal &G,
                           const AtomicStep &Atomic, const Location &At,
                           Value *Val) {
  unsigned Lanes = Atomic.Piece.getLanes();
  unsigned Bytes = getBits(*G.Arch, Atomic.Piece) / 8;
  Value *Old = PoisonValue::get(toIRType(B.getContext(), G.Type));
  for (unsigned Index = 0; Index < Atomic.Pieces; ++Index) {
    Value *Part = nullptr;
    if (Val)
      Part = Lanes
                 ? B.CreateShuffleVector(
                       Val,
                       to_vector(seq<int>(Index * Lanes, (Index + 1) * Lanes)))
                 : B.CreateExtractElement(Val, Index);
    Location There = At.advance(B, uint64_t(Index) * Bytes);
    Value *Found = PieceBuilder(B, G, Atomic, There, Part, nullptr).build().Old;
    if (!G.Used)
      continue;
    if (!Lanes)
      Old = B.CreateInsertElement(Old, Found, Index);
    for (unsigned Lane = 0; Lane < Lanes; ++Lane)
      Old = B.CreateInsertElement(Old, B.CreateExtractElement(Found, Lane),
                                  Index * Lanes + Lane);
  }
  return {Old, nullptr};
}

Outcome buildAtomicStep(IRBuilderBase &B, const Goal &G,
                        const AtomicStep &Atomic, const Location &At,
                        Value *Val, Value *Compare) {
  if (Atomic.Piece != G.Type)
    return buildPieces(B, G, Atomic, At, Val);
  return PieceBuilder(B, G, Atomic, At, Val, Compare).build();
}

} // namespace atomic_tblgen::detail
