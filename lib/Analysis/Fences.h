//===- Fences.h - Fences, as instructions and as calls ----------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_FENCES_H
#define ATOMIC_TBLGEN_ANALYSIS_FENCES_H

#include "Analysis/AsmReader.h"
#include "Core/Plan/Problem.h"
#include "Core/Request/Goal.h"
#include "llvm/IR/InstrTypes.h"

namespace atomic_tblgen::detail {

struct FenceFacts {
  AtomicOrdering Ordering;
  ScopeKind Scope;
  StorageSet Orders = StorageSet::all();

  /// For a fence that is at least as strong.
  Request toRequest() const;
};

/// What \p I orders, if it is a fence or a call of a FenceIntrinsic.
std::optional<FenceFacts> readFence(const llvm::Instruction &I,
                                    const Subtarget &ST);

/// The same, or if it is inline assembly of a fence and nothing else.
std::optional<FenceFacts> readFence(const llvm::Instruction &I,
                                    const Subtarget &ST, AsmReader &Assembly);

/// The scope of an atomic instruction. One that is unknown counts as the
/// widest.
ScopeKind getScope(const llvm::Instruction &I, const Subtarget &ST);

/// The error for a call of a FenceIntrinsic that llc cannot compile.
std::optional<Problem> judgeFenceCall(const llvm::CallBase &Call,
                                      const Subtarget &ST);

/// Whether \p I is a call that may order accesses in a way that readFence does
/// not tell: code that we cannot see, or an ordered access in inline assembly.
bool mayHideFence(const llvm::Instruction &I, const Subtarget &ST,
                  AsmReader &Assembly);

} // namespace atomic_tblgen::detail

#endif
