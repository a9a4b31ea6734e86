//===- Fenced.h - Orderings that the fences nearby give already -*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_FENCED_H
#define ATOMIC_TBLGEN_ANALYSIS_FENCED_H

#include "Core/Catalog/Subtarget.h"
#include "llvm/IR/Instruction.h"

namespace atomic_tblgen::detail {

/// What is left of \p Wanted for the update \p I to give by itself. It need not
/// acquire if each path from it meets a fence of \p Scope before any access,
/// nor release if each path to it does. In doubt, all of \p Wanted is left.
AtomicOrdering findUnfenced(const llvm::Instruction &I, AtomicOrdering Wanted,
                            ScopeKind Scope, const Subtarget &ST);

} // namespace atomic_tblgen::detail

#endif
