//===- Barriers.h - Planning fences and waits -------------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CORE_PLAN_BARRIERS_H
#define ATOMIC_TBLGEN_CORE_PLAN_BARRIERS_H

#include "Core/Plan/Plan.h"

namespace atomic_tblgen::detail {

/// A fence at \p C's scope.
Case getFenceCase(const Case &C, AtomicOrdering Ordering);

/// \p Fence as one IR instruction, whatever llc makes of it.
Barrier makeBareFence(const Goal &G, const Case &Fence);

/// Appends what does \p Fence correctly. A monotonic fence is no fence.
void planFence(const Goal &G, const Case &Fence, BarrierList &Barriers);

/// Appends the guards, as they stand beside an atomic of \p G.
void planGuards(const Goal &G, ArrayRef<Guard> Guards, BarrierList &Barriers);

/// \p Atomic, between the fences of \p Split if there is one.
std::vector<Step> planSteps(const Goal &G, AtomicStep Atomic,
                            const Sequence *Split);

/// What stands before and after the weaker access of \p Split, which may be
/// null.
std::pair<BarrierList, BarrierList> planFences(const Goal &G,
                                               const Sequence *Split);

} // namespace atomic_tblgen::detail

#endif
