//===- BareBarriers.h - Barriers that order no memory -----------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_BAREBARRIERS_H
#define ATOMIC_TBLGEN_ANALYSIS_BAREBARRIERS_H

#include "Analysis/Audience.h"
#include "Analysis/Wave.h"
#include "Core/Plan/Problem.h"

namespace atomic_tblgen::detail {

/// The problem of a call of a BareBarrier, if threads are seen to pass data
/// across it with no fence on either side.
ProblemList judgeBarrier(const llvm::Instruction &Barrier, const Subtarget &ST,
                         Waves &Lanes, const Audience &For);

} // namespace atomic_tblgen::detail

#endif
