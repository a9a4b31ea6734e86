//===- Planner.h - The best correct code for a goal -------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CORE_PLAN_PLANNER_H
#define ATOMIC_TBLGEN_CORE_PLAN_PLANNER_H

#include "Core/Plan/Plan.h"

namespace atomic_tblgen::detail {

/// Fails with an UnsupportedError, as yet without fixes.
llvm::Expected<Plan> makePlan(const Goal &G);

/// Whether IR has one instruction for \p G, whatever llc makes of it.
bool hasBareInstruction(const Goal &G);

/// The bare IR instruction, whatever llc makes of it. IR must have one.
Plan makeBarePlan(const Goal &G);

/// Whether makePlan's verdict would be native, found at less cost.
bool isNative(const Goal &G);

} // namespace atomic_tblgen::detail

#endif
