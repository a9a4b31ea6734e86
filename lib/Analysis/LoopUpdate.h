//===- LoopUpdate.h - The one update that a retry loop does -----*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_LOOPUPDATE_H
#define ATOMIC_TBLGEN_ANALYSIS_LOOPUPDATE_H

#include "Analysis/SoloRun.h"

namespace atomic_tblgen::detail {

struct LoopUpdate {
  explicit LoopUpdate(LoopRegion Region) : Region(std::move(Region)) {}

  LoopRegion Region;
  TermPool Terms;

  Operation Op = Operation::Other;
  llvm::Type *Ty = nullptr;
  const Term *Operand = nullptr;
  llvm::SmallVector<const Term *, 1> Loads; ///< Those that the terms need.

  /// For a minimum or a maximum that the loop finds by comparing. One of floats
  /// is that operation only for an operand that is normal or infinite.
  std::optional<Pivot> Against;
  unsigned SkippedRanks = 0; ///< Those of a first guess that ends the loop.
  /// Each with the ranks of the old value that lead to it.
  llvm::SmallVector<std::pair<Ending, unsigned>, 2> Endings;

  // How the loop differs from the operation.
  bool KeepsNaN = false;      ///< It leaves a NaN that it finds in memory.
  bool EquatesFloats = false; ///< Its test for success compares floats.
  bool Flushes = false;       ///< Its arithmetic may flush denormals.

  bool comparesFloats() const { return Against && Ty->isFloatingPointTy(); }

  /// Whether the loop is a maximum that keeps a NaN. For a positive operand an
  /// unsigned maximum of the bits does that, unless memory's sign is set.
  bool isMaximumOfBits() const { return KeepsNaN && Op == Operation::FMax; }

  /// Whether the code after the loop depends on what memory held.
  bool usesOldValue() const;
};

/// Null unless \p Loop, which has its header first, is one update by \p Main.
/// The reader must be in its function.
std::unique_ptr<LoopUpdate> findUpdate(const Swap &Main, const BlockList &Loop,
                                       Reader &From);

} // namespace atomic_tblgen::detail

#endif
