//===- Remedy.h - What the pass does with one kind of atomic ----*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_FIX_REMEDY_H
#define ATOMIC_TBLGEN_FIX_REMEDY_H

#include "Analysis/Verdicts.h"
#include "Core/Plan/Plan.h"
#include "atomic-tblgen/Fix.h"

namespace atomic_tblgen::detail {

struct Remedy {
  std::optional<Plan> Code; ///< None to leave the atomic as it is.
  /// With Code, why it is needed; its advice is what Code does. Without, what
  /// stays wrong.
  std::optional<Problem> Why;
  FixResult Totals = {}; ///< What Code costs and saves.
};

Remedy findRemedy(const AtomicFacts &Facts, const FixOptions &Options,
                  llvm::Module &M);

/// The builder's code for a call that the processor lacks, if it takes the
/// call's operands.
std::optional<Plan> findRemedy(const llvm::CallBase &Call,
                               const CallFacts &Facts, llvm::Module &M);

/// Why the scope of an atomic is narrowed to that of \p G.
Problem describeNarrowing(const Goal &G);

/// "a monotonic add at device scope".
std::string describeMeaning(const Goal &G);

} // namespace atomic_tblgen::detail

#endif
