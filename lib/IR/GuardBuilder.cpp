//===- GuardBuilder.cpp - Fences, and what holds the compiler back --------===//

#include "IR/GuardBuilder.h"
#include "Compat.h"
#include "Core/Catalog/Subtarget.h"
#include "IR/AccessBuilder.h"
#include "IR/Types.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/MemoryModelRelaxationAnnotations.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace atomic_tblgen::detail {

// An annotation lasts until instruction selection, and there gives no code.
Value *hide(IRBuilderBase &B, Value *V) {
  Value *Nothing = ConstantPointerNull::get(B.getPtrTy());
  Type *Ty = V->getType();
  if (Ty->isPointerTy())
    return B.CreateIntrinsic(
        llvm::Intrinsic::ptr_annotation, {Ty, Nothing->getType()},
        {V, Nothing, Nothing, B.getInt32(0), Nothing}, {}, "hidden");
  Type *Bits = B.getIntNTy(Ty->getPrimitiveSizeInBits());
  return reinterpret(B,
                     B.CreateIntrinsic(llvm::Intrinsic::annotation,
                                       {Bits, Nothing->getType()},
                                       {reinterpret(B, V, Bits), Nothing,
                                        Nothing, B.getInt32(0)},
                                       {}, "hidden"),
                     Ty);
}

Value *guardLanes(IRBuilderBase &B, Value *V, StringRef Constraint) {
  if (Constraint.empty())
    return V;
  CallInst *Same = B.CreateCall(
      InlineAsm::get(FunctionType::get(V->getType(), V->getType(), false), "",
                     ("=" + Constraint + ",0").str(), /*hasSideEffects=*/false),
      V, "own");
  Same->setDoesNotThrow();
  Same->setDoesNotAccessMemory();
  Same->addFnAttr(Attribute::WillReturn);
  return Same;
}

/// A pointer that alias analysis takes for an object of its own. llc gives no
/// alias scopes to a call that gets one: see ScopedArguments.
static Value *buildAnchor(IRBuilderBase &B) {
  auto *Anchor = cast<CallInst>(hide(B, PoisonValue::get(B.getPtrTy())));
  Anchor->setName("anchor");
  Anchor->addRetAttr(Attribute::NoAlias);
  compat::captureInResult(*Anchor, 0);
  return Anchor;
}

/// Inline assembly that no access is moved across.
static void buildClobber(IRBuilderBase &B, const Subtarget &ST,
                         const Barrier &Which) {
  unsigned Bits = B.GetInsertBlock()->getDataLayout().getPointerSizeInBits();
  StringRef Register = "r";
  for (const AsmRegister &Each : getTarget(ST).AsmRegisters)
    if (Each.Bits == Bits)
      Register = Each.Constraint;
  // A call reaches `noalias` memory only through its operands. Alias analysis
  // knows that no call returns such a pointer, but does not look through a
  // freeze.
  SmallVector<Value *, 2> Operands = {
      B.CreateFreeze(hide(B, PoisonValue::get(B.getPtrTy())), "anywhere")};
  if (Which.IsAnchored)
    Operands.push_back(buildAnchor(B));
  std::string Constraints;
  SmallVector<Type *, 2> Types;
  for (const Value *Each : Operands) {
    Constraints += Register.str() + ",";
    Types.push_back(Each->getType());
  }
  B.CreateCall(InlineAsm::get(FunctionType::get(B.getVoidTy(), Types, false),
                              Which.Assembly, Constraints + "~{memory}",
                              /*hasSideEffects=*/true),
               Operands)
      ->setDoesNotThrow();
}

static void buildBackEndBarrier(IRBuilderBase &B) {
  CallInst *Statement =
      B.CreateCall(InlineAsm::get(FunctionType::get(B.getVoidTy(), false), "",
                                  "~{memory}", /*hasSideEffects=*/true));
  Statement->setDoesNotThrow();
  Statement->setOnlyAccessesInaccessibleMemory();
}

static void buildWait(IRBuilderBase &B, const Guard &Wait) {
  CallInst *Call = nullptr;
  if (Wait.Type.isVoid()) {
    Call = B.CreateCall(InlineAsm::get(FunctionType::get(B.getVoidTy(), false),
                                       Wait.Name, "", /*hasSideEffects=*/true));
    Call->setDoesNotThrow();
  } else {
    Type *Ty = toIRType(B.getContext(), Wait.Type);
    Call = B.CreateCall(B.GetInsertBlock()->getModule()->getOrInsertFunction(
                            Wait.Name, B.getVoidTy(), Ty),
                        ConstantInt::get(Ty, Wait.Operand));
  }
  // Otherwise it counts as a store, and later loads stop being scalar.
  Call->setOnlyAccessesInaccessibleMemory();
}

static void buildFence(IRBuilderBase &B, const Barrier &Which) {
  LLVMContext &Context = B.getContext();
  FenceInst *Fence = B.CreateFence(
      Which.Fence.Ordering, Context.getOrInsertSyncScopeID(Which.SyncScope));
  if (Which.Tag)
    Fence->setMetadata(LLVMContext::MD_mmra,
                       MMRAMetadata::getTagMD(Context, Which.Tag->get("Prefix"),
                                              Which.Tag->get("Suffix")));
}

void buildBarriers(IRBuilderBase &B, const Subtarget &ST,
                   ArrayRef<Barrier> Barriers) {
  for (const Barrier &Each : Barriers)
    if (Each.Kind == GuardKind::Wait)
      buildWait(B, *Each.Wait);
    else if (Each.Kind == GuardKind::BackEndBarrier)
      buildBackEndBarrier(B);
    else if (Each.Kind == GuardKind::Separator)
      B.CreateIntrinsic(llvm::Intrinsic::sideeffect, ArrayRef<Type *>(), {});
    else if (Each.isFence() && Each.Assembly.empty())
      buildFence(B, Each);
    else
      buildClobber(B, ST, Each);
}

} // namespace atomic_tblgen::detail
