//===- Suggestions.h - What to do about a finding ---------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CHECK_SUGGESTIONS_H
#define ATOMIC_TBLGEN_CHECK_SUGGESTIONS_H

#include "Check/Audience.h"
#include "Check/Verdicts.h"
#include "Core/Plan/Plan.h"

namespace atomic_tblgen::detail {

/// "a fence, then a loop on some instruction".
std::string describeCode(const Plan &P);

/// Empty if nothing helps.
std::string suggest(FindingKind ID, const AtomicFacts &Facts,
                    const Audience &For = {});
std::string suggest(FindingKind ID, const CallFacts &Facts,
                    const Audience &For = {});

} // namespace atomic_tblgen::detail

#endif
