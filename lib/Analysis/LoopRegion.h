//===- LoopRegion.h - The code that an update could replace -----*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_LOOPREGION_H
#define ATOMIC_TBLGEN_ANALYSIS_LOOPREGION_H

#include "Analysis/Swaps.h"
#include "llvm/ADT/SetVector.h"

namespace atomic_tblgen::detail {

using BlockList = llvm::SmallVector<const llvm::BasicBlock *, 4>;

/// A small loop whose one effect is a compare-swap.
struct LoopRegion {
  static constexpr unsigned MaxBlocks = 12;

  explicit LoopRegion(const Swap &Main) : Main(Main) {}

  Swap Main;
  /// A first try that the optimizer has put before the loop. The region then
  /// begins there, in the middle of a block that is not among its own.
  std::optional<Swap> Peeled;
  const llvm::BasicBlock *Entry = nullptr; ///< The block that leads to it.
  BlockList Blocks;                        ///< The loop's header comes first.
  llvm::SmallSetVector<const llvm::Instruction *, 32> Instructions;

  /// The first guess: a value from outside, or a load at the top of the loop.
  /// It may be the whole result of a peeled try that is yet to be added.
  const llvm::Value *FirstGuess = nullptr;
  /// Those that later code uses other than by a phi at an exit.
  llvm::SmallVector<const llvm::Instruction *, 2> Escaping;

  const llvm::BasicBlock *getHeader() const { return Blocks.front(); }

  /// Whether \p Used is in the region, or on an edge that leaves it.
  bool holds(const llvm::Use &Used) const;
};

/// \p Loop has its header first.
std::optional<LoopRegion> findRegion(const Swap &Main, const BlockList &Loop);

/// The same region from its peeled first try on, if it has one. The reader must
/// be in its function.
std::optional<LoopRegion> addPeeledTry(LoopRegion Region, Reader &From);

/// Whether \p I only computes a value, and may do so anywhere.
bool isPure(const llvm::Instruction &I);

} // namespace atomic_tblgen::detail

#endif
