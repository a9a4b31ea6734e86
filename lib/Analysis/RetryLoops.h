//===- RetryLoops.h - Retry loops that the source spells out ----*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_RETRYLOOPS_H
#define ATOMIC_TBLGEN_ANALYSIS_RETRYLOOPS_H

#include "Analysis/LoopRegion.h"

namespace atomic_tblgen::detail {

/// The loop that repeats \p Try with what memory then holds, until it succeeds.
/// Null if there is none.
const llvm::Loop *findRetryLoop(const Swap &Try, Wave &Own);

/// The blocks of that loop, if it is small enough to be one update and is not
/// our own. The reader must be in its function.
BlockList findCandidate(const Swap &Try, Reader &From);

/// Whether \p Retry takes \p Try to have failed when it has replaced a NaN.
bool hangsOnNaN(const Swap &Try, const llvm::Loop &Retry, Wave &Own);

} // namespace atomic_tblgen::detail

#endif
