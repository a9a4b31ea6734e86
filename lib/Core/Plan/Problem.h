//===- Problem.h - A finding, without its place -----------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CORE_PLAN_PROBLEM_H
#define ATOMIC_TBLGEN_CORE_PLAN_PROBLEM_H

#include "Core/Words/FindingKinds.h"
#include "Core/Words/Sentence.h"
#include "atomic-tblgen/Detail/RuleTables.h"

namespace atomic_tblgen::detail {

/// What the planner, the checker, the pass and `diff` all find. The public
/// Warning and Finding are made from it at output.
struct Problem {
  Problem(FindingKind ID, Sentence What, std::string Advice = "")
      : ID(ID), Severity(getInfo(ID).Severity), What(std::move(What)),
        Advice(std::move(Advice)) {}

  /// \p Rule must have a Finding. \p Doubts may or may not hold.
  explicit Problem(const Fault &Rule, CircumstanceSet Doubts = {})
      : Problem(*Rule.Finding, Rule.What) {
    Cause = &Rule;
    bool IsUnsure = !((Rule.When.Given | Rule.When.Unless) & Doubts).empty();
    if (IsUnsure && !Rule.Uncertain)
      What = Rule.IfUnsure;
    if (IsUnsure || Rule.Uncertain)
      Severity = std::max(Severity, SeverityKind::Warning);
  }

  bool isError() const { return Severity == SeverityKind::Error; }

  /// Whether it is certain to leave no code that runs.
  bool isFatal() const { return isError() && is(Trait::Fatal, ID); }

  FindingKind ID;
  SeverityKind Severity;
  Sentence What;
  std::string Advice; ///< Empty if nothing helps.
  const Fault *Cause = nullptr;
};

using ProblemList = std::vector<Problem>;

inline bool has(ArrayRef<Problem> Problems, FindingKind ID) {
  return llvm::any_of(Problems,
                      [&](const Problem &Each) { return Each.ID == ID; });
}

inline bool hasFatal(ArrayRef<Problem> Problems) {
  return llvm::any_of(Problems, std::mem_fn(&Problem::isFatal));
}

} // namespace atomic_tblgen::detail

#endif
