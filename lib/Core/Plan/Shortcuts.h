//===- Shortcuts.h - Ways past a retry loop ---------------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CORE_PLAN_SHORTCUTS_H
#define ATOMIC_TBLGEN_CORE_PLAN_SHORTCUTS_H

#include "Core/Plan/Access.h"

namespace atomic_tblgen::detail {

/// The metadata on the access that a shortcut falls back on, and on the swap of
/// a loop that we build. It tells the pass that there is nothing faster.
constexpr llvm::StringLiteral FallbackTag = "atomic.fallback";

/// Whether \p Atomic beats the loop that llc would build for \p Op.
bool beatsLoop(const AtomicStep &Atomic, Operation Op);

/// Whether \p P retries for most operands, by a loop of ours, of llc's or of
/// the assembler's.
bool usuallyLoops(const Plan &P);

/// The rule by which the assembler makes a loop of \p A, if any.
const Fact *findAssemblerLoop(const Access &A);

/// Whether \p G lets us do more than the one access that it asks for.
bool maySpeedUp(const Goal &G);

/// The packed addition that does the 16-bit addition \p C in one of its halves.
std::optional<FencedAccess> findPackedPair(const Goal &G, const Case &C);

/// Accesses that skip \p C's loop for most operands. \p C has the ordering of
/// the access inside the loop's fences.
std::optional<FastPath> findFastPath(const Goal &G, const Case &C);

/// Flushing denormals changes no sum with an addend of at least 2 to this
/// power.
int getExactExponent(ValueType Type);

} // namespace atomic_tblgen::detail

#endif
