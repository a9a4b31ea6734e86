//===- Fixes.h - What would make a request native ---------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CORE_PLAN_FIXES_H
#define ATOMIC_TBLGEN_CORE_PLAN_FIXES_H

#include "Core/Plan/Plan.h"

namespace atomic_tblgen::detail {

/// The promises that can change a verdict. not_private only saves a test.
constexpr Promise VerdictPromises[] = {
    Promise::NoFineGrainedMemory, Promise::NoRemoteMemory,
    Promise::IgnoreDenormalMode, Promise::Elementwise};

/// Smallest first.
std::vector<Fix> findFixes(const Request &Asked, const Subtarget &ST);

/// Plans a request. A refusal comes with its fixes.
llvm::Expected<Plan> planRequest(const Request &Asked, const Subtarget &ST,
                                 const OperandFacts &Operands = {});

} // namespace atomic_tblgen::detail

#endif
