//===- Advice.h - What to do about a finding --------------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_ADVICE_H
#define ATOMIC_TBLGEN_ANALYSIS_ADVICE_H

#include "Analysis/Audience.h"
#include "Analysis/Verdicts.h"
#include "Core/Plan/Plan.h"

namespace atomic_tblgen::detail {

/// "a fence, then a loop on some instruction".
std::string describeCode(const Plan &P);

/// The right code for \p Asked, and the command that writes it. Empty if there
/// is none.
std::string suggestBuilder(Request Asked, const Subtarget &ST);

/// Empty if nothing helps.
std::string suggest(const Problem &Found, const AtomicFacts &Facts,
                    const Audience &For = {});
std::string suggest(FindingKind ID, const CallFacts &Facts,
                    const Audience &For = {});

} // namespace atomic_tblgen::detail

#endif
