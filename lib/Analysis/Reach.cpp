//===- Reach.cpp - What can run before or after some instructions ---------===//

#include "Analysis/Reach.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace atomic_tblgen::detail {

bool Reach::contains(const Instruction &I) const {
  const Instruction *Start = Starts.lookup(I.getParent());
  return Start && (Start == &I || Start->comesBefore(&I) == (Way == Later));
}

void Reach::enter(const Instruction &I, InstructionList &Pending) {
  const auto *Call = dyn_cast<CallBase>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  if (!Callee || Callee->isDeclaration() || !Entered.insert(Callee).second)
    return;
  for (const BasicBlock &Block : *Callee)
    if (Way == Later ? Block.isEntryBlock() : isa<ReturnInst>(Block.back()))
      Pending.push_back(Way == Later ? &Block.front() : &Block.back());
}

void Reach::leave(const BasicBlock &Block, InstructionList &Pending) {
  if (Way == Later)
    for (const BasicBlock *Next : successors(&Block))
      Pending.push_back(&Next->front());
  else
    for (const BasicBlock *Previous : predecessors(&Block))
      Pending.push_back(&Previous->back());

  const Function *F = Block.getParent();
  bool Ends =
      Way == Later ? isa<ReturnInst>(Block.back()) : Block.isEntryBlock();
  if (Far == Callers && Ends && Left.insert(F).second)
    for (const User *Each : F->users())
      if (const auto *Call = dyn_cast<CallBase>(Each))
        Pending.push_back(Call);
}

void Reach::add(const Instruction &Seed) {
  SmallVector<const Instruction *, 16> Pending = {&Seed};
  while (!Pending.empty()) {
    const Instruction *I = Pending.pop_back_val();
    if (contains(*I))
      continue;
    const Instruction *Known = std::exchange(Starts[I->getParent()], I);
    if (!Known)
      leave(*I->getParent(), Pending);
    for (; Far != OwnFunction && I != Known;
         I = Way == Later ? I->getNextNode() : I->getPrevNode())
      enter(*I, Pending);
  }
}

} // namespace atomic_tblgen::detail
