//===- Method.cpp - How to build an operation from accesses ---------------===//

#include "Core/Plan/Method.h"
#include "Core/Plan/Shortcuts.h"

using namespace llvm;

namespace atomic_tblgen::detail {

bool isAccessible(const Goal &G, const Case &C) {
  return C.bits() >= 8 && isPowerOf2_32(C.bits()) && G.Align * 8 >= C.bits();
}

Method makeSingle(const Goal &G, FencedAccess Main) {
  Method Found;
  Found.Atomic.Piece = G.Type;
  Found.Atomic.Main = std::move(Main.Inner);
  Found.Split = Main.Split;
  return Found;
}

/// One hardware atomic for \p C, which is the goal or a piece of it.
static std::optional<Method> findNativeMethod(const Goal &G, const Case &C) {
  if (!isAccessible(G, C))
    return std::nullopt;
  bool Repeated = C.Type != G.Type;
  if (std::optional<FencedAccess> A = findAccess(G, C, Repeated))
    return makeSingle(G, std::move(*A));

  // `or 0` and `xor 0` do what `sub 0` does.
  bool ByZero = G.Operands.IsIdentity &&
                (C.Op == Operation::Or || C.Op == Operation::Xor);
  if (C.Op != Operation::Sub && C.Op != Operation::FSub && !ByZero)
    return std::nullopt;
  if (G.Source.KeepsOperation && findExpandedAccess(G, C))
    return std::nullopt;
  Operation Add = C.Op == Operation::FSub ? Operation::FAdd : Operation::Add;
  std::optional<FencedAccess> A = findAccess(G, C.with(Add), Repeated);
  if (!A)
    return std::nullopt;
  Method Found = makeSingle(G, std::move(*A));
  Found.Atomic.Negates = true;
  return Found;
}

static Method inPieces(const Goal &G, Method Found, const Case &Piece) {
  Found.Atomic.Piece = Piece.Type;
  Found.Atomic.Pieces = G.bits() / Piece.bits();
  Found.Atomic.OnBits = needsBitArithmetic(Piece);
  return Found;
}

/// The fewest hardware atomics on pieces or on pairs, none of which becomes a
/// loop in machine code.
static std::optional<Method> findLooplessMethod(const Goal &G) {
  SmallVector<Case, 4> Pieces = getPieces(G);
  for (const Case &Piece : drop_begin(Pieces))
    if (std::optional<Method> Found = findNativeMethod(G, Piece);
        Found && !findAssemblerLoop(Found->Atomic.Main))
      return inPieces(G, std::move(*Found), Piece);

  const Case &Half = Pieces.back();
  std::optional<FencedAccess> Pair = findPackedPair(G, Half);
  if (!Pair || !isAccessible(G, Half))
    return std::nullopt;
  Method Found = inPieces(G, makeSingle(G, std::move(*Pair)), Half);
  Found.Atomic.Method = MethodKind::Widened;
  Found.Atomic.Negates = G.Op == Operation::FSub;
  return Found;
}

std::optional<Method> findNativeMethod(const Goal &G) {
  std::optional<Method> Found = findNativeMethod(G, G);
  if (Found && findAssemblerLoop(Found->Atomic.Main) && findLooplessMethod(G))
    return std::nullopt;
  // The storage that the language assumes may make the difference.
  const Call *Called = G.Source.Called;
  if (Found || !Called || !Called->Assumes || G.Storage != StorageKind::Generic)
    return Found;
  return findNativeMethod(G, G.with(*Called->Assumes));
}

const Fact *findAvoidedLoop(const Goal &G) {
  if (!hasFact("AssemblerLoop", G))
    return nullptr;
  std::optional<Method> Found = findNativeMethod(G, G);
  return Found ? findAssemblerLoop(Found->Atomic.Main) : nullptr;
}

SmallVector<Case, 4> getPieces(const Goal &G) {
  SmallVector<Case, 4> Pieces = {G};
  // A texel has no parts, and a cmpxchg has one answer for the whole value.
  if (!G.Promises.contains(Promise::Elementwise) ||
      G.Op == Operation::CmpXchg || G.Storage == StorageKind::Image)
    return Pieces;
  unsigned Lanes = G.Type.getLanes();
  for (unsigned Count = bit_floor(Lanes); Count > 0; Count /= 2)
    if (Lanes % Count == 0 && (Count < Lanes || Count == 1))
      Pieces.push_back(G.with(G.Type.getVector(Count > 1 ? Count : 0)));
  return Pieces;
}

static std::optional<Method> findLoop(const Goal &G, const Case &Word) {
  Case Swap = Word.with(Operation::CmpXchg);
  Swap.Used = true;
  std::optional<FencedAccess> Seed =
      findAccess(G, Swap.with(Operation::Load).with(AtomicOrdering::Monotonic));
  // With no first guess, one try might never succeed.
  if (!Seed)
    Swap.Circumstances.erase(Circumstance::Weak);
  std::optional<FencedAccess> Main = findAccess(G, Swap, /*Repeated=*/true);
  if (!Main)
    return std::nullopt;
  Method Found = makeSingle(G, std::move(*Main));
  if (Word.Op == Operation::Load)
    return Found;
  Found.Atomic.Method = MethodKind::Loop;
  Found.Atomic.Main.Tags.push_back(FallbackTag);
  if (Seed)
    Found.Atomic.Seed = std::move(Seed->Inner);
  return Found;
}

/// Unless a wider word would do \p C without a loop.
static std::optional<Method> findJointLoop(const Goal &G, const Case &C) {
  const JointRetry *Rule = findRule(C.Arch->Speed.JointRetries, C);
  if (!Rule || !maySpeedUp(G) || !isRMWOp(C.Op) || !canCompute(C) ||
      !isAccessible(G, C) || !findAddressSpace(*C.Arch, C.Storage))
    return std::nullopt;
  unsigned Bits = getWordBits(C);
  if (!Bits)
    return std::nullopt;
  Case Word = C.with(ValueType::getInteger(Bits));
  if (isBitwiseOp(C.Op) && findAccess(G, Word))
    return std::nullopt;
  std::optional<Method> Found = findLoop(G, Word);
  if (!Found)
    return Found;
  AtomicStep &Atomic = Found->Atomic;
  Atomic.Joint = Rule;
  if (Rule->Sync.Callee.empty() || G.has(Circumstance::Unfenced))
    return Found;
  std::optional<FencedAccess> Ordered =
      findAccess(G, Atomic.Main.Written.with(AtomicOrdering::AcquireRelease));
  if (!Ordered || Ordered->Split)
    return std::nullopt;
  Atomic.OrderedSwap = std::move(Ordered->Inner);
  return Found;
}

static std::optional<Method> findEmulatedMethod(const Goal &G, const Case &C) {
  if (!isAccessible(G, C))
    return std::nullopt;

  // Where LLVM's own expansion is right, later passes still see one atomic.
  bool HasIRForm = findAddressSpace(*C.Arch, C.Storage);
  if (HasIRForm)
    if (std::optional<FencedAccess> A = findExpandedAccess(G, C))
      return makeSingle(G, std::move(*A));

  unsigned Bits = HasIRForm ? getWordBits(C) : C.bits();
  if (!Bits)
    return std::nullopt;
  Case Word = C.with(ValueType::getInteger(Bits));
  if (Bits > C.bits() && isBitwiseOp(C.Op))
    if (std::optional<FencedAccess> A = findAccess(G, Word)) {
      Method Found = makeSingle(G, std::move(*A));
      Found.Atomic.Method = MethodKind::Widened;
      return Found;
    }
  if (Bits > C.bits() && C.Op == Operation::Load)
    return std::nullopt;
  if (C.Op == Operation::Store)
    if (std::optional<FencedAccess> A = findAccess(G, C.with(Operation::Xchg)))
      return makeSingle(G, std::move(*A));
  return canCompute(C) ? findLoop(G, Word) : std::nullopt;
}

/// A loop on each element, which a fast path mostly skips.
static std::optional<Method> findMethodWithFastPath(const Goal &G,
                                                    const Case &Element) {
  if (!findFastPath(G, Element))
    return std::nullopt;
  std::optional<Method> Found = findEmulatedMethod(G, Element);
  if (!Found)
    return std::nullopt;
  AtomicOrdering Left = Found->Split ? Found->Split->Access : G.Ordering;
  AtomicStep &Atomic = Found->Atomic;
  Atomic.FastPiece = findFastPath(G, Element.with(Left));
  if (Atomic.Method == MethodKind::Single)
    Atomic.Main.Tags.push_back(FallbackTag);
  if (Element.Type != G.Type && isAccessible(G, G))
    Atomic.FastWhole = findFastPath(G, G.with(Left));
  return inPieces(G, std::move(*Found), Element);
}

std::optional<Method> findEmulatedMethod(const Goal &G) {
  if (std::optional<Method> Found = findLooplessMethod(G))
    return Found;
  SmallVector<Case, 4> Pieces = getPieces(G);
  for (const Case &Piece : drop_begin(Pieces))
    if (std::optional<Method> Found = findNativeMethod(G, Piece))
      return inPieces(G, std::move(*Found), Piece);
  if (!Pieces.back().Type.isVector())
    if (std::optional<Method> Found = findMethodWithFastPath(G, Pieces.back()))
      return Found;
  for (const Case &Piece : Pieces) {
    std::optional<Method> Found = findJointLoop(G, Piece);
    if (!Found)
      Found = findEmulatedMethod(G, Piece);
    if (Found)
      return inPieces(G, std::move(*Found), Piece);
  }
  return std::nullopt;
}

} // namespace atomic_tblgen::detail
