//===- Diagnosis.h - A prediction, in words ---------------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CORE_PLAN_DIAGNOSIS_H
#define ATOMIC_TBLGEN_CORE_PLAN_DIAGNOSIS_H

#include "Core/Plan/Prediction.h"
#include "Core/Plan/Problem.h"
#include "Core/Request/Goal.h"

namespace atomic_tblgen::detail {

/// Why \p C is not one instruction.
Sentence explainEmulation(const Goal &G, const Case &C);

/// Why isValidInIR refuses \p G.
Sentence explainInvalid(const Goal &G);

Sentence explainMisaligned(const Case &C, uint64_t Align);
Sentence explainTooWide(const Goal &G, unsigned Bits);

/// Adds what drivers and the assembler do with \p Instruction, which does \p C.
void diagnoseInstruction(const Case &C, StringRef Instruction,
                         ProblemList &Found);

/// What is wrong or slow in LLVM's code for the bare instruction. The faults in
/// \p Escaped are left out, because their guards are in place. Those that
/// hang on \p Doubts are warnings.
ProblemList diagnose(const Goal &G, ArrayRef<const Fault *> Escaped = {},
                     CircumstanceSet Doubts = {});

/// The problem of an intrinsic that skips a check which an IR atomic gets.
std::optional<Problem> diagnoseCall(const Case &C);

} // namespace atomic_tblgen::detail

#endif
