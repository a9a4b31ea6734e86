//===- HandLoops.h - Faster code for a retry loop in the source -*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_HANDLOOPS_H
#define ATOMIC_TBLGEN_ANALYSIS_HANDLOOPS_H

#include "Analysis/Audience.h"
#include "Analysis/LoopUpdate.h"
#include "Core/Plan/Plan.h"

namespace atomic_tblgen::detail {

/// Plans each kind of update once.
class HandLoopPlanner {
public:
  /// Code with no loop on its common path, which does exactly what \p Update's
  /// loop does. Null if there is none. \p OfSwap is how the swap was read.
  const Plan *findReplacement(const LoopUpdate &Update,
                              const AtomicFacts &OfSwap, PromiseSet Promised);

  /// Those of the retry loop whose swap \p I is, if any. The reader must be in
  /// its function.
  void addProblems(const llvm::Instruction &I, Reader &From,
                   const Audience &For, bool RequireNative,
                   ProblemList &Problems);

private:
  const Plan *findFaster(const LoopUpdate &Update, const AtomicFacts &OfSwap,
                         PromiseSet Promised);
  std::optional<Problem> judge(const LoopUpdate &Update,
                               const AtomicFacts &OfSwap, const Audience &For);

  FactsMap<std::optional<Plan>> OfInstructions;
  FactsMap<std::optional<Plan>> OfCalls;
};

/// "this retry loop is one f32 fadd".
Sentence describeLoop(const LoopUpdate &Update, const Subtarget &ST);

/// The instructions of \p P, and the operands for which the loop remains.
std::string describeReplacement(const LoopUpdate &Update, const Plan &P);

} // namespace atomic_tblgen::detail

#endif
