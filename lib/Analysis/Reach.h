//===- Reach.h - What can run before or after some instructions -*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_REACH_H
#define ATOMIC_TBLGEN_ANALYSIS_REACH_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/Instruction.h"

namespace atomic_tblgen::detail {

/// The instructions that can run after one of its seeds, or before one. All
/// seeds together cost time linear in the module.
class Reach {
public:
  enum Direction : uint8_t { Later, Earlier };
  /// Each takes in those before it.
  enum Extent : uint8_t { OwnFunction, Callees, Callers };

  Reach(Direction Way, Extent Far) : Way(Way), Far(Far) {}

  void add(const llvm::Instruction &Seed);

  /// True of a seed too.
  bool contains(const llvm::Instruction &I) const;

private:
  using InstructionList = llvm::SmallVectorImpl<const llvm::Instruction *>;

  void enter(const llvm::Instruction &Call, InstructionList &Pending);
  void leave(const llvm::BasicBlock &Block, InstructionList &Pending);

  Direction Way;
  Extent Far;
  /// Where each block's share begins, as one goes this way.
  llvm::DenseMap<const llvm::BasicBlock *, const llvm::Instruction *> Starts;
  llvm::DenseSet<const llvm::Function *> Entered;
  llvm::DenseSet<const llvm::Function *> Left;
};

} // namespace atomic_tblgen::detail

#endif
