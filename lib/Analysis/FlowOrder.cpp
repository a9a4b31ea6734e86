//===- FlowOrder.cpp - The order in which llc visits blocks ---------------===//

#include "Analysis/FlowOrder.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace atomic_tblgen::detail {

/// Null if the paths from \p Block end apart.
static const BasicBlock *findMeeting(const BasicBlock *Block,
                                     const PostDominatorTree &Exits) {
  const DomTreeNode *Node = Exits.getNode(Block);
  return Node && Node->getIDom() ? Node->getIDom()->getBlock() : nullptr;
}

/// Whether llc adds no path for the branch that ends \p Block: it only skips
/// some blocks, or only repeats a loop.
static bool staysAsItIs(const BasicBlock *Block, const BasicBlock *Meeting,
                        const LoopInfo &Loops) {
  if (succ_size(Block) < 2)
    return true;
  if (succ_size(Block) > 2 || !is_contained(successors(Block), Meeting))
    return false;
  // Every way out of a loop is moved to its end.
  const Loop *Around = Loops.getLoopFor(Block);
  return !Around || Around->contains(Meeting) ||
         is_contained(successors(Block), Around->getHeader());
}

void FlowOrder::markTangle(unsigned Fork, const BasicBlock *Meeting) {
  Nodes[Fork].Tangle = ++Tangles;
  SmallVector<unsigned, 16> Pending = {Fork};
  while (!Pending.empty()) {
    unsigned At = Pending.pop_back_val();
    for (const BasicBlock *Next : successors(Nodes[At].Block))
      if (unsigned To = Places[Next];
          To > At && Next != Meeting && !Nodes[To].Tangle) {
        Nodes[To].Tangle = Tangles;
        Pending.push_back(To);
      }
  }
}

FlowOrder::FlowOrder(const Function &F, const DominatorTree &Dominators,
                     const LoopInfo &Loops) {
  for (const BasicBlock *Block :
       ReversePostOrderTraversal<const Function *>(&F)) {
    Places[Block] = Nodes.size();
    Nodes.push_back({Block});
  }
  if (succ_empty(&F.getEntryBlock()))
    return;
  PostDominatorTree Exits(const_cast<Function &>(F));
  BitVector IsPlain(Nodes.size());
  for (auto [At, Own] : enumerate(Nodes)) {
    // Where the arms of one plain branch meet, nothing else can come between.
    const DomTreeNode *Above = Dominators.getNode(Own.Block)->getIDom();
    bool ClosesPlain = Above && IsPlain[Places[Above->getBlock()]] &&
                       findMeeting(Above->getBlock(), Exits) == Own.Block;
    for (unsigned Earlier : Own.Predecessors)
      if (!IsPlain[Earlier] || (Own.Predecessors.size() > 1 && !ClosesPlain))
        Own.EnteredFrom = std::max(Own.EnteredFrom, Nodes[Earlier].Tangle);

    const BasicBlock *Meeting = findMeeting(Own.Block, Exits);
    IsPlain[At] = staysAsItIs(Own.Block, Meeting, Loops);
    if (!IsPlain[At] && !Own.Tangle)
      markTangle(At, Meeting);
    for (const BasicBlock *Next : successors(Own.Block))
      if (unsigned To = Places[Next]; To > At) {
        Nodes[To].Predecessors.push_back(At);
      } else {
        Nodes[To].Latches.push_back(At);
        HasLoops = true;
      }
  }
}

unsigned FlowOrder::countRegisters() const {
  const Function &F = *Nodes.front().Block->getParent();
  auto Count = [&](const Value &V) -> unsigned {
    return V.getType()->isSized()
               ? divideCeil(F.getDataLayout()
                                .getTypeSizeInBits(V.getType())
                                .getKnownMinValue(),
                            32)
               : 0;
  };
  // Backwards, a value lives from the first use that is met to its definition.
  DenseSet<const Value *> Met;
  unsigned Live = 0;
  unsigned Most = 0;
  for (const Node &Each : reverse(Nodes))
    for (const Instruction &I : reverse(*Each.Block)) {
      if (!Met.insert(&I).second)
        Live -= Count(I);
      for (const Value *Operand : I.operand_values())
        if (isa<Instruction, Argument>(Operand) && Met.insert(Operand).second)
          Live += Count(*Operand);
      Most = std::max(Most, Live);
    }
  return Most;
}

} // namespace atomic_tblgen::detail
