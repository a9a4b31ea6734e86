//===- Prediction.h - What llc does with a bare IR atomic -------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CORE_PLAN_PREDICTION_H
#define ATOMIC_TBLGEN_CORE_PLAN_PREDICTION_H

#include "Core/Catalog/Rules.h"
#include "llvm/ADT/SmallVector.h"

namespace atomic_tblgen::detail {

using FaultList = llvm::SmallVector<const Fault *, 2>;

struct Prediction {
  /// The access that reaches the hardware: the asked one, the same on the
  /// enclosing word, or the compare-swap of a loop.
  Case Executed;
  PathKind Path = PathKind::Selected;
  const Lowering *Instruction = nullptr; ///< Null if llc has none to use.
  FaultList Faults;
  const Caveat *Ignored = nullptr; ///< A caveat that llc does not check.

  /// Whether the code is the best there is, once the faults' guards are added.
  bool isFlawless() const;
};

Prediction predict(const Case &C);

inline bool matches(const Fault &Rule, const Case &C) {
  return (Rule.Families.empty() ||
          llvm::is_contained(Rule.Families, C.Family)) &&
         matches(Rule.When, C);
}

/// Whether llc may get float arithmetic wrong in a loop of ours for \p C.
bool needsBitArithmetic(const Case &C);

/// Whether code of our own can work out the value that \p C stores.
bool canCompute(const Case &C);

/// The faults that \p C meets on its own Path.
FaultList findFaults(const Case &C);

/// Whether llc would select the native instruction for \p C, caveats aside.
bool isSelectable(const Case &C);

/// The finding to report if llc ignores \p Rule for \p C. None if llc heeds it.
std::optional<FindingKind> findUnheeded(const Caveat &Rule, const Case &C);

/// Whether the release's verifier takes the operation on this type.
bool isValidInIR(const Case &C);

/// The width of the narrowest compare-swap that holds \p C's value, or zero.
unsigned getWordBits(const Case &C);

} // namespace atomic_tblgen::detail

#endif
