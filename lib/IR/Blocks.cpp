//===- Blocks.cpp - Control flow at an insertion point --------------------===//

#include "IR/Blocks.h"
#include "Compat.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace atomic_tblgen::detail {

bool beginsBlock(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && (Call->getIntrinsicID() ==
                      llvm::Intrinsic::experimental_convergence_entry ||
                  Call->getIntrinsicID() ==
                      llvm::Intrinsic::experimental_convergence_loop);
}

/// Outside the entry block it would be dynamic, which not every GPU allows.
static bool isStaticAlloca(const BasicBlock &Head, const Instruction &I) {
  const auto *Slot = dyn_cast<AllocaInst>(&I);
  return Slot && Head.isEntryBlock() && isa<Constant>(Slot->getArraySize());
}

BasicBlock *splitHere(IRBuilderBase &B, const Twine &Name) {
  // The block may be unfinished, which splitBasicBlock does not allow.
  BasicBlock *Head = B.GetInsertBlock();
  BasicBlock *Tail = BasicBlock::Create(B.getContext(), Name, Head->getParent(),
                                        Head->getNextNode());
  Tail->splice(Tail->end(), Head, B.GetInsertPoint(), Head->end());
  if (compat::hasTerminator(*Tail))
    Tail->replaceSuccessorsPhiUsesWith(Head, Tail);
  // At the start, an alloca is out of the way of the next split.
  BasicBlock::iterator Start = Head->begin();
  for (Instruction &I : make_early_inc_range(*Tail))
    if (isStaticAlloca(*Head, I))
      I.moveBefore(*Head, Start);
    else if (beginsBlock(I))
      I.moveBefore(*Head, Head->end());
  B.SetInsertPoint(Head);
  return Tail;
}

BasicBlock *addBlock(BasicBlock *Next, const Twine &Name) {
  return BasicBlock::Create(Next->getContext(), Name, Next->getParent(), Next);
}

void continueIn(IRBuilderBase &B, BasicBlock *Block) {
  DebugLoc Where = B.getCurrentDebugLocation();
  B.SetInsertPoint(Block, Block->begin());
  B.SetCurrentDebugLocation(Where);
}

DoLoop::DoLoop(IRBuilderBase &B, const Twine &Name, ArrayRef<Value *> First)
    : B(B), Exit(splitHere(B, "done")), Body(addBlock(Exit, Name)) {
  BasicBlock *Entry = B.GetInsertBlock();
  B.CreateBr(Body);
  B.SetInsertPoint(Body);
  for (Value *Each : First) {
    Carried.push_back(B.CreatePHI(Each->getType(), 2, "seen"));
    Carried.back()->addIncoming(Each, Entry);
  }
}

void DoLoop::finish(Value *Done, ArrayRef<Value *> Next) {
  for (auto [Phi, Each] : zip_equal(Carried, Next))
    Phi->addIncoming(Each, B.GetInsertBlock());
  B.CreateCondBr(Done, Exit, Body);
  continueIn(B, Exit);
}

Value *buildIf(IRBuilderBase &B, Value *Cond, const Twine &Name,
               function_ref<Value *()> Then, Value *Else) {
  BasicBlock *Join = splitHere(B, "joined");
  BasicBlock *Head = B.GetInsertBlock();
  BasicBlock *Taken = addBlock(Join, Name);
  B.CreateCondBr(Cond, Taken, Join);
  B.SetInsertPoint(Taken);
  Value *Result = Then();
  BasicBlock *Last = B.GetInsertBlock();
  B.CreateBr(Join);
  continueIn(B, Join);
  PHINode *Phi = B.CreatePHI(Else->getType(), 2);
  Phi->addIncoming(Else, Head);
  Phi->addIncoming(Result, Last);
  return Phi;
}

} // namespace atomic_tblgen::detail
