//===- Plain.h - What LLVM does with a bare IR atomic -----------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CORE_PLAIN_H
#define ATOMIC_TBLGEN_CORE_PLAIN_H

#include "Core/Goal.h"

namespace atomic_tblgen::detail {

struct Prediction {
  /// The access that reaches the hardware: the asked one, the same on the
  /// enclosing word, or the compare-swap of a loop.
  Case Done;
  Path Via = Path::Selected;
  const Lowering *Instruction = nullptr; ///< Null if llc has none to use.
  llvm::SmallVector<const Fault *, 2> Faults;
  const Caveat *Ignored = nullptr; ///< One that llc does not check.

  bool isFlawless() const { return Instruction && Faults.empty() && !Ignored; }
};

Prediction predict(const Case &C);

/// Whether LLVM's verifier takes the operation on this type.
bool isValidInIR(const Case &C);

/// The width of the narrowest compare-swap that holds \p C's value, or zero.
unsigned getWordBits(const Case &C);

/// Why \p C is not one instruction.
std::string explainEmulation(const Goal &G, const Case &C);

/// All that is wrong or slow in LLVM's code for the bare instruction.
std::vector<Warning> diagnose(const Goal &G, bool Volatile = false);

/// Whether the finding leaves no code that runs.
bool isFatal(FindingKind Finding);

/// The warning for an intrinsic that skips a check which an IR atomic gets.
std::optional<Warning> diagnoseCall(const Case &C);

} // namespace atomic_tblgen::detail

#endif
