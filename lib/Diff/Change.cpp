//===- Change.cpp - What an upgrade of LLVM does to an atomic -------------===//

#include "Diff/Change.h"
#include "Core/Plan/Diagnosis.h"
#include "Core/Plan/Planner.h"

using namespace llvm;

namespace atomic_tblgen::detail {

StringRef getChangeName(ChangeKind Kind) {
  static constexpr StringRef Names[] = {
      "stops-compiling", "removed", "weakened",       "becomes-loop",
      "changed",         "mended",  "becomes-native", "starts-compiling"};
  return Names[unsigned(Kind)];
}

static bool isWeakening(FindingKind ID) {
  return is_contained({FindingKind::OrderingLost, FindingKind::ScopeLost,
                       FindingKind::FlushesDenormals, FindingKind::UpdateLost,
                       FindingKind::PrivateAddress,
                       FindingKind::AssumesCoarseGrained},
                      ID);
}

/// The finding that leaves no program, if any.
static const Problem *findFailure(const Fate &Of) {
  auto Found = find_if(Of.Problems, [](const Problem &Each) {
    return Each.Severity == SeverityKind::Error && !isWeakening(Each.ID);
  });
  return Found == Of.Problems.end() ? nullptr : &*Found;
}

static bool has(const Fate &Of, FindingKind ID) {
  return any_of(Of.Problems,
                [&](const Problem &Each) { return Each.ID == ID; });
}

static ChangeKind classifyNew(FindingKind ID) {
  if (ID == FindingKind::RemovedIntrinsic)
    return ChangeKind::Removed;
  if (ID == FindingKind::CASLoop)
    return ChangeKind::BecomesLoop;
  return isWeakening(ID) ? ChangeKind::Weakened : ChangeKind::Changed;
}

static Change describeFirstCode(Problem Failure, const Fate &After) {
  Failure.Fix.clear();
  for (const Problem &Each : After.Problems)
    if (Each.Severity == SeverityKind::Error) {
      Failure.Message += StillWrong.str() + Each.Message;
      Failure.Fix = Each.Fix;
      break;
    }
  return {ChangeKind::StartsCompiling, std::move(Failure)};
}

std::vector<Change> compare(const Fate &Before, const Fate &After) {
  const Problem *Failed = findFailure(Before);
  const Problem *Fails = findFailure(After);
  if (Failed && Fails)
    return {};
  if (Failed) {
    std::vector<Change> Changes{describeFirstCode(*Failed, After)};
    for (const Problem &Each : After.Problems)
      if (Each.ID == FindingKind::RemovedIntrinsic)
        Changes.push_back({ChangeKind::Removed, Each});
    return Changes;
  }
  if (Fails)
    return {{Fails->ID == FindingKind::RemovedIntrinsic
                 ? ChangeKind::Removed
                 : ChangeKind::StopsCompiling,
             *Fails}};

  std::vector<Change> Changes;
  for (const Problem &Each : After.Problems)
    if (!has(Before, Each.ID))
      Changes.push_back({classifyNew(Each.ID), Each});
  // What replaces the instruction already says why.
  bool IsReplaced = has(After, FindingKind::CASLoop) ||
                    has(After, FindingKind::RemovedIntrinsic);
  for (Problem Each : Before.Problems) {
    if (has(After, Each.ID) ||
        (IsReplaced && Each.ID == FindingKind::AssumesCoarseGrained))
      continue;
    Each.Fix.clear();
    if (Each.ID == FindingKind::CASLoop && !IsReplaced)
      Changes.push_back({ChangeKind::BecomesNative, std::move(Each)});
    else if (isWeakening(Each.ID))
      Changes.push_back({ChangeKind::Mended, std::move(Each)});
  }
  return Changes;
}

std::string predictInstruction(const AtomicFacts &Facts) {
  std::optional<Goal> G = Facts.toBareGoal();
  if (!G)
    return "";
  G->Storage = Facts.From.Inferred.value_or(G->Storage);
  std::vector<Warning> Warnings = diagnose(*G);
  if (!Warnings.empty() && isFatal(Warnings.front().ID))
    return "";
  return makeBarePlan(*G).getInstruction();
}

} // namespace atomic_tblgen::detail
