//===- Field.cpp - A value inside a word ----------------------------------===//

#include "IR/Field.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;

namespace atomic_tblgen::detail {

/// Some releases of llc cannot select these for bfloat. Through float is exact.
static Value *buildExtremum(IRBuilderBase &B, llvm::Intrinsic::ID Which,
                            Value *Old, Value *Val) {
  Type *Ty = Old->getType();
  if (!Ty->getScalarType()->isBFloatTy())
    return B.CreateBinaryIntrinsic(Which, Old, Val);
  Type *Wide = Ty->getWithNewType(B.getFloatTy());
  Old = B.CreateFPExt(Old, Wide);
  Val = B.CreateFPExt(Val, Wide);
  return B.CreateFPTrunc(B.CreateBinaryIntrinsic(Which, Old, Val), Ty);
}

Value *combine(IRBuilderBase &B, Operation Op, Value *Old, Value *Val) {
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

Field::Field(IRBuilderBase &B, const Goal &G, const AtomicStep &Atomic,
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

Field Field::shiftedTo(Value *Other) const {
  Field Moved = *this;
  Moved.Shift = Other;
  return Moved;
}

Value *Field::extract(Value *From, Type *As) const {
  if (!isWhole())
    From =
        B.CreateTrunc(B.CreateLShr(reinterpret(B, From, Whole), Shift), Part);
  return reinterpret(B, From, As);
}

Value *Field::place(Value *V) const {
  V = reinterpret(B, V, Part);
  return isWhole() ? V : B.CreateShl(B.CreateZExt(V, Whole), Shift);
}

Value *Field::getSurroundings() const {
  return B.CreateNot(place(Constant::getAllOnesValue(Part)), "around");
}

Value *Field::update(Value *From, Operation Op, Value *Val) const {
  Value *New = place(combine(B, Op, extract(From, Val->getType()), Val));
  if (isWhole())
    return New;
  return B.CreateOr(B.CreateAnd(From, getSurroundings()), New);
}

} // namespace atomic_tblgen::detail
