//===- Plain.cpp - What LLVM does with a bare IR atomic -------------------===//

#include "Core/Plain.h"
#include "Core/Internals.h"
#include "Core/Vocabulary.h"

using namespace llvm;

namespace atomic_tblgen::detail {

bool isValidInIR(const Case &C) {
  if (C.bits() < 8 || !isPowerOf2_32(C.bits()))
    return false;
  if (C.Op == Operation::CmpXchg)
    return !C.Type.isVector() && !C.Type.holdsFloats();
  return !C.Type.isVector() || isFloatOp(C.Op) || !isRMWOp(C.Op);
}

unsigned getWordBits(const Case &C) {
  constexpr unsigned WidestWord = 128;
  Case Swap = C.with(Operation::CmpXchg).with(Path::Selected);
  Swap.Used = true;
  for (uint64_t Bits = PowerOf2Ceil(std::max(C.bits(), 8U)); Bits <= WidestWord;
       Bits *= 2)
    if (findNative(Swap.with(ValueType::getInteger(Bits))))
      return Bits;
  return 0;
}

/// Fills in \p P if llc selects one instruction for \p C.
static bool trySelect(const Case &C, Prediction &P) {
  const Lowering *Native = findNative(C);
  if (!Native || !Native->Selected)
    return false;
  SmallVector<const Caveat *, 2> Caveats = findCaveats(C);
  if (any_of(Caveats, [](const Caveat *Rule) { return !Rule->Unchecked; }))
    return false;
  P.Done = C;
  P.Instruction = Native;
  P.Ignored = Caveats.empty() ? nullptr : Caveats.front();
  return true;
}

/// The compare-swap, on \p Word, of the loop that llc builds for \p C.
static Case getLoopSwap(const Case &C, const Case &Word) {
  Case Swap = Word.with(Operation::CmpXchg);
  Swap.Used = true;
  if (const Sequence *Rule = findRule(C.Arch->Sequences, C.with(Path::Looped)))
    Swap.Ordering = Rule->Access;
  if (const Lowering *Passed = findNative(C.with(Path::Selected)))
    Swap.Storage = Passed->LoopsIn.value_or(C.Storage);
  return Swap;
}

Prediction predict(const Case &C) {
  Prediction P;
  P.Done = C.with(Path::Selected);
  if (!trySelect(P.Done, P)) {
    P.Via = Path::Looped;
    if (unsigned Bits = getWordBits(C)) {
      Case Word = P.Done.with(ValueType::getInteger(Bits));
      if (Bits > C.bits() && isBitwiseOp(C.Op) && trySelect(Word, P)) {
        P.Via = Path::Widened;
      } else if (C.Op != Operation::Store ||
                 !trySelect(Word.with(Operation::Xchg), P)) {
        trySelect(getLoopSwap(C, Word), P);
      }
    }
  }
  Case Reached = C.with(P.Via);
  for (const Fault &Rule : C.Arch->Faults)
    if (matches(Rule.When, Reached))
      P.Faults.push_back(&Rule);
  return P;
}

static std::string explainAbsence(const Goal &G, const Case &C) {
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
  return formatv("{0} has no {1}", describe(G.ST), describe(C));
}

std::string explainEmulation(const Goal &G, const Case &C) {
  Case Selected = C.with(Path::Selected);
  const Lowering *Native = findNative(Selected);
  if (!Native)
    return explainAbsence(G, Selected);

  std::vector<std::string> Reasons;
  for (const Caveat *Rule : findCaveats(Selected))
    Reasons.push_back(Rule->Why.str());
  if (!Reasons.empty())
    return joinWords(Reasons, "and");
  if (!Native->Selected)
    return formatv("llc never selects {0}",
                   spell(Native->Instruction, Selected));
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
  const Case &C = G.What;
  if (P.Ignored)
    Found.push_back({*P.Ignored->Unchecked, P.Ignored->Why.str()});
  if (P.Done.bits() > C.bits())
    Found.push_back(
        {FindingKind::Widened,
         formatv("the access is widened to the enclosing {0}-bit word, so the "
                 "allocation must be padded to {1} bytes",
                 P.Done.bits(), P.Done.bits() / 8)});
  // A load through compare-swap needs no second try, nor a store through swap.
  if (P.Via == Path::Looped && C.Op != Operation::Load &&
      P.Done.Op == Operation::CmpXchg)
    Found.push_back(
        {FindingKind::CASLoop,
         "this becomes a compare-swap loop: " + explainEmulation(G, C)});
}

std::vector<Warning> diagnose(const Goal &G, bool Volatile) {
  const Case &C = G.What;
  Prediction P = predict(C);
  std::vector<Warning> Found;
  auto Add = [&](FindingKind ID, std::string Message) {
    if (none_of(Found, [&](const Warning &Old) { return Old.ID == ID; }))
      Found.push_back({ID, std::move(Message)});
  };

  if (G.Align * 8 < C.bits())
    Add(FindingKind::Misaligned,
        formatv("an atomic {0} needs an alignment of {1} bytes, not {2}",
                C.Type.getMangling(), C.bits() / 8, G.Align));
  for (const Fault *Rule : P.Faults)
    if (Rule->Finding && !(Volatile && Rule->UnlessVolatile))
      Add(*Rule->Finding, Rule->What.str());
  if (const Limit *Rule = findRule(C.Arch->Limits, C))
    Add(Rule->Finding, Rule->Why.str());

  bool IsPrivate = C.Storage == StorageKind::Private;
  if (!P.Instruction && !IsPrivate)
    Add(FindingKind::Unsupported,
        formatv("{0} has no atomic of {1} bits", describe(G.ST), C.bits()));

  // Where there is no code, nothing else matters.
  auto IsFatal = [](const Warning &Each) { return isFatal(Each.ID); };
  if (any_of(Found, IsFatal))
    erase_if(Found, std::not_fn(IsFatal));
  else if (!IsPrivate)
    diagnosePath(G, P, Found);
  return Found;
}

std::optional<Warning> diagnoseCall(const Case &C) {
  SmallVector<const Caveat *, 2> Caveats = findCaveats(C.with(Path::Called));
  auto *AboutMemory = find_if(Caveats, [](const Caveat *Rule) {
    return Rule->LiftedBy.contains(Promise::NoFineGrainedMemory);
  });
  if (AboutMemory != Caveats.end())
    return Warning{FindingKind::AssumesCoarseGrained,
                   formatv("{0}; unlike atomicrmw, the call assumes that the "
                           "memory is coarse-grained",
                           (*AboutMemory)->Why)};
  for (const Caveat *Rule : Caveats)
    if (Rule->Unchecked)
      return Warning{*Rule->Unchecked, Rule->Why.str()};
  return std::nullopt;
}

} // namespace atomic_tblgen::detail
