//===- Histogram.cpp - The example of docs/front-ends.md ------------------===//

#include "atomic-tblgen/Builder.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

// BEGIN
static Expected<Value *> addToBin(IRBuilderBase &B, StringRef CPU, Value *Bin,
                                  Value *Weight) {
  atomic_tblgen::Request Add;
  Add.CPU = CPU;
  Add.Op = atomic_tblgen::Operation::FAdd;
  Add.Ordering = AtomicOrdering::AcquireRelease;
  Add.Scope = atomic_tblgen::ScopeKind::Device;
  Add.Frontend = "clang";

  // As inside [[clang::atomic(ignore_denormal_mode)]] { ... }.
  atomic_tblgen::OptionScope Flushing(Add, {"ignore_denormal_mode"});

  atomic_tblgen::AtomicOperands Operands;
  Operands.Address = Bin;
  Operands.Val = Weight;
  Expected<atomic_tblgen::AtomicResult> Built =
      atomic_tblgen::createAtomic(B, Add, Operands);
  if (!Built)
    return Built.takeError(); // It says why not, and what would work.
  return Built->Old;
}
// END

int main(int argc, char **argv) {
  ExitOnError ExitOnErr("histogram: ");
  if (argc != 2)
    ExitOnErr(createStringError("give a processor"));

  LLVMContext Context;
  Module M("histogram", Context);
  IRBuilder<> B(Context);
  Function *F = Function::Create(
      FunctionType::get(B.getFloatTy(), {B.getPtrTy(1), B.getFloatTy()}, false),
      Function::ExternalLinkage, "add_to_bin", M);
  B.SetInsertPoint(BasicBlock::Create(Context, "entry", F));
  B.CreateRet(ExitOnErr(addToBin(B, argv[1], F->getArg(0), F->getArg(1))));
  outs() << M;
}
