//===- Swaps.h - A compare-swap, however it is written ----------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_SWAPS_H
#define ATOMIC_TBLGEN_ANALYSIS_SWAPS_H

#include "Analysis/Reader.h"

namespace atomic_tblgen::detail {

/// A `cmpxchg`, or a call that returns what it found.
struct Swap {
  const llvm::Instruction *I;
  const llvm::Value *Address;
  const llvm::Value *Expected;
  const llvm::Value *New;
  // Of a call. An instruction's are for the reader to say.
  AtomicOrdering Ordering = AtomicOrdering::Monotonic;
  ScopeKind Scope = ScopeKind::System;

  /// Whether \p V has the bits that it found in memory.
  bool hasFound(const llvm::Value *V) const;

  /// Whether \p Other is a load of the same bytes.
  bool isReadBy(const llvm::Value *Other) const;
};

/// The reader must be in \p I's function, for this and the next.
std::optional<Swap> readSwap(const llvm::Instruction &I, Reader &From);

AtomicFacts readFacts(const Swap &Try, Reader &From);

/// The value whose bits \p V has.
const llvm::Value *stripBitCasts(const llvm::Value *V);

} // namespace atomic_tblgen::detail

#endif
