//===- Diagnosis.cpp - A prediction, in words -----------------------------===//

#include "Core/Plan/Diagnosis.h"
#include "Core/Catalog/Subtarget.h"
#include "Core/Words/Messages.h"

using namespace llvm;

namespace atomic_tblgen::detail {

static bool isNativeNowhere(Case C) {
  VariantSet Lacking = ~VariantSet();
  C.Variant = C.Variant.recordIn(Lacking);
  return !findNative(C) && (~Lacking).none();
}

/// For a case with no native instruction, where the processor has one all the
/// same.
static std::optional<Sentence> explainNearMiss(const Goal &G, const Case &C) {
  if (const Fact *Rule = findFact("Forgone", C))
    return Rule->get("Why");

  Case Other = C;
  Other.Used = false;
  if (findNative(Other))
    return compose("{0} has {1} only without a result", mention(G.ST),
                   mention(C, "the instruction"));

  Other = C;
  if (G.Source.Called && C.Storage == StorageKind::Generic)
    Other.Storage = G.Source.Called->Assumes.value_or(C.Storage);
  if (G.Arch->Versions.empty() || isNativeNowhere(Other))
    return std::nullopt;
  C.Variant.setApart();
  for (const Subtarget &Later : getLaterVersions(G.ST)) {
    Other.Variant = getVariant(Later);
    if (findNative(Other))
      return compose("{0} needs {1}", mention(Other, "the instruction"),
                     mentionLater(Later));
  }
  return std::nullopt;
}

static Sentence explainAbsence(const Goal &G, const Case &C) {
  std::optional<Sentence> Why = explainNearMiss(G, C);
  // We would add the negated operand, so what stops that is the reason.
  if (!Why && !G.Plain && (C.Op == Operation::Sub || C.Op == Operation::FSub)) {
    Case Add =
        C.with(C.Op == Operation::Sub ? Operation::Add : Operation::FAdd);
    if (!findNative(Add))
      Why = explainNearMiss(G, Add);
    else if (!findCaveats(Add).empty())
      Why = explainEmulation(G, Add);
  }
  return Why ? *Why : compose("{0} has no {1}", mention(G.ST), mention(C));
}

Sentence explainInvalid(const Goal &G) {
  Sentence Release = mentionRelease(G.ST.getLLVM());
  if (!findFact("MissingFromIR", G))
    return compose("LLVM IR has no {0} of {1}", G.getOpName(),
                   G.Type.getMangling());
  if (!isRMWOp(G.Op))
    return compose("{0} has no atomic {1} of this type", Release,
                   G.getOpName());
  std::string What = "atomicrmw " + G.getOpName().str();
  if (G.Type.isVector() &&
      !findFact("MissingFromIR", G.with(G.Type.getElement())))
    What += " of " + G.Type.getMangling();
  return compose("{0} has no {1}", Release,
                 Sentence(Topic::Atomic, What, "such atomicrmw"));
}

Sentence explainMisaligned(const Case &C, uint64_t Align) {
  return compose("an atomic {0} needs an alignment of {1} bytes, not {2}",
                 C.Type.getMangling(), divideCeil(C.bits(), 8), Align);
}

Sentence explainTooWide(const Goal &G, unsigned Bits) {
  return compose("{0} has no atomic of {1} bits", mention(G.ST), Bits);
}

void diagnoseInstruction(const Case &C, StringRef Instruction,
                         ProblemList &Found) {
  for (const Fact &Rule : listFacts("PlatformRisk", C))
    if (Instruction.contains(Rule.get("Shows"))) {
      Found.emplace_back(FindingKind::Platform, Rule.get("Why"));
      break;
    }
  if (const Fact *Rule = findFact("AssemblerLoop", C))
    Found.emplace_back(FindingKind::AssemblerLoop, Rule->get("Why"));
}

Sentence explainEmulation(const Goal &G, const Case &C) {
  Case Selected = C.with(PathKind::Selected);
  const Lowering *Native = findNative(Selected);
  if (!Native)
    return explainAbsence(G, Selected);

  std::vector<std::string> Reasons;
  for (const Caveat *Rule : findCaveats(Selected))
    Reasons.push_back(Rule->Why.str());
  if (!Reasons.empty())
    return joinWords(Reasons, "and");
  if (findFact("MissingFromIR", C))
    return explainInvalid(G);
  if (const Fact *Rule = findFact("Unselected", Selected);
      Rule && !Rule->get("Why").empty())
    return Rule->get("Why");
  if (!isSelectable(Selected)) {
    Sentence Instruction(Topic::Atomic, spell(Native->Instruction, Selected),
                         "the instruction");
    const Fact *Tag = findFact("FunctionTag", C);
    if (Tag && isSelectable(Selected.with(Circumstance::TaggedFunction)))
      return compose(
          "llc selects {0} only in a function with the attribute \"{1}\"",
          Instruction, Tag->get("Name"));
    return compose("llc never selects {0}", Instruction);
  }
  for (const Fault *Rule : predict(C).Faults)
    if (!Rule->hasGuards())
      return Rule->What;
  return compose("LLVM has no way to ask for {0}", mention(C, "it"));
}

static void diagnosePath(const Goal &G, const Prediction &P,
                         ProblemList &Found) {
  if (P.Ignored)
    Found.emplace_back(*findUnheeded(*P.Ignored, P.Executed), P.Ignored->Why);
  diagnoseInstruction(P.Executed, spell(P.Instruction->Instruction, P.Executed),
                      Found);
  if (P.Executed.bits() > G.bits())
    Found.emplace_back(
        FindingKind::Widened,
        compose("the access is widened to the enclosing {0}-bit word, so the "
                "allocation must be padded to {1} bytes",
                P.Executed.bits(), P.Executed.bits() / 8));
  // A load through compare-swap needs no second try, nor a store through swap,
  // nor a weak cmpxchg.
  if (P.Path == PathKind::Looped && G.Op != Operation::Load &&
      !G.has(Circumstance::Weak) && P.Executed.Op == Operation::CmpXchg)
    Found.emplace_back(FindingKind::CASLoop,
                       compose("this becomes a compare-swap loop: {0}",
                               explainEmulation(G, G)));
}

ProblemList diagnose(const Goal &G, ArrayRef<const Fault *> Escaped,
                     CircumstanceSet Doubts) {
  if (findFact("MissingFromIR", G))
    return {{FindingKind::Unsupported, explainInvalid(G)}};
  Prediction P = predict(G);
  ProblemList Found;
  // One of each kind, and the gravest.
  auto Add = [&](Problem New) {
    auto Old =
        find_if(Found, [&](const Problem &Each) { return Each.ID == New.ID; });
    if (Old == Found.end())
      Found.push_back(std::move(New));
    else if (New.Severity < Old->Severity)
      *Old = std::move(New);
  };

  if (G.Align * 8 < G.bits())
    Add({FindingKind::Misaligned, explainMisaligned(G, G.Align)});
  for (const Fault *Rule : P.Faults)
    if (Rule->Finding && !is_contained(Escaped, Rule))
      Add(Problem(*Rule, Doubts));
  if (const Limit *Rule = findRule(G.Arch->Limits, G))
    Add({Rule->Finding, Rule->Why});

  bool NeedsInstruction =
      G.Op != Operation::Fence && getReach(G) != ScopeKind::Thread;
  if (!P.Instruction && NeedsInstruction)
    Add({FindingKind::Unsupported, explainTooWide(G, G.bits())});

  if (hasFatal(Found))
    erase_if(Found, std::not_fn(std::mem_fn(&Problem::isFatal)));
  else if (NeedsInstruction && !has(Found, FindingKind::UpdateLost))
    diagnosePath(G, P, Found);
  return Found;
}

std::optional<Problem> diagnoseCall(const Case &C) {
  SmallVector<const Caveat *, 2> Caveats =
      findCaveats(C.with(PathKind::Called));
  for (const Caveat *Rule : Caveats)
    if (Rule->LiftedBy.contains(Promise::NoFineGrainedMemory))
      return Problem(FindingKind::AssumesCoarseGrained,
                     compose("{0}; unlike atomicrmw, the call assumes that the "
                             "memory is coarse-grained",
                             Rule->Why));
  for (const Caveat *Rule : Caveats)
    if (std::optional<FindingKind> ID = findUnheeded(*Rule, C))
      return Problem(*ID, Rule->Why);
  return std::nullopt;
}

} // namespace atomic_tblgen::detail
