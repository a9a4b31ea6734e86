//===- Totals.h - What the pass has changed in all --------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_FIX_TOTALS_H
#define ATOMIC_TBLGEN_FIX_TOTALS_H

#include "Core/Plan/Plan.h"
#include "atomic-tblgen/Fix.h"

namespace atomic_tblgen::detail {

/// Adds to \p Totals what \p New costs and saves beside \p Old. That is null
/// for a call, which had no loop and no fence.
void countChange(const Plan *Old, const Plan &New, FixResult &Totals);

void countGuards(const GuardSet &Added, FixResult &Totals);

} // namespace atomic_tblgen::detail

#endif
