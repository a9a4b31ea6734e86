//===- AccessBuilder.cpp - One planned access as IR -----------------------===//

#include "IR/AccessBuilder.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Catalog/Overloads.h"
#include "Core/Catalog/Subtarget.h"
#include "Core/Plan/InlineAsm.h"
#include "IR/GuardBuilder.h"
#include "IR/NewerIR.h"
#include "IR/Types.h"
#include "llvm/IR/ConstantRangeList.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace atomic_tblgen::detail {

Value *reinterpret(IRBuilderBase &B, Value *V, Type *To) {
  if (!V || V->getType() == To)
    return V;
  const DataLayout &Layout = B.GetInsertBlock()->getDataLayout();
  if (V->getType()->isPtrOrPtrVectorTy())
    V = B.CreatePtrToInt(V, Layout.getIntPtrType(V->getType()));
  if (!To->isPtrOrPtrVectorTy())
    return B.CreateBitCast(V, To);
  return B.CreateIntToPtr(B.CreateBitCast(V, Layout.getIntPtrType(To)), To);
}

void addPromises(Instruction &I, const Access &A) {
  LLVMContext &Context = I.getContext();
  for (StringRef Name : A.Tags)
    I.setMetadata(Name, MDNode::get(Context, {}));

  ConstantRangeList Excluded;
  for (const AddressSpace &Space : A.Written.Arch->AddressSpaces)
    if (Space.Storage && A.Excluded.contains(*Space.Storage))
      Excluded.insert(ConstantRange(APInt(32, Space.Number)));
  SmallVector<Metadata *, 4> Bounds;
  for (const ConstantRange &Range : Excluded)
    for (const APInt &Bound : {Range.getLower(), Range.getUpper()})
      Bounds.push_back(
          ConstantAsMetadata::get(ConstantInt::get(Context, Bound)));
  if (!Bounds.empty())
    I.setMetadata(ExcludedSpacesName, MDNode::get(Context, Bounds));
}

Function *declare(Module &M, Catalog Records, const Overload &Callee) {
  const Intrinsic &Info = getIntrinsics(Records)[Callee.ID];
  auto Convert = [&](const TypeRef &Ty) {
    return toIRType(M.getContext(), Ty.get(Callee.Types));
  };
  SmallVector<Type *, 12> Parameters;
  for (const Operand &Op : Info.Operands)
    Parameters.push_back(Convert(Op.Type));
  auto *Signature =
      FunctionType::get(Convert(Info.HasResult ? Info.Data : TypeRef()),
                        Parameters, /*isVarArg=*/false);
  // By name, so that it also serves an intrinsic that this LLVM lacks.
  auto *F = dyn_cast<Function>(
      M.getOrInsertFunction(Callee.MangledName, Signature).getCallee());
  return F && F->getFunctionType() == Signature ? F : nullptr;
}

namespace {

class AccessBuilder {
public:
  AccessBuilder(IRBuilderBase &B, const Goal &G, const Access &A,
                const Location &At, Value *Val, Value *Compare)
      : B(B), G(G), A(A), At(At),
        Carrier(toIRType(B.getContext(), A.Written.Type)),
        Val(G.Intrinsic ? Val : reinterpret(B, Val, Carrier)),
        Compare(reinterpret(B, Compare, Carrier)) {}

  Outcome build();

private:
  Instruction *buildInstruction();
  SmallVector<Value *, 20> buildAsmAddress();
  Instruction *buildAsm();
  Instruction *buildCall();
  Value *joinRegisters(Value *Registers);

  IRBuilderBase &B;
  const Goal &G;
  const Access &A;
  const Location &At;
  Type *Carrier;
  Value *Val;
  Value *Compare;
};

} // namespace

Instruction *AccessBuilder::buildInstruction() {
  Value *Pointer = At.getPointer(B, A.Written);
  if (A.HidesPointer)
    Pointer = hide(B, Pointer);
  Pointer = guardLanes(B, Pointer, A.Guards.OnAddress);
  if (A.HidesOperand)
    Val = hide(B, Val);
  bool Volatile = A.Written.has(Circumstance::Volatile);
  // A piece, or an enclosing word, has just its natural alignment.
  Align Alignment(A.Written.bits() / 8);
  if (A.Written.bits() == G.bits())
    Alignment = std::max(Alignment, Align(G.Align));
  llvm::SyncScope::ID Scope =
      B.getContext().getOrInsertSyncScopeID(G.SyncScope);
  switch (A.Written.Op) {
  case Operation::Load:
    return B.Insert(new LoadInst(Carrier, Pointer, "", Volatile, Alignment,
                                 A.Success, Scope));
  case Operation::Store:
    return B.Insert(
        new StoreInst(Val, Pointer, Volatile, Alignment, A.Success, Scope));
  case Operation::CmpXchg: {
    AtomicCmpXchgInst *Swap = B.CreateAtomicCmpXchg(
        Pointer, Compare, Val, Alignment, A.Success, A.Failure, Scope);
    Swap->setVolatile(Volatile);
    Swap->setWeak(A.Written.has(Circumstance::Weak));
    return Swap;
  }
  default: {
    AtomicRMWInst *Update = B.CreateAtomicRMW(AtomicRMWInst::Xchg, Pointer, Val,
                                              Alignment, A.Success, Scope);
    Update->setVolatile(Volatile);
    setWords(*Update, G, A);
    return Update;
  }
  }
}

/// A request counts texels. One far outside the image must not wrap into it.
static Value *toByteOffset(IRBuilderBase &B, Value *Texel, unsigned Bytes) {
  Type *Ty = Texel->getType();
  APInt Last = APInt::getSignedMaxValue(Ty->getIntegerBitWidth()).udiv(Bytes);
  return B.CreateShl(B.CreateBinaryIntrinsic(llvm::Intrinsic::umin, Texel,
                                             ConstantInt::get(Ty, Last)),
                     Log2_32(Bytes), "bytes");
}

SmallVector<Value *, 20> AccessBuilder::buildAsmAddress() {
  const InlineImage *Image = findInlineImage(A.Written);
  if (!Image && !G.Named)
    return {At.getPointer(B, A.Written)};
  SmallVector<Value *, 20> Parts = {
      Image ? At.getBase()
            : Location(At.getBase(), {}).getPointer(B, A.Written)};
  append_range(Parts, At.getPointers());
  append_range(Parts, At.getIndices());
  if (Image && Image->InBytes)
    Parts[1] = toByteOffset(B, Parts[1], A.Written.bits() / 8);
  return Parts;
}

Instruction *AccessBuilder::buildAsm() {
  SmallVector<Value *, 20> Args = buildAsmAddress();
  SmallVector<unsigned, 4> Widths;
  for (const Value *Arg : Args)
    Widths.push_back(
        B.GetInsertBlock()->getDataLayout().getTypeSizeInBits(Arg->getType()));
  AsmStatement Asm = getAsm(A, Widths);
  Type *Register = toIRType(B.getContext(), Asm.Register);
  for (Value *Input : {Compare, Val}) {
    if (Input && Asm.Lanes == 1)
      Args.push_back(reinterpret(B, Input, Register));
    if (!Input || Asm.Lanes == 1)
      continue;
    Value *Lanes =
        reinterpret(B, Input, FixedVectorType::get(Register, Asm.Lanes));
    for (unsigned Lane = 0; Lane < Asm.Lanes; ++Lane)
      Args.push_back(B.CreateExtractElement(Lanes, Lane));
  }

  Type *Result = Asm.HasResult ? Register : B.getVoidTy();
  if (Asm.Lanes > 1 && !Result->isVoidTy())
    Result = StructType::get(B.getContext(),
                             SmallVector<Type *>(Asm.Lanes, Register));
  auto *Signature = FunctionType::get(
      Result, to_vector(map_range(Args, std::mem_fn(&Value::getType))), false);
  CallInst *Statement =
      B.CreateCall(InlineAsm::get(Signature, Asm.Text, Asm.Constraints,
                                  /*hasSideEffects=*/true),
                   Args);
  Statement->setDoesNotThrow();
  // Like the IR instruction, a relaxed one holds back only what may alias it.
  // LLVM cannot tell that of memory which IR does not reach.
  if (A.Written.Ordering == AtomicOrdering::Monotonic && !G.HoldsAccesses &&
      A.Written.Path == PathKind::Selected &&
      findAddressSpace(*G.Arch, A.Written.Storage))
    Statement->setOnlyAccessesArgMemory();
  return Statement;
}

Value *AccessBuilder::joinRegisters(Value *Registers) {
  auto *Several = dyn_cast<StructType>(Registers->getType());
  if (!Several)
    return Registers;
  Value *Lanes = PoisonValue::get(FixedVectorType::get(
      Several->getElementType(0), Several->getNumElements()));
  for (unsigned Lane = 0; Lane < Several->getNumElements(); ++Lane)
    Lanes = B.CreateInsertElement(Lanes, B.CreateExtractValue(Registers, Lane),
                                  Lane);
  return Lanes;
}

Instruction *AccessBuilder::buildCall() {
  LLVMContext &Context = B.getContext();
  Catalog Records = G.ST.getCatalog();
  const Intrinsic &Info = getIntrinsics(Records)[A.Callee->ID];
  auto TypeOf = [&](const Operand &Op) {
    return toIRType(Context, Op.Type.get(A.Callee->Types));
  };
  auto Truncate = [&](uint64_t Number, const Operand &Op) {
    return B.CreateZExtOrTrunc(B.getInt64(Number), TypeOf(Op));
  };
  Location Place = At;
  if (const Operand *Address = findOperand(Info, Role::Address))
    Place = At.convert(B, *G.Arch, TypeOf(*Address),
                       findOperand(Info, Role::Index));
  SmallVector<Value *, 4> Indices(Place.getIndices());
  if (!Indices.empty())
    Indices.front() = guardLanes(B, Indices.front(), A.Guards.OnAddress);
  size_t NextIndex = 0;
  size_t NextPointer = 0;

  auto GetArgument = [&](const Operand &Op) -> Value * {
    switch (Op.Use) {
    case Role::Data:
      return Val;
    case Role::Compare:
      return Compare;
    case Role::Address:
      return Place.getBase();
    case Role::Pointer:
      return At.getPointers()[NextPointer++];
    case Role::Index:
    case Role::OptionalIndex:
      return NextIndex < Indices.size() ? Indices[NextIndex++]
                                        : Constant::getNullValue(TypeOf(Op));
    case Role::Immediate:
      return Constant::getNullValue(TypeOf(Op));
    case Role::CachePolicy:
      return Truncate(A.CachePolicy, Op);
    case Role::Volatile:
      return Truncate(G.has(Circumstance::Volatile), Op);
    case Role::Chosen:
      return Truncate(A.Chosen.pack(&Op - Info.Operands.begin()), Op);
    case Role::Ordering:
      return Truncate(unsigned(toCABI(A.Success)), Op);
    case Role::Scope:
      return MetadataAsValue::get(
          Context, MDNode::get(Context, MDString::get(Context, G.SyncScope)));
    }
    llvm_unreachable("every role is handled");
  };
  SmallVector<Value *, 12> Args;
  for (const Operand &Op : Info.Operands)
    Args.push_back(GetArgument(Op));
  CallInst *Built = B.CreateCall(
      declare(*B.GetInsertBlock()->getModule(), Records, *A.Callee), Args);
  // LLVM takes the intrinsic to write, which costs later loads their scalar
  // form.
  if (!G.Intrinsic && A.Written.Op == Operation::Load &&
      A.Written.Ordering == AtomicOrdering::Monotonic)
    Built->setMemoryEffects(MemoryEffects::readOnly() |
                            MemoryEffects::inaccessibleMemOnly());
  return Built;
}

Outcome AccessBuilder::build() {
  buildBarriers(B, G.ST, A.Guards.Before);
  Instruction *Built = A.Form == AccessForm::Instruction ? buildInstruction()
                       : A.Form == AccessForm::InlineAsm ? buildAsm()
                                                         : buildCall();
  addPromises(*Built, A);
  buildBarriers(B, G.ST, A.Guards.After);
  if (!A.Written.Used || Built->getType()->isVoidTy())
    return {};
  Built->setName(isa<AtomicCmpXchgInst>(Built) ? "pair" : "old");
  if (isa<AtomicCmpXchgInst>(Built))
    return {B.CreateExtractValue(Built, 0), B.CreateExtractValue(Built, 1)};

  Value *Old = reinterpret(
      B, guardLanes(B, joinRegisters(Built), A.Guards.OnResult), Carrier);
  if (!Compare)
    return {Old, nullptr};
  Type *Bits = B.getIntNTy(A.Written.bits());
  Value *Found = reinterpret(B, Old, Bits);
  return {Old, B.CreateICmpEQ(Found, reinterpret(B, Compare, Bits))};
}

Outcome buildAccess(IRBuilderBase &B, const Goal &G, const Access &A,
                    const Location &At, Value *Val, Value *Compare) {
  return AccessBuilder(B, G, A, At, Val, Compare).build();
}

} // namespace atomic_tblgen::detail
