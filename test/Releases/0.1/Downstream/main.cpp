//===- main.cpp - Resolving and building with a catalog of one's own ------===//

#include "atomic-tblgen/Builder.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

namespace acme {
#include "AcmeIntrinsics.inc"
#include "AcmeOverloads.inc"
#define GET_ATOMIC_INTRINSIC_IDS
#include "AcmeIntrinsics.inc"

constexpr atomic_tblgen::Catalog Records(AtomicIntrinsics, AtomicOverloads);
} // namespace acme

using namespace llvm;
using namespace atomic_tblgen;

static const ExitOnError Check("acme: ");

/// A portable request, on a processor that only Acme.td knows.
static void addPortableFunction(Module &M, StringRef CPU) {
  Request Asked;
  Asked.Name = "add";
  Asked.CPU = CPU;
  Asked.Op = Operation::Add;
  Asked.Type = ValueType::getInteger(32);
  Asked.Storage = StorageKind::Global;
  Check(createAtomicFunction(M, Asked, acme::Records));
}

/// A call to the intrinsic that Acme.td adds.
static void addMultiplyFunction(Module &M, StringRef CPU) {
  Subtarget Chip = Check(acme::Records.getSubtarget(CPU));
  Overload Multiply = Check(
      Chip.resolve(acme::amdgcn_acme_atomic_mul, ValueType::getInteger(64)));
  outs() << "; " << Multiply.MangledName << " is " << Multiply.Instruction
         << '\n';

  IRBuilder<> B(M.getContext());
  auto *Signature =
      FunctionType::get(B.getInt64Ty(), {B.getPtrTy(1), B.getInt64Ty()}, false);
  Function *F =
      Function::Create(Signature, Function::ExternalLinkage, "multiply", M);
  B.SetInsertPoint(BasicBlock::Create(M.getContext(), "entry", F));
  B.CreateRet(Check(createIntrinsicCall(
      B, Multiply, {F->getArg(0), F->getArg(1)}, acme::Records)));
}

int main(int argc, char **argv) {
  StringRef CPU = argc > 1 ? argv[1] : "gfx1299";
  LLVMContext Context;
  Module M("acme", Context);
  addPortableFunction(M, CPU);
  addMultiplyFunction(M, CPU);
  outs() << M;
  return verifyModule(M, &errs());
}
