//===- Diagnosis.cpp - A prediction, in words -----------------------------===//

#include "Core/Plan/Diagnosis.h"
#include "Core/Catalog/Subtarget.h"
#include "Core/Words/Messages.h"

using namespace llvm;

namespace atomic_tblgen::detail {

/// For a case with no native instruction, where the processor has one all the
/// same.
static std::optional<std::string> explainNearMiss(const Goal &G,
                                                  const Case &C) {
  if (const Forgone *Rule = findRule(C.Arch->ForgoneInstructions, C))
    return Rule->Why.str();

  Case Other = C;
  Other.Used = false;
  if (findNative(Other))
    return formatv("{0} has {1} only without a result", describe(G.ST),
                   describe(C));

  Other = C;
  if (G.Source.Called && C.Storage == StorageKind::Generic)
    Other.Storage = G.Source.Called->Assumes.value_or(C.Storage);
  for (const Subtarget &Later : getLaterVersions(G.ST)) {
    Other.Variant = getVariant(Later);
    if (findNative(Other))
      return formatv("{0} needs {1}", describe(Other), describe(Later));
  }
  return std::nullopt;
}

static std::string explainAbsence(const Goal &G, const Case &C) {
  std::optional<std::string> Why = explainNearMiss(G, C);
  // We would add the negated operand, so what stops that is the reason.
  if (!Why && !G.Plain && (C.Op == Operation::Sub || C.Op == Operation::FSub)) {
    Case Add =
        C.with(C.Op == Operation::Sub ? Operation::Add : Operation::FAdd);
    if (!findNative(Add))
      Why = explainNearMiss(G, Add);
    else if (!findCaveats(Add).empty())
      Why = explainEmulation(G, Add);
  }
  return Why ? *Why : formatv("{0} has no {1}", describe(G.ST), describe(C));
}

std::string explainInvalid(const Goal &G) {
  if (findRule(G.Arch->LLVM.Missing, G))
    return formatv(isRMWOp(G.Op) ? "LLVM {0} has no atomicrmw {1}"
                                 : "LLVM {0} has no atomic {1} of this type",
                   G.ST.getLLVM(), getName(G.Op));
  return formatv("LLVM IR has no {0} of {1}", getName(G.Op),
                 G.Type.getMangling());
}

void diagnoseInstruction(const Case &C, StringRef Instruction,
                         std::vector<Warning> &Found) {
  const auto *Risk = find_if(C.Arch->Risks, [&](const PlatformRisk &Rule) {
    return matches(Rule.When, C) && Instruction.contains(Rule.Shows);
  });
  if (Risk != C.Arch->Risks.end())
    Found.push_back({FindingKind::Platform, Risk->Why.str()});
  if (const AssemblerLoop *Rule = findRule(C.Arch->Speed.AssemblerLoops, C))
    Found.push_back({FindingKind::AssemblerLoop, Rule->Why.str()});
}

std::string explainEmulation(const Goal &G, const Case &C) {
  Case Selected = C.with(PathKind::Selected);
  const Lowering *Native = findNative(Selected);
  if (!Native)
    return explainAbsence(G, Selected);

  std::vector<std::string> Reasons;
  for (const Caveat *Rule : findCaveats(Selected))
    Reasons.push_back(Rule->Why.str());
  if (!Reasons.empty())
    return joinWords(Reasons, "and");
  if (findRule(C.Arch->LLVM.Missing, C))
    return explainInvalid(G);
  if (!isSelectable(Selected)) {
    std::string Instruction = spell(Native->Instruction, Selected);
    const FunctionTag *Tag = findRule(C.Arch->LLVM.FunctionTags, C);
    if (Tag && isSelectable(Selected.with(Circumstance::TaggedFunction)))
      return formatv(
          "llc selects {0} only in a function with the attribute \"{1}\"",
          Instruction, Tag->Name);
    return "llc never selects " + Instruction;
  }
  Prediction P = predict(C);
  if (!P.Faults.empty())
    return P.Faults.front()->What.str();
  return formatv("LLVM has no way to ask for {0}", describe(C));
}

bool isFatal(FindingKind Finding) {
  return is_contained({FindingKind::Unsupported, FindingKind::Misaligned,
                       FindingKind::PrivateAddress},
                      Finding);
}

static void diagnosePath(const Goal &G, const Prediction &P,
                         std::vector<Warning> &Found) {
  if (P.Ignored)
    Found.push_back(
        {*findUnheeded(*P.Ignored, P.Executed), P.Ignored->Why.str()});
  diagnoseInstruction(P.Executed, spell(P.Instruction->Instruction, P.Executed),
                      Found);
  if (P.Executed.bits() > G.bits())
    Found.push_back(
        {FindingKind::Widened,
         formatv("the access is widened to the enclosing {0}-bit word, so the "
                 "allocation must be padded to {1} bytes",
                 P.Executed.bits(), P.Executed.bits() / 8)});
  // A load through compare-swap needs no second try, nor a store through swap,
  // nor a weak cmpxchg.
  if (P.Path == PathKind::Looped && G.Op != Operation::Load &&
      !G.has(Circumstance::Weak) && P.Executed.Op == Operation::CmpXchg)
    Found.push_back(
        {FindingKind::CASLoop,
         "this becomes a compare-swap loop: " + explainEmulation(G, G)});
}

std::vector<Warning> diagnose(const Goal &G, ArrayRef<const Fault *> Escaped) {
  if (findRule(G.Arch->LLVM.Missing, G))
    return {{FindingKind::Unsupported, explainInvalid(G)}};
  Prediction P = predict(G);
  std::vector<Warning> Found;
  auto Add = [&](FindingKind ID, std::string Message) {
    if (none_of(Found, [&](const Warning &Old) { return Old.ID == ID; }))
      Found.push_back({ID, std::move(Message)});
  };

  if (G.Align * 8 < G.bits())
    Add(FindingKind::Misaligned,
        formatv("an atomic {0} needs an alignment of {1} bytes, not {2}",
                G.Type.getMangling(), G.bits() / 8, G.Align));
  for (const Fault *Rule : P.Faults)
    if (Rule->Finding && !is_contained(Escaped, Rule))
      Add(*Rule->Finding, Rule->What.str());
  if (const Limit *Rule = findRule(G.Arch->Limits, G))
    Add(Rule->Finding, Rule->Why.str());

  bool NeedsInstruction =
      G.Op != Operation::Fence && getReach(G) != ScopeKind::Thread;
  if (!P.Instruction && NeedsInstruction)
    Add(FindingKind::Unsupported,
        formatv("{0} has no atomic of {1} bits", describe(G.ST), G.bits()));

  // Where there is no code, nothing else matters.
  auto IsFatal = [](const Warning &Each) { return isFatal(Each.ID); };
  auto IsNoUpdate = [](const Warning &Each) {
    return Each.ID == FindingKind::UpdateLost;
  };
  if (any_of(Found, IsFatal))
    erase_if(Found, std::not_fn(IsFatal));
  else if (NeedsInstruction && none_of(Found, IsNoUpdate))
    diagnosePath(G, P, Found);
  return Found;
}

std::optional<Warning> diagnoseCall(const Case &C) {
  SmallVector<const Caveat *, 2> Caveats =
      findCaveats(C.with(PathKind::Called));
  auto *AboutMemory = find_if(Caveats, [](const Caveat *Rule) {
    return Rule->LiftedBy.contains(Promise::NoFineGrainedMemory);
  });
  if (AboutMemory != Caveats.end())
    return Warning{FindingKind::AssumesCoarseGrained,
                   formatv("{0}; unlike atomicrmw, the call assumes that the "
                           "memory is coarse-grained",
                           (*AboutMemory)->Why)};
  for (const Caveat *Rule : Caveats)
    if (std::optional<FindingKind> ID = findUnheeded(*Rule, C))
      return Warning{*ID, Rule->Why.str()};
  return std::nullopt;
}

} // namespace atomic_tblgen::detail
