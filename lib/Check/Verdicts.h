//===- Verdicts.h - The builder's rules, as findings ------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CHECK_VERDICTS_H
#define ATOMIC_TBLGEN_CHECK_VERDICTS_H

#include "Core/Goal.h"

namespace atomic_tblgen::detail {

/// A finding, without its place.
struct Problem {
  FindingKind ID;
  std::string Message;
  std::string Fix;
  SeverityKind Severity = SeverityKind::Error;
};

/// All that matters of an atomic instruction or a fence.
struct InstructionFacts {
  Operation Op = Operation::Other; ///< Other is a fence.
  std::optional<ValueType> Type;
  unsigned Space = 0;
  AtomicOrdering Ordering = AtomicOrdering::Monotonic;
  AtomicOrdering Failure = AtomicOrdering::Monotonic;
  StringRef Scope;
  uint64_t Align = 1;
  bool Used = false;
  bool Volatile = false;
  PromiseSet Promises;
  StringRef DeadAttribute;

  bool operator<(const InstructionFacts &R) const { return tie() < R.tie(); }

private:
  std::tuple<Operation, std::optional<ValueType>, unsigned, unsigned, unsigned,
             uint64_t, bool, bool, PromiseSet, StringRef, StringRef>
  tie() const {
    return {Op,           Type, Space,    unsigned(Ordering), unsigned(Failure),
            Align,        Used, Volatile, Promises,           Scope,
            DeadAttribute};
  }
};

std::vector<Problem> judgeInstruction(const Subtarget &ST,
                                      const InstructionFacts &Facts);

std::vector<Problem> judgeCall(const Subtarget &ST, IntrinsicID ID,
                               ArrayRef<ValueType> Types, bool Used,
                               PromiseSet Promises);

} // namespace atomic_tblgen::detail

#endif
