//===- Concessions.h - What a caller gives up for better code ---*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_GENERATOR_EMIT_CONCESSIONS_H
#define ATOMIC_TBLGEN_GENERATOR_EMIT_CONCESSIONS_H

#include "Core/Request/Goal.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace atomic_tblgen::generator {

/// A bit for each promise, and then one for a result that is never read.
using Concessions = unsigned;

struct ConcessionInfo {
  llvm::StringRef Name;
  /// The request key that makes it, and that key's value.
  llvm::StringRef Key;
  llvm::StringRef Value;
  llvm::StringRef Meaning;
};

/// Indexed by the number of the bit.
std::vector<ConcessionInfo> listConcessions();

Concessions getEveryConcession();

/// Those that can change a verdict.
Concessions getVerdictConcessions();

detail::Goal concede(detail::Goal G, Concessions Given);

/// An answer, and the concessions that lead to it.
struct Threshold {
  Concessions Needs = 0;
  unsigned Answer = 0;
};

/// Tabulates \p Ask over every subset of \p Among, but calls it for only a few.
/// Each smallest subset that gives an answer is listed, before its supersets.
/// So the first entry needs nothing, and the last whose needs are met applies.
/// Those that are \p Likely to matter are tried first.
llvm::SmallVector<Threshold, 4>
listThresholds(const detail::Goal &G, Concessions Among, Concessions Likely,
               llvm::function_ref<unsigned(Concessions)> Ask);

} // namespace atomic_tblgen::generator

#endif
