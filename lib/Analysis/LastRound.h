//===- LastRound.h - The writes of a loop's previous round ------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_LASTROUND_H
#define ATOMIC_TBLGEN_ANALYSIS_LASTROUND_H

#include "Analysis/Wave.h"

namespace atomic_tblgen::detail {

/// Whether the last write of \p Written memory before \p Release may be one of
/// an earlier round of a loop, with no like release in between.
bool followsWriteOfLastRound(const llvm::Instruction &Release,
                             StorageSet Written, const Subtarget &ST,
                             Waves &Lanes);

} // namespace atomic_tblgen::detail

#endif
