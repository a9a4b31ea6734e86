//===- Prediction.cpp - What llc does with a bare IR atomic ---------------===//

#include "Core/Plan/Prediction.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace atomic_tblgen::detail {

bool isValidInIR(const Case &C) {
  if (C.Op == Operation::Fence)
    return true;
  if (C.bits() < 8 || !isPowerOf2_32(C.bits()))
    return false;
  if (findFact("MissingFromIR", C))
    return false;
  return C.Op != Operation::CmpXchg ||
         (!C.Type.isVector() && !C.Type.holdsFloats());
}

unsigned getWordBits(const Case &C) {
  constexpr unsigned WidestWord = 128;
  Case Swap = C.with(Operation::CmpXchg).with(PathKind::Selected);
  Swap.Used = true;
  for (uint64_t Bits = PowerOf2Ceil(std::max(C.bits(), 8U)); Bits <= WidestWord;
       Bits *= 2)
    if (findNative(Swap.with(ValueType::getInteger(Bits))))
      return Bits;
  return 0;
}

bool isSelectable(const Case &C) {
  return !findFact("Unselected", C) &&
         !(treatsAsBits(C.Op) && findFact("Unselected", C.asInteger()));
}

std::optional<FindingKind> findUnheeded(const Caveat &Rule, const Case &C) {
  for (const Unheeded &Each : C.Arch->LLVM.UnheededCaveats)
    if (Each.LiftedBy == Rule.LiftedBy && matches(Each.When, C))
      return Each.Finding;
  return std::nullopt;
}

FaultList findFaults(const Case &C) {
  FaultList Found;
  forEachCandidate(C.Arch->LLVM.Faults, C, [&](const Fault &Rule) {
    if (matches(Rule, C))
      Found.push_back(&Rule);
  });
  return Found;
}

bool needsBitArithmetic(const Case &C) {
  return isFloatOp(C.Op) && (C.has(Circumstance::StrictFloats) ||
                             findFact("MissingArithmetic", C) ||
                             any_of(findFaults(C.with(PathKind::Looped)),
                                    std::mem_fn(&Fault::InArithmetic)));
}

bool canCompute(const Case &C) {
  const OperationInfo &Op = C.getOpInfo();
  return !isAddedOp(C.Op) || findExtremum(Op) ||
         (!Op.Arithmetic.empty() && !needsBitArithmetic(C) &&
          !findFact("MissingArithmetic", C));
}

bool Prediction::isFlawless() const {
  return Instruction && !Ignored &&
         all_of(Faults, std::mem_fn(&Fault::hasGuards));
}

/// Fills in \p P if llc selects one instruction for \p C.
static bool trySelect(const Case &C, Prediction &P) {
  const Lowering *Native = findNative(C);
  if (!Native || !isSelectable(C))
    return false;
  SmallVector<const Caveat *, 2> Caveats = findCaveats(C);
  if (any_of(Caveats,
             [&](const Caveat *Rule) { return !findUnheeded(*Rule, C); }))
    return false;
  P.Executed = C;
  P.Instruction = Native;
  P.Ignored = Caveats.empty() ? nullptr : Caveats.front();
  return true;
}

/// The access to \p Word that llc makes of \p C, on the path \p Taken.
static Case getExpanded(const Case &C, Case Word, PathKind Taken) {
  bool Swaps = Word.Op == Operation::CmpXchg;
  if (const Sequence *Rule = findRule(C.Arch->Sequences, C.with(Taken));
      Rule && (Swaps || Taken == PathKind::Widened))
    Word.Ordering = Rule->Access;
  if (!Swaps)
    return Word;
  Word.Used = true;
  if (const LoopStorage *Rule = findRule(C.Arch->LLVM.LoopStorages, C))
    Word.Storage = Rule->LoopsIn;
  return Word;
}

static void expand(const Case &C, Prediction &P) {
  P.Path = PathKind::Looped;
  unsigned Bits = getWordBits(C);
  if (!Bits)
    return;
  for (const ExpandsTo &Rule : C.Arch->LLVM.Expansions) {
    if (!matches(Rule.When, C) ||
        (Rule.Path == PathKind::Widened && Bits == C.bits()))
      continue;
    Case Word =
        C.with(ValueType::getInteger(Bits)).with(Rule.Becomes.value_or(C.Op));
    if (trySelect(getExpanded(C, Word, Rule.Path), P)) {
      P.Path = Rule.Path;
      return;
    }
  }
}

Prediction predict(const Case &C) {
  Prediction P;
  P.Executed = C.with(PathKind::Selected);
  if (C.Op != Operation::Fence && !trySelect(P.Executed, P))
    expand(C.with(PathKind::Selected), P);
  P.Faults = findFaults(C.with(P.Path));
  return P;
}

} // namespace atomic_tblgen::detail
