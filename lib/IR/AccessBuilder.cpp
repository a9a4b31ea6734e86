//===- AccessBuilder.cpp - One planned access as IR -----------------------===//

#include "IR/AccessBuilder.h"
#include "Core/Internals.h"
#include "Core/Overloads.h"
#include "IR/Types.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace atomic_tblgen::detail {

AtomicRMWInst::BinOp toBinOp(Operation Op) {
  for (unsigned Each = AtomicRMWInst::FIRST_BINOP;
       Each <= AtomicRMWInst::LAST_BINOP; ++Each)
    if (AtomicRMWInst::getOperationName(AtomicRMWInst::BinOp(Each)) ==
        getName(Op))
      return AtomicRMWInst::BinOp(Each);
  // What a store does to memory.
  return AtomicRMWInst::Xchg;
}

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

void buildFence(IRBuilderBase &B, const Goal &G, AtomicOrdering Ordering) {
  if (Ordering != AtomicOrdering::Monotonic)
    B.CreateFence(Ordering, B.getContext().getOrInsertSyncScopeID(G.SyncScope));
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
        Carrier(toIRType(B.getContext(), A.What.Type)),
        Val(reinterpret(B, Val, Carrier)),
        Compare(reinterpret(B, Compare, Carrier)) {}

  Outcome build();

private:
  Instruction *buildPlain();
  Instruction *buildAsm();
  Instruction *buildCall();
  Value *joinRegisters(Value *Registers);

  Value *getPointer() {
    return At.getPointer(
        B, findAddressSpace(*A.What.Arch, A.What.Storage)->Number);
  }

  IRBuilderBase &B;
  const Goal &G;
  const Access &A;
  const Location &At;
  Type *Carrier;
  Value *Val;
  Value *Compare;
};

} // namespace

Instruction *AccessBuilder::buildPlain() {
  Value *Pointer = getPointer();
  // A piece, or an enclosing word, has just its natural alignment.
  Align Alignment(A.What.bits() / 8);
  if (A.What.bits() == G.What.bits())
    Alignment = std::max(Alignment, Align(G.Align));
  llvm::SyncScope::ID Scope =
      B.getContext().getOrInsertSyncScopeID(G.SyncScope);
  switch (A.What.Op) {
  case Operation::Load:
    return B.Insert(new LoadInst(Carrier, Pointer, "", A.Volatile, Alignment,
                                 A.Success, Scope));
  case Operation::Store:
    return B.Insert(
        new StoreInst(Val, Pointer, A.Volatile, Alignment, A.Success, Scope));
  case Operation::CmpXchg: {
    AtomicCmpXchgInst *Swap = B.CreateAtomicCmpXchg(
        Pointer, Compare, Val, Alignment, A.Success, A.Failure, Scope);
    Swap->setVolatile(A.Volatile);
    return Swap;
  }
  default: {
    AtomicRMWInst *Update = B.CreateAtomicRMW(toBinOp(A.What.Op), Pointer, Val,
                                              Alignment, A.Success, Scope);
    Update->setVolatile(A.Volatile);
    return Update;
  }
  }
}

Instruction *AccessBuilder::buildAsm() {
  AsmStatement Asm = getAsm(A);
  Type *Register = toIRType(B.getContext(), Asm.Register);
  SmallVector<Value *, 20> Args = {getPointer()};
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

  Type *Result = A.What.Op == Operation::Store ? B.getVoidTy() : Register;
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
  Location Place = At.convert(B, TypeOf(*findOperand(Info, Role::Address)),
                              findOperand(Info, Role::Index));
  ArrayRef<Value *> Indices = Place.getIndices();

  auto GetArgument = [&](const Operand &Op) -> Value * {
    switch (Op.Use) {
    case Role::Data:
      return Val;
    case Role::Compare:
      return Compare;
    case Role::Address:
      return Place.getBase();
    case Role::Index:
    case Role::OptionalIndex:
      return Indices.empty() ? Constant::getNullValue(TypeOf(Op))
                             : Indices.consume_front();
    case Role::Immediate:
      return Constant::getNullValue(TypeOf(Op));
    case Role::CachePolicy:
      return ConstantInt::get(TypeOf(Op), A.CachePolicy, /*IsSigned=*/false,
                              /*ImplicitTrunc=*/true);
    case Role::Ordering:
      return ConstantInt::get(TypeOf(Op), unsigned(toCABI(A.Success)),
                              /*IsSigned=*/false, /*ImplicitTrunc=*/true);
    case Role::Scope:
      return MetadataAsValue::get(
          Context, MDNode::get(Context, MDString::get(Context, G.SyncScope)));
    }
    llvm_unreachable("every role is handled");
  };
  SmallVector<Value *, 12> Args;
  for (const Operand &Op : Info.Operands)
    Args.push_back(GetArgument(Op));
  return B.CreateCall(
      declare(*B.GetInsertBlock()->getModule(), Records, *A.Callee), Args);
}

Outcome AccessBuilder::build() {
  Instruction *Built = A.Way == Route::Plain ? buildPlain()
                       : A.Way == Route::Asm ? buildAsm()
                                             : buildCall();
  for (StringRef Name : getTags(G, A))
    Built->setMetadata(Name, MDNode::get(B.getContext(), {}));
  if (!A.What.Used || Built->getType()->isVoidTy())
    return {};
  if (isa<AtomicCmpXchgInst>(Built))
    return {B.CreateExtractValue(Built, 0), B.CreateExtractValue(Built, 1)};

  Value *Old = reinterpret(B, joinRegisters(Built), Carrier);
  if (!Compare)
    return {Old, nullptr};
  Type *Bits = B.getIntNTy(A.What.bits());
  Value *Found = reinterpret(B, Old, Bits);
  return {Old, B.CreateICmpEQ(Found, reinterpret(B, Compare, Bits))};
}

Outcome buildAccess(IRBuilderBase &B, const Goal &G, const Access &A,
                    const Location &At, Value *Val, Value *Compare) {
  return AccessBuilder(B, G, A, At, Val, Compare).build();
}

} // namespace atomic_tblgen::detail
