//===- Diagnosis.h - A prediction, in words ---------------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CORE_PLAN_DIAGNOSIS_H
#define ATOMIC_TBLGEN_CORE_PLAN_DIAGNOSIS_H

#include "Core/Plan/Prediction.h"
#include "Core/Request/Goal.h"

namespace atomic_tblgen::detail {

/// Why \p C is not one instruction.
std::string explainEmulation(const Goal &G, const Case &C);

/// Why isValidInIR refuses \p G.
std::string explainInvalid(const Goal &G);

/// Adds what drivers and the assembler do with \p Instruction, which does \p C.
void diagnoseInstruction(const Case &C, StringRef Instruction,
                         std::vector<Warning> &Found);

/// All that is wrong or slow in LLVM's code for the bare instruction, which has
/// the guards of the faults in \p Escaped beside it.
std::vector<Warning> diagnose(const Goal &G,
                              ArrayRef<const Fault *> Escaped = {});

/// Whether the finding leaves no code that runs.
bool isFatal(FindingKind Finding);

/// The warning for an intrinsic that skips a check which an IR atomic gets.
std::optional<Warning> diagnoseCall(const Case &C);

} // namespace atomic_tblgen::detail

#endif
