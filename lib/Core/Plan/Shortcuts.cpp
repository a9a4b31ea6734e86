//===- Shortcuts.cpp - Ways past a retry loop -----------------------------===//

#include "Core/Plan/Shortcuts.h"
#include "Core/Plan/Barriers.h"
#include "llvm/ADT/APFloat.h"

using namespace llvm;

namespace atomic_tblgen::detail {

const Fact *findAssemblerLoop(const Access &A) {
  return findFact("AssemblerLoop", A.Executed);
}

// A shared loop is much more code. It pays on a part of a word, where lanes
// contend even if each has an address of its own.
bool beatsLoop(const AtomicStep &Atomic, Operation Op) {
  const Case &Swap = Atomic.Main.Executed;
  return !Atomic.retries(Op) || Atomic.FastPiece || Atomic.FastWhole ||
         (Atomic.Joint && Swap.bits() > getBits(*Swap.Arch, Atomic.Piece));
}

bool usuallyLoops(const Plan &P) {
  const AtomicStep *Atomic = P.getAtomic();
  return Atomic && Atomic->Method != MethodKind::Unshared &&
         !Atomic->FastWhole && !Atomic->FastPiece &&
         (Atomic->retries(P.For.Op) || findAssemblerLoop(Atomic->Main));
}

bool maySpeedUp(const Goal &G) {
  return !G.has(Circumstance::Volatile) && !G.Source.KeepsOperation;
}

static bool isAllowed(const Goal &G, const Case &C, ShortcutKind Kind) {
  return maySpeedUp(G) && C.Type.holdsFloats() &&
         any_of(C.Arch->Speed.Shortcuts, [&](const Shortcut &Rule) {
           return Rule.Kind == Kind && matches(Rule.When, C);
         });
}

static bool isAddition(Operation Op) {
  return Op == Operation::FAdd || Op == Operation::FSub;
}

/// One instruction, down to machine code, whose operand is not the goal's own.
static std::optional<FencedAccess> findFastAccess(Goal G, Case C) {
  G.Operands.MayFold = true;
  C.Circumstances.erase(Circumstance::IdentityOperand);
  std::optional<FencedAccess> Found = findAccess(G, C);
  // An attribute would make promises for the function's other atomics too.
  if (!Found || findAssemblerLoop(Found->Inner) ||
      !Found->Inner.Attribute.empty())
    return std::nullopt;
  return Found;
}

std::optional<FencedAccess> findPackedPair(const Goal &G, const Case &C) {
  if (!C.Promises.contains(Promise::SameTypeInWord) || !isAddition(C.Op) ||
      C.Type.isVector() || !isAllowed(G, C, ShortcutKind::PackedPair))
    return std::nullopt;
  Case Pair = C.with(Operation::FAdd).with(C.Type.getVector(2));
  Pair.Promises.insert(Promise::Elementwise);
  return findFastAccess(G, Pair);
}

/// Adds an access for \p C, which takes along any further fences that it needs.
static bool addAccess(const Goal &G, const Case &C, FastPath &Fast) {
  std::optional<FencedAccess> Found = findFastAccess(G, C);
  if (!Found)
    return false;
  Access &A = Fast.Accesses.emplace_back(std::move(Found->Inner));
  auto [Before, After] = planFences(G, G, Found->Split);
  A.Guards.Before.insert(A.Guards.Before.begin(), Before.begin(), Before.end());
  append_range(A.Guards.After, After);
  return true;
}

std::optional<FastPath> findFastPath(const Goal &G, const Case &C) {
  // What these find in memory tells whether the loop must follow.
  Case Bits = C.asInteger();
  Bits.Used = true;

  if (isAddition(C.Op) && isAllowed(G, C, ShortcutKind::LargeAddend)) {
    Case Flushing = C.with(Operation::FAdd);
    Flushing.Promises.insert(Promise::IgnoreDenormalMode);
    FastPath Fast{ShortcutKind::LargeAddend, {}};
    if (!addAccess(G, Flushing, Fast))
      return std::nullopt;
    if (!C.Type.isVector())
      addAccess(G, Bits.with(Operation::Add), Fast);
    return Fast;
  }

  std::optional<Extremum> Which = findExtremum(C.getOpInfo());
  if (!Which || !Which->IgnoresNaN || C.Type.isVector() ||
      !isAllowed(G, C, ShortcutKind::IntegerExtremum))
    return std::nullopt;
  bool IsMax = Which->IsMax;
  // The larger the bits of a negative value, the smaller it is.
  FastPath Fast{ShortcutKind::IntegerExtremum, {}};
  if (addAccess(G, Bits.with(IsMax ? Operation::Max : Operation::Min), Fast) &&
      addAccess(G, Bits.with(IsMax ? Operation::UMin : Operation::UMax), Fast))
    return Fast;
  return std::nullopt;
}

static const fltSemantics &getSemantics(ValueType Element) {
  if (Element == ValueType::Half)
    return APFloat::IEEEhalf();
  if (Element == ValueType::BFloat)
    return APFloat::BFloat();
  if (Element == ValueType::Float)
    return APFloat::IEEEsingle();
  return Element == ValueType::Double ? APFloat::IEEEdouble()
                                      : APFloat::IEEEquad();
}

// Every denormal is then less than half of the gap below the addend, so
// rounding drops it. And any sum is a multiple of that gap, so it is normal or
// zero.
int getExactExponent(ValueType Type) {
  const fltSemantics &Format = getSemantics(Type.getElement());
  return APFloat::semanticsMinExponent(Format) +
         int(APFloat::semanticsPrecision(Format)) + 1;
}

} // namespace atomic_tblgen::detail
