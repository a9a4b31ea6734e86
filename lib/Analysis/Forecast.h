//===- Forecast.h - Whether a fault will show in llc's code -----*- C++ -*-===//
//
// Surroundings finds what the IR puts at risk, and the pass mends all of that.
// An error needs more: llc's own code for the neighbours must not happen to
// cure the fault.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_FORECAST_H
#define ATOMIC_TBLGEN_ANALYSIS_FORECAST_H

#include "Analysis/InFlight.h"

namespace atomic_tblgen::detail {

/// Keeps what it has learnt of one function at a time.
class Forecast {
public:
  explicit Forecast(Reader &From) : From(From) {}

  /// Decides those of \p Wanted that depend on llc's code, or adds them to the
  /// doubts of \p Facts. Returns whether that changed them. The reader must be
  /// in the function of \p I.
  bool settle(const llvm::Instruction &I, CircumstanceSet Wanted,
              AtomicFacts &Facts);

private:
  struct KnownFunction {
    KnownFunction(const llvm::Function &F, Reader &From, AtomicTraffic &Kinds)
        : Code(F, From, Kinds) {}

    TrafficFinder Code;
    std::optional<llvm::DenseMap<const llvm::Instruction *, InFlight>> Starts;
    /// What runs before a load that is scalar, and before one that may be.
    std::optional<std::pair<Reach, Reach>> BeforeScalar;
  };

  Certainty reaches(
      const llvm::Instruction &Start,
      llvm::function_ref<std::optional<Certainty>(const llvm::Instruction &)>
          Test);
  InFlight getInFlight(const llvm::Instruction &I);
  Certainty isWaitKept(const llvm::Instruction &I);
  Certainty isNothingInFlight(const llvm::Instruction &I);
  Certainty isNoAccessExposed(const llvm::Instruction &I);
  Certainty isLastRoundInFlight(const llvm::Instruction &I);
  Certainty isScalarLoadAhead(const llvm::Instruction &I);
  Certainty isHoisted(const llvm::Instruction &I);

  Reader &From;
  AtomicTraffic Kinds;
  std::optional<KnownFunction> Current;
  CircumstanceSet Seen; ///< By the reader, of the atomic in question.
};

} // namespace atomic_tblgen::detail

#endif
