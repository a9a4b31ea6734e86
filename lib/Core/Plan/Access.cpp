//===- Access.cpp - A correct way to reach one instruction ----------------===//

#include "Core/Plan/Access.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Catalog/Overloads.h"
#include "Core/Catalog/Subtarget.h"
#include "Core/Plan/Barriers.h"
#include "Core/Plan/Exposure.h"
#include "Core/Request/Parameters.h"

using namespace llvm;

namespace atomic_tblgen::detail {

static SmallVector<StringRef, 3> getTags(const Goal &G, const Case &C) {
  SmallVector<StringRef, 3> Tags;
  for (const Fact &Rule : listFacts("Tag", C))
    Tags.push_back(Rule.get("Name"));
  if (G.Source.Called && C.Op == G.Op)
    for (StringRef Name : G.Source.Called->Tags)
      if (!is_contained(Tags, Name))
        Tags.push_back(Name);
  return Tags;
}

static Access makeAccess(const Goal &G, const Case &C, AccessForm Form) {
  Access A;
  A.Form = Form;
  A.Written = A.Executed = C;
  A.Tags = getTags(G, C);
  A.Success = C.Ordering;
  if (G.Op == Operation::CmpXchg && C.Ordering == G.Ordering) {
    A.Success = G.Success;
    A.Failure = G.Failure;
  } else if (!isRMWOp(G.Op) && G.Op != Operation::Store) {
    A.Failure = getStrongestFailure(C.Ordering);
  }
  return A;
}

/// The optimizer moves `noalias` accesses across any call that is not given
/// their pointer, so a call that orders needs barriers to do so there too.
static void orderInOptimizer(Access &A) {
  auto Add = [&](BarrierList &Side) {
    if (none_of(Side, [](const Barrier &Each) {
          return Each.Kind == GuardKind::CompilerBarrier;
        }))
      Side.push_back(makeCompilerBarrier(A.Written));
  };
  if (isReleaseOrStronger(A.Written.Ordering))
    Add(A.Guards.Before);
  if (isAcquireOrStronger(A.Written.Ordering))
    Add(A.Guards.After);
}

static Access makeInstruction(const Goal &G, const Case &C,
                              const Prediction &P) {
  Access A = makeAccess(G, C, AccessForm::Instruction);
  A.Native = P.Instruction;
  A.Executed = P.Executed;
  if (C.Storage == StorageKind::Generic && !G.mayLeadTo(StorageKind::Private))
    A.Excluded.insert(StorageKind::Private);
  return A;
}

Access makeBareAccess(const Goal &G, const Case &C) {
  Access A = makeInstruction(G, C, predict(C));
  for (const Fact &Rule : listFacts("Modifier", C))
    A.Modifiers.push_back(Rule.get("Word"));
  Case Untold = C;
  for (StringRef Kind : {"Tag", "Modifier"})
    for (const Fact &Rule : listFacts(Kind, C))
      Untold.Promises = Untold.Promises.without(Rule.When.Promised);
  for (const Fact &Rule : listFacts("PassTag", Untold))
    A.Tags.push_back(Rule.get("Name"));
  return A;
}

const Fact *findHelpfulTag(const Goal &G, const Case &C) {
  if (G.Operands.Attributes || isSelectable(C) ||
      !isSelectable(C.with(Circumstance::TaggedFunction)) || !findNative(C) ||
      !findCaveats(C).empty())
    return nullptr;
  return findFact("FunctionTag", C);
}

/// The same with all that keeps it correct on its way to llc.
static Access makeSafeInstruction(const Goal &G, const Case &C,
                                  const Prediction &P) {
  Access A = makeInstruction(G, C, P);
  A.Guards = planGuards(G, P.Faults);
  Exposure Exposed = findExposure(G, C, P.Faults);
  A.HidesOperand = Exposed.Operand;
  A.HidesPointer = Exposed.Pointer;
  // Without need for one, the code stays readable by earlier releases.
  for (const Fact &Rule : listFacts("Modifier", C)) {
    Case Unmodified = C;
    Unmodified.Promises = C.Promises.without(Rule.When.Promised);
    if (!isValidInIR(Unmodified) || isSelectable(Unmodified) != isSelectable(C))
      A.Modifiers.push_back(Rule.get("Word"));
  }
  // The plan tests for these. Saying so keeps a later pass from testing again.
  if (C.Storage == StorageKind::Generic)
    for (const AddressTest &Rule : C.Arch->AddressTests)
      if (matches(Rule.When, G))
        A.Excluded.insert(Rule.Tested);
  return A;
}

/// Runs \p Find on the weaker access of \p C's sequence.
template <typename FindT>
static std::optional<FencedAccess> withFences(const Case &C, FindT Find) {
  // What IR has no name for may both read and write.
  const Sequence *Split =
      findRule(C.Arch->Sequences,
               C.Op == Operation::Other ? C.with(Operation::Xchg) : C);
  std::optional<Access> A = Find(Split ? C.with(Split->Access) : C);
  if (!A)
    return std::nullopt;
  return FencedAccess{std::move(*A), Split};
}

static Access makeCall(const Goal &G, const Case &C, const Overload &Callee) {
  Access A = makeAccess(G, C, AccessForm::IntrinsicCall);
  A.Callee = Callee;
  const Intrinsic &Info = getIntrinsics(G.ST.getCatalog())[Callee.ID];
  A.Chosen =
      Immediates(Info, *findRow(G.ST.getCatalog(), Callee.ID, Callee.Types),
                 C.Variant, G.Intrinsic ? G.Code : findCode(Info, C.Op));
  if (const CachePolicy *Rule = findRule(C.Arch->CachePolicies, C))
    A.CachePolicy = Rule->Value;
  // A call has the faults of what was asked, and of what it is: never volatile.
  Case Called = C;
  Called.Family = Info.Title;
  FaultList Faults = findFaults(Called);
  Called.Circumstances.erase(Circumstance::Volatile);
  for (const Fault *Rule : findFaults(Called))
    if (!is_contained(Faults, Rule))
      Faults.push_back(Rule);
  A.Guards = planGuards(G, Faults);
  orderInOptimizer(A);
  return A;
}

FencedAccess makeCallAccess(const Goal &G, const Case &C,
                            const Overload &Callee) {
  return *withFences(C.with(PathKind::Called), [&](const Case &Weaker) {
    return std::optional(makeCall(G, Weaker, Callee));
  });
}

FencedAccess makeOrderedCallAccess(const Goal &G, const Case &C,
                                   const Overload &Callee) {
  return {makeCall(G, C.with(PathKind::Called), Callee)};
}

/// \p C, and then the same on an integer if a bitcast would do.
static SmallVector<Case, 2> getCarriers(const Case &C) {
  SmallVector<Case, 2> Carriers = {C};
  if (treatsAsBits(C.Op) && getClass(C.Type) != TypeClass::Integer)
    Carriers.push_back(C.asInteger());
  return Carriers;
}

static bool mayWrite(const Case &C) {
  return isValidInIR(C) && !findFact("Unwritten", C);
}

static std::optional<Access> findInstruction(const Goal &G, const Case &C) {
  for (const Case &Carrier : getCarriers(C))
    if (mayWrite(Carrier))
      if (Prediction P = predict(Carrier);
          P.Path == PathKind::Selected && P.isFlawless())
        return makeSafeInstruction(G, Carrier, P);
  return std::nullopt;
}

static std::optional<Access> findExpanded(const Goal &G, const Case &C) {
  for (const Case &Carrier : getCarriers(C)) {
    if (!mayWrite(Carrier) || findRule(C.Arch->Limits, Carrier) ||
        findFact("AvoidableLoop", Carrier))
      continue;
    Prediction P = predict(Carrier);
    if (!P.isFlawless())
      continue;
    // A loop of our own leaves inference free to find a faster address space.
    if (Access A = makeSafeInstruction(G, Carrier, P); !A.HidesPointer)
      return A;
  }
  return std::nullopt;
}

std::optional<FencedAccess> findExpandedAccess(const Goal &G, const Case &C) {
  if (std::optional<Access> A = findExpanded(G, C))
    return FencedAccess{std::move(*A)};
  return withFences(
      C, [&](const Case &Weaker) { return findExpanded(G, Weaker); });
}

static Access makeAsm(const Goal &G, const Case &C, const Lowering &Rule) {
  Access A = makeAccess(G, C, AccessForm::InlineAsm);
  A.Native = &Rule;
  orderInOptimizer(A);
  return A;
}

static std::optional<Access> findAsm(const Goal &G, const Case &C) {
  const Lowering *Native = findNative(C);
  if (!Native || Native->Asm.empty())
    return std::nullopt;
  return makeAsm(G, C, *Native);
}

FencedAccess makeNamedAccess(const Goal &G) {
  const Lowering &Rule = *findLowering(*G.Named, G);
  if (G.Path != PathKind::Selected)
    return {makeAsm(G, G, Rule)};
  return *withFences(G, [&](const Case &Weaker) {
    return std::optional(makeAsm(G, Weaker, Rule));
  });
}

static std::optional<FencedAccess> findCall(const Goal &G, const Case &C) {
  Catalog Records = G.ST.getCatalog();
  ArrayRef<Intrinsic> All = getIntrinsics(Records);
  unsigned Target = getProcessor(G.ST).Target;
  SmallVector<IntrinsicID, 16> Candidates;
  for (IntrinsicID ID : getTables(Records).Portable)
    if (const Intrinsic &Info = All[ID];
        Info.Target == Target && performs(Info, C.Op) && canServe(G, ID) &&
        C.Scope <= Info.Scope.value_or(ScopeKind::System))
      Candidates.push_back(ID);
  if (Candidates.empty())
    return std::nullopt;

  SmallVector<Case, 2> Carriers = getCarriers(C);
  if (any_of(findFaults(C.with(PathKind::Called)),
             [](const Fault *Rule) { return !Rule->Finding; }))
    std::reverse(Carriers.begin(), Carriers.end());
  for (const Case &Carrier : Carriers)
    for (IntrinsicID ID : Candidates) {
      const Intrinsic &Info = All[ID];
      if (!Info.Scope && !findOperand(Info, Role::CachePolicy) &&
          findRule(C.Arch->CachePolicies, C.with(PathKind::Called)))
        continue;
      SmallVector<ValueType, 4> Types =
          fillSlots(Info, Carrier.Type, G.CoordType);
      const OverloadRow *Row = findRow(Records, ID, Types);
      if (!Row || Info.Data.get(Types) != Carrier.Type)
        continue;
      if (const Support *Where =
              findSupport(*Row, C.Variant, C.Used, findCode(Info, C.Op)))
        return makeCallAccess(G, Carrier, makeOverload(ID, *Row, *Where));
    }
  return std::nullopt;
}

// Every form below is correct, so the order is by what each costs afterwards:
//
// 1. The IR instruction. Every pass understands it, and llc picks its fences.
// 2. A weaker IR instruction between fences. Passes still understand it, but a
//    fence may order more than was asked.
// 3. Inline assembly, between such fences if need be. It has any qualifier, but
//    no pass can move it or find its address space.
// 4. An intrinsic. It always needs fences, but it alone reaches images, and it
//    takes a cache policy.
// 5. A volatile IR instruction. It works at system scope, whatever was asked.
// 6. The IR instruction in a tagged function. Inlining loses the tag, and llc
//    then builds a loop.
std::optional<FencedAccess> findAccess(const Goal &G, const Case &C,
                                       bool Repeated) {
  if (findRule(C.Arch->Limits, C) || !findCaveats(C).empty())
    return std::nullopt;
  if (const InlineImage *Image = findInlineImage(C);
      Image
          ? G.CoordType.value_or(Image->CoordinateType) == Image->CoordinateType
          : needsAssembly(C))
    return withFences(C,
                      [&](const Case &Weaker) { return findAsm(G, Weaker); });
  if (!findAddressSpace(*C.Arch, C.Storage))
    return findCall(G, C);
  // A load intrinsic may move more than LLVM vouches for as one atomic.
  if (C.Op == Operation::Load && !findNative(C))
    return std::nullopt;

  if (!Repeated)
    if (std::optional<Access> A = findInstruction(G, C))
      return FencedAccess{std::move(*A)};
  std::optional<FencedAccess> Found = withFences(C, [&](const Case &Weaker) {
    std::optional<Access> A = findInstruction(G, Weaker);
    return A ? A : findAsm(G, Weaker);
  });
  if (!Found)
    Found = findCall(G, C);
  if (!Found)
    Found = withFences(C.with(Circumstance::Volatile), [&](const Case &Weaker) {
      return findInstruction(G, Weaker);
    });
  if (const Fact *Tag = Found ? nullptr : findHelpfulTag(G, C)) {
    Found = findAccess(G, C.with(Circumstance::TaggedFunction), Repeated);
    if (Found)
      Found->Inner.Attribute = Tag->get("Name");
  }
  return Found;
}

} // namespace atomic_tblgen::detail
