//===- FlowOrder.h - The order in which llc visits blocks -------*- C++ -*-===//
//
// Lanes that part at a branch take turns, so llc strings the arms together and
// lets the wave skip each. That adds paths which the IR does not have.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_FLOWORDER_H
#define ATOMIC_TBLGEN_ANALYSIS_FLOWORDER_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

namespace atomic_tblgen::detail {

class FlowOrder {
public:
  struct Node {
    const llvm::BasicBlock *Block;
    /// By their places in Nodes, without the edges that close a loop.
    llvm::SmallVector<unsigned, 2> Predecessors = {};
    llvm::SmallVector<unsigned, 1> Latches = {}; ///< Those edges.
    /// Zero, or a number for the blocks from a branch that llc may rearrange to
    /// where its arms meet.
    unsigned Tangle = 0;
    /// The tangle from any of whose blocks a new path may lead here, if any.
    unsigned EnteredFrom = 0;
  };

  FlowOrder(const llvm::Function &F, const llvm::DominatorTree &Dominators,
            const llvm::LoopInfo &Loops);

  /// Zero for a block that is in no tangle, or unreachable.
  unsigned getTangle(const llvm::BasicBlock *Block) const {
    auto Place = Places.find(Block);
    return Place == Places.end() ? 0 : Nodes[Place->second].Tangle;
  }

  /// An estimate of the most 32-bit registers that values fill at one time.
  unsigned countRegisters() const;

  std::vector<Node> Nodes; ///< The reachable blocks, in reverse post-order.
  unsigned Tangles = 0;
  bool HasLoops = false;

private:
  void markTangle(unsigned Fork, const llvm::BasicBlock *Meeting);

  llvm::DenseMap<const llvm::BasicBlock *, unsigned> Places;
};

} // namespace atomic_tblgen::detail

#endif
