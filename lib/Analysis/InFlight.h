//===- InFlight.h - The accesses that are not yet waited for ----*- C++ -*-===//
//
// llc gives an ordering all of its waits, and SIInsertWaitcnts then deletes
// each for which it counts nothing as in flight. It decides at its first visit
// of a block, so a loop's earlier rounds do not count, and any one path does.
// This follows that pass, and says Maybe where the scheduler or the register
// allocator has a say.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_INFLIGHT_H
#define ATOMIC_TBLGEN_ANALYSIS_INFLIGHT_H

#include "Analysis/Traffic.h"

namespace atomic_tblgen::detail {

/// How things stand as an atomic or a fence starts.
struct InFlight {
  /// llc counts an access that a wait for stores would be for.
  Certainty IsCounted = Certainty::Maybe;
  /// Some access can really be under way.
  Certainty IsReal = Certainty::Maybe;
  /// llc may yet wait for an earlier load, or for a register that it spilled.
  bool MayAwaitLoad = true;
  bool HasLoopedWrite = false; ///< One of a loop's last round is in flight.
};

/// For each reachable atomic and fence of the function.
llvm::DenseMap<const llvm::Instruction *, InFlight>
findInFlight(TrafficFinder &Code);

} // namespace atomic_tblgen::detail

#endif
