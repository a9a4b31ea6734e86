//===- Emulation.cpp - Running the builder's code on the host -------------===//

#include "Emulation.h"
#include "atomic-tblgen/Builder.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/TargetSelect.h"

namespace word_machine {
#include "atomic-tblgen/Detail/AtomicIntrinsics.inc"
#include "atomic-tblgen/Detail/AtomicOverloads.inc"
} // namespace word_machine

using namespace atomic_tblgen;

constexpr Catalog WordMachine(word_machine::AtomicIntrinsics,
                              word_machine::AtomicOverloads);

Emulation::Emulation() {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  JIT = valueOf(llvm::orc::LLJITBuilder().create());
}

Atomic Emulation::compile(const std::string &Pairs,
                          llvm::Type *(*GetType)(llvm::LLVMContext &),
                          std::optional<uint64_t> Constant) {
  auto Context = std::make_unique<llvm::LLVMContext>();
  auto M = std::make_unique<llvm::Module>("emulation", *Context);
  llvm::IRBuilder<> B(*Context);
  llvm::Type *Wide = B.getInt64Ty();
  std::string Name = "emulated" + std::to_string(Count++);
  auto *F = llvm::Function::Create(
      llvm::FunctionType::get(Wide, {B.getPtrTy(), Wide, Wide}, false),
      llvm::Function::ExternalLinkage, Name, *M);
  B.SetInsertPoint(llvm::BasicBlock::Create(*Context, "entry", F));

  llvm::Type *Type = GetType(*Context);
  llvm::Type *Bits = B.getIntNTy(Type->getPrimitiveSizeInBits());
  Request Asked = requestOf("cpu=" + CPU + " " + Pairs);
  AtomicOperands Operands;
  Operands.Address = F->getArg(0);
  llvm::Value *Val = F->getArg(1);
  if (Constant)
    Val = B.getInt64(*Constant);
  Operands.Val = B.CreateBitCast(B.CreateTrunc(Val, Bits), Type);
  if (Asked.Op == Operation::CmpXchg)
    Operands.Compare = B.CreateBitCast(B.CreateTrunc(F->getArg(2), Bits), Type);
  AtomicResult Built = valueOf(createAtomic(B, Asked, Operands, WordMachine));
  EXPECT_EQ(Built.Verdict, VerdictKind::Emulated) << Pairs;

  llvm::Value *Old = Built.Old
                         ? B.CreateZExt(B.CreateBitCast(Built.Old, Bits), Wide)
                         : B.getInt64(0);
  if (Built.Success)
    Old = B.CreateOr(Old, B.CreateShl(B.CreateZExt(Built.Success, Wide), 63));
  B.CreateRet(Old);
  adapt(*F);
  EXPECT_FALSE(llvm::verifyModule(*M, &llvm::errs())) << Pairs;
  llvm::cantFail(JIT->addIRModule({std::move(M), std::move(Context)}));
  return valueOf(JIT->lookup(Name)).toPtr<Atomic>();
}
