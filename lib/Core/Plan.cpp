//===- Plan.cpp - The best correct code for a request ---------------------===//

#include "Core/Plan.h"
#include "Core/Internals.h"
#include "Core/Overloads.h"
#include "Core/Plain.h"

using namespace llvm;

namespace atomic_tblgen::detail {

static bool isAccessible(const Goal &G, const Case &C) {
  return C.bits() >= 8 && isPowerOf2_32(C.bits()) && G.Align * 8 >= C.bits();
}

static Plan planSingle(const Goal &G, const Access &Main) {
  Plan P(G);
  P.Main = Main;
  return P;
}

/// One hardware atomic for \p C, which is the goal or a piece of it.
static std::optional<Plan> planNative(const Goal &G, const Case &C) {
  if (!isAccessible(G, C))
    return std::nullopt;
  bool Repeated = C.Type != G.What.Type;
  if (std::optional<Access> A = findAccess(G, C, Repeated))
    return planSingle(G, *A);

  if (C.Op != Operation::Sub && C.Op != Operation::FSub)
    return std::nullopt;
  if (G.Source.KeepsOperation && predict(C).isFlawless())
    return std::nullopt;
  Operation Add = C.Op == Operation::Sub ? Operation::Add : Operation::FAdd;
  std::optional<Access> A = findAccess(G, C.with(Add), Repeated);
  if (!A)
    return std::nullopt;
  Plan P = planSingle(G, *A);
  P.Negate = true;
  return P;
}

/// The same for the whole goal, in the storage that its language assumes if
/// that makes the difference.
static std::optional<Plan> planNative(const Goal &G) {
  std::optional<Plan> P = planNative(G, G.What);
  const Call *Called = G.Source.Called;
  if (P || !Called || !Called->Assumes ||
      G.What.Storage != StorageKind::Generic)
    return P;
  Case Assumed = G.What;
  Assumed.Storage = *Called->Assumes;
  return planNative(G, Assumed);
}

/// The goal, and then the ever smaller pieces that it may be done in.
static SmallVector<Case, 4> getPieces(const Goal &G) {
  const Case &C = G.What;
  SmallVector<Case, 4> Pieces = {C};
  // A texel has no parts, and a cmpxchg has one answer for the whole value.
  if (!C.Promises.contains(Promise::Elementwise) ||
      C.Op == Operation::CmpXchg || C.Storage == StorageKind::Image)
    return Pieces;
  unsigned Lanes = C.Type.getLanes();
  for (unsigned Count = bit_floor(Lanes); Count > 0; Count /= 2)
    if (Lanes % Count == 0 && (Count < Lanes || Count == 1))
      Pieces.push_back(C.with(C.Type.getVector(Count > 1 ? Count : 0)));
  return Pieces;
}

static std::optional<Plan> planLoop(const Goal &G, const Case &Word) {
  Case Swap = Word.with(Operation::CmpXchg);
  Swap.Used = true;
  std::optional<Access> Main = findAccess(G, Swap, /*Repeated=*/true);
  if (!Main)
    return std::nullopt;
  Plan P = planSingle(G, *Main);
  if (Word.Op == Operation::Load)
    return P;
  P.How = Strategy::Loop;
  P.Seed =
      findAccess(G, Swap.with(Operation::Load).with(AtomicOrdering::Monotonic));
  return P;
}

static std::optional<Plan> planEmulated(const Goal &G, const Case &C) {
  if (!isAccessible(G, C))
    return std::nullopt;

  // Where LLVM's own expansion is right, later passes still see one atomic.
  bool HasIRForm = findAddressSpace(*C.Arch, C.Storage);
  Case Carrier = treatsAsBits(C.Op) && !isValidInIR(C) ? C.asInteger() : C;
  if (HasIRForm && isValidInIR(Carrier) && predict(Carrier).isFlawless() &&
      !findRule(C.Arch->Limits, Carrier))
    return planSingle(G, makePlainAccess(G, Carrier));

  unsigned Bits = HasIRForm ? getWordBits(C) : C.bits();
  if (!Bits)
    return std::nullopt;
  Case Word = C.with(ValueType::getInteger(Bits));
  if (Bits > C.bits() && isBitwiseOp(C.Op))
    if (std::optional<Access> A = findAccess(G, Word)) {
      Plan P = planSingle(G, *A);
      P.How = Strategy::Widened;
      return P;
    }
  if (Bits > C.bits() && C.Op == Operation::Load)
    return std::nullopt;
  if (C.Op == Operation::Store)
    if (std::optional<Access> A = findAccess(G, C.with(Operation::Xchg)))
      return planSingle(G, *A);
  return planLoop(G, Word);
}

static std::string describeStrategy(const Plan &P) {
  const Case &Done = P.Main.Spelled;
  Operation Op = P.G.What.Op;
  bool Wider = Done.bits() > getBits(*Done.Arch, P.Piece);
  std::string Text = "one atomic";
  if (Done.Op == Operation::CmpXchg && Op == Operation::Load)
    Text = "a compare-swap, which needs writable memory";
  else if (Done.Op == Operation::CmpXchg)
    Text = "a compare-swap loop";
  else if (Done.Op == Operation::Xchg && Op == Operation::Store)
    Text = "a swap";
  if (Wider)
    Text += formatv(" on the enclosing {0}-bit word", Done.bits());
  if (P.Pieces > 1)
    Text += formatv(" for each of {0} pieces of {1}", P.Pieces,
                    P.Piece.getMangling());
  return Text;
}

static Plan finishEmulated(Plan P, const Case &Piece) {
  const Case &C = P.G.What;
  P.Piece = Piece.Type;
  P.Pieces = C.bits() / Piece.bits();
  P.Verdict = VerdictKind::Emulated;
  std::string Why = P.Pieces > 1 && !isAccessible(P.G, C)
                        ? "no access has that size and alignment"
                        : explainEmulation(P.G, C);
  P.Reason = Why + ", so this becomes " + describeStrategy(P);
  return P;
}

static Error explainImpossible(const Goal &G, const Case &Smallest) {
  const Case &C = G.What;
  unsigned Bits = Smallest.bits();
  if (Bits < 8 || !isPowerOf2_32(Bits))
    return refuse("an atomic must be a power of two bytes wide, and {0} has "
                  "{1} bits",
                  Smallest.Type.getMangling(), Bits);
  if (G.Align * 8 < Bits)
    return refuse("an atomic {0} needs an alignment of {1} bytes, not {2}",
                  Smallest.Type.getMangling(), Bits / 8, G.Align);

  Catalog Records = G.ST.getCatalog();
  if (!findAddressSpace(*C.Arch, C.Storage))
    for (IntrinsicID ID : getTables(Records).Portable) {
      const Intrinsic &Info = getIntrinsics(Records)[ID];
      if (Info.Op != Operation::CmpXchg || Info.Dim != G.Dim ||
          Info.Target != getProcessor(G.ST).Target)
        continue;
      auto Types = fillSlots(Info, ValueType::getInteger(Bits), G.CoordType);
      return refuse(
          "{0} has no {1}, and no compare-swap to build it from ({2})",
          describe(G.ST), describe(C),
          explainRefusal(G.ST, ID, Types, /*Used=*/true));
    }

  Case Swap = Smallest.asInteger().with(Operation::CmpXchg);
  if (const Limit *Rule = findRule(C.Arch->Limits, Swap))
    return refuse("{0}", Rule->Why);
  for (const Fault *Rule : predict(Swap).Faults)
    if (Rule->Finding == FindingKind::Unsupported)
      return refuse("{0}", Rule->What);
  return refuse("{0} has no atomic of {1} bits", describe(G.ST), Bits);
}

static Plan planPrivate(const Goal &G) {
  Plan P(G);
  P.How = Strategy::Private;
  P.Main.What = G.What;
  P.Verdict = VerdictKind::Emulated;
  P.Reason = "no other thread can reach private memory, so this becomes an "
             "ordinary load and store";
  return P;
}

static Expected<Plan> planBest(const Goal &G) {
  if (G.What.Storage == StorageKind::Private)
    return planPrivate(G);
  if (std::optional<Plan> P = planNative(G))
    return std::move(*P);

  SmallVector<Case, 4> Pieces = getPieces(G);
  for (const Case &Piece : drop_begin(Pieces))
    if (std::optional<Plan> P = planNative(G, Piece))
      return finishEmulated(std::move(*P), Piece);
  for (const Case &Piece : Pieces)
    if (std::optional<Plan> P = planEmulated(G, Piece))
      return finishEmulated(std::move(*P), Piece);
  return explainImpossible(G, Pieces.back());
}

static Expected<Plan> planPlain(Goal G) {
  ValueType Asked = G.What.Type;
  if (!findAddressSpace(*G.What.Arch, G.What.Storage))
    return refuse("no IR instruction reaches {0} storage",
                  getName(G.What.Storage));
  if (treatsAsBits(G.What.Op) && !isValidInIR(G.What))
    G.What = G.What.asInteger();
  if (!isValidInIR(G.What))
    return refuse("LLVM IR has no {0} of {1}", getName(G.What.Op),
                  Asked.getMangling());

  std::vector<Warning> Warnings = diagnose(G);
  if (!Warnings.empty() && isFatal(Warnings.front().ID))
    return refuse("{0}", Warnings.front().Message);

  Access Main = makePlainAccess(G, G.What);
  Case Bare = G.What;
  G.What.Type = Asked;
  Plan P = planSingle(G, Main);
  if (Bare.Storage == StorageKind::Private && !Main.Native) {
    P.Verdict = VerdictKind::Emulated;
    P.Reason = planPrivate(G).Reason;
  } else if (predict(Bare).Via != Path::Selected) {
    P = finishEmulated(std::move(P), G.What);
  }
  P.Warnings = std::move(Warnings);
  return P;
}

/// Whether an instruction must say \p C's scope in order to work at it.
static bool needsQualifier(const Case &C) {
  if (C.Storage == StorageKind::Shared)
    return false;
  if (C.Arch->CachePolicies.empty())
    return C.Scope > ScopeKind::Block;
  return findRule(C.Arch->CachePolicies, C.with(Path::Called));
}

static Expected<Plan> planIntrinsic(const Goal &G) {
  const Case &C = G.What;
  const Intrinsic &Info = getIntrinsics(G.ST.getCatalog())[*G.Intrinsic];
  Expected<Overload> Callee = G.ST.resolve(*G.Intrinsic, G.SlotTypes, C.Used);
  if (!Callee)
    return Callee.takeError();
  if (G.Align * 8 < C.bits())
    return refuse("an atomic {0} needs an alignment of {1} bytes, not {2}",
                  C.Type.getMangling(), divideCeil(C.bits(), 8), G.Align);

  bool TakesScope =
      findOperand(Info, Role::Scope) || findOperand(Info, Role::CachePolicy);
  if (Info.Scope && C.Scope > *Info.Scope)
    return refuse("{0} works at {1} scope only", Info.Name,
                  getName(*Info.Scope));
  if ((G.AsksScope || G.AsksOrdering) && !Info.Scope && !TakesScope &&
      needsQualifier(C))
    return refuse("{0} has no way to take a scope", Info.Name);

  Plan P = planSingle(G, makeCallAccess(G, C, *Callee));
  if (!G.AsksScope && !G.AsksOrdering)
    P.Main.CachePolicy = 0;
  if (findOperand(Info, Role::Ordering)) {
    P.Main.Before = P.Main.After = AtomicOrdering::Monotonic;
    P.Main.Success = C.Ordering;
  }
  if (std::optional<Warning> Assumed = diagnoseCall(C))
    P.Warnings.push_back(*Assumed);
  return P;
}

static Error checkPossible(const Goal &G) {
  const Case &C = G.What;
  if (!findAddressSpace(*C.Arch, C.Storage) && !findAddressingForm(G))
    return refuse("{0} has no {1} storage", describe(G.ST), getName(C.Storage));
  // A plain instruction may get by with a warning, and a piece without one.
  if (const Limit *Rule = findRule(C.Arch->Limits, getPieces(G).back()))
    if (!G.Plain)
      return refuse("{0}", Rule->Why);
  return Error::success();
}

Expected<Plan> makePlan(const Goal &G) {
  if (G.Intrinsic)
    return planIntrinsic(G);
  if (Error Err = checkPossible(G))
    return std::move(Err);
  return G.Plain ? planPlain(G) : planBest(G);
}

bool isNative(const Goal &G) {
  if (G.Intrinsic && !G.ST.tryResolve(*G.Intrinsic, G.SlotTypes, G.What.Used))
    return false;
  if (!G.Intrinsic && !G.Plain)
    return G.What.Storage != StorageKind::Private && planNative(G);
  std::optional<Plan> P = expectedToOptional(makePlan(G));
  return P && P->Verdict == VerdictKind::Native;
}

Expected<Plan> makePlan(const Request &Asked, const Subtarget &ST) {
  Expected<Goal> G = makeGoal(Asked, ST);
  Expected<Plan> P = G ? makePlan(*G) : Expected<Plan>(G.takeError());
  if (P)
    return P;
  return handleErrors(P.takeError(), [&](const UnsupportedError &Refusal) {
    return make_error<UnsupportedError>(Refusal.getReason().str(),
                                        findFixes(Asked, ST));
  });
}

} // namespace atomic_tblgen::detail
