//===- Blocks.cpp - Control flow at an insertion point --------------------===//

#include "IR/Blocks.h"

using namespace llvm;

namespace atomic_tblgen::detail {

BasicBlock *splitHere(IRBuilderBase &B, const Twine &Name) {
  // The block may be unfinished, which splitBasicBlock does not allow.
  BasicBlock *Head = B.GetInsertBlock();
  BasicBlock *Tail = BasicBlock::Create(B.getContext(), Name, Head->getParent(),
                                        Head->getNextNode());
  Tail->splice(Tail->end(), Head, B.GetInsertPoint(), Head->end());
  Tail->replaceSuccessorsPhiUsesWith(Head, Tail);
  // Outside the entry block they would be dynamic, which not every GPU allows.
  if (Head->isEntryBlock())
    for (Instruction &I : make_early_inc_range(*Tail))
      if (auto *Slot = dyn_cast<AllocaInst>(&I);
          Slot && isa<Constant>(Slot->getArraySize()))
        Slot->moveBefore(*Head, Head->end());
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

} // namespace atomic_tblgen::detail
