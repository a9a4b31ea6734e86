//===- Shortcuts.h - Ways past a retry loop ---------------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CORE_PLAN_SHORTCUTS_H
#define ATOMIC_TBLGEN_CORE_PLAN_SHORTCUTS_H

#include "Core/Plan/Access.h"

namespace atomic_tblgen::detail {

/// The metadata on the access that a shortcut falls back on. It keeps the pass
/// from putting a second shortcut before that one.
constexpr llvm::StringLiteral FallbackTag = "atomic.fallback";

/// Whether \p Atomic beats the loop that llc would build for \p Op.
bool beatsLoop(const AtomicStep &Atomic, Operation Op);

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
