//===- Access.cpp - A correct way to reach one instruction ----------------===//

#include "Core/Access.h"
#include "Core/Internals.h"
#include "Core/Overloads.h"
#include "Core/Plain.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace atomic_tblgen::detail {

std::string Access::getInstruction() const {
  if (Callee)
    return Callee->Instruction.str();
  if (!Native)
    return "";
  return spell(Way == Route::Asm ? Native->Asm : Native->Instruction, Spelled);
}

static Access makeAccess(const Goal &G, const Case &C) {
  Access A;
  A.What = A.Spelled = C;
  A.Success = C.Ordering;
  if (G.What.Op == Operation::CmpXchg && C.Ordering == G.What.Ordering) {
    A.Success = G.Success;
    A.Failure = G.Failure;
  } else if (!isRMWOp(G.What.Op) && G.What.Op != Operation::Store) {
    A.Failure = getStrongestFailure(C.Ordering);
  }
  return A;
}

static Access makePlainAccess(const Goal &G, const Case &C,
                              const Prediction &P) {
  Access A = makeAccess(G, C);
  A.Native = P.Instruction;
  A.Spelled = P.Done;
  return A;
}

Access makePlainAccess(const Goal &G, const Case &C) {
  return makePlainAccess(G, C, predict(C));
}

/// Runs \p Find on the weaker access of \p C's sequence, and adds its fences.
template <typename FindT>
static std::optional<Access> withFences(const Case &C, FindT Find) {
  // What IR has no name for may both read and write.
  const Sequence *Rule =
      findRule(C.Arch->Sequences,
               C.Op == Operation::Other ? C.with(Operation::Xchg) : C);
  std::optional<Access> A = Find(Rule ? C.with(Rule->Access) : C);
  if (A && Rule) {
    A->Before = Rule->Before;
    A->After = Rule->After;
  }
  return A;
}

Access makeCallAccess(const Goal &G, const Case &C, const Overload &Callee) {
  return *withFences(C.with(Path::Called), [&](const Case &Weaker) {
    Access A = makeAccess(G, Weaker);
    A.Way = Route::Call;
    A.Callee = Callee;
    if (const CachePolicy *Rule = findRule(C.Arch->CachePolicies, Weaker))
      A.CachePolicy = Rule->Value;
    return std::optional(A);
  });
}

/// \p C, and then the same on an integer if a bitcast would do.
static SmallVector<Case, 2> getCarriers(const Case &C) {
  SmallVector<Case, 2> Carriers = {C};
  if (treatsAsBits(C.Op) && getClass(C.Type) != TypeClass::Integer)
    Carriers.push_back(C.asInteger());
  return Carriers;
}

static std::optional<Access> findPlain(const Goal &G, const Case &C,
                                       bool Volatile) {
  for (const Case &Carrier : getCarriers(C)) {
    if (!isValidInIR(Carrier))
      continue;
    Prediction P = predict(Carrier);
    if (Volatile)
      erase_if(P.Faults,
               [](const Fault *Rule) { return Rule->UnlessVolatile; });
    if (P.Via != Path::Selected || !P.isFlawless())
      continue;
    Access A = makePlainAccess(G, Carrier, P);
    A.Volatile = Volatile;
    return A;
  }
  return std::nullopt;
}

static std::optional<Access> findAsm(const Goal &G, const Case &C) {
  const Lowering *Native = findNative(C);
  if (!Native || Native->Asm.empty())
    return std::nullopt;
  Access A = makeAccess(G, C);
  A.Way = Route::Asm;
  A.Native = Native;
  return A;
}

static bool serves(const Goal &G, IntrinsicID ID) {
  Catalog Records = G.ST.getCatalog();
  const Intrinsic &Info = getIntrinsics(Records)[ID];
  return Info.Target == getProcessor(G.ST).Target && Info.Dim == G.Dim &&
         getTables(Records).Overloads[ID].front().Storage == G.What.Storage;
}

static std::optional<Access> findCall(const Goal &G, const Case &C) {
  Catalog Records = G.ST.getCatalog();
  for (const Case &Carrier : getCarriers(C))
    for (IntrinsicID ID : getTables(Records).Portable) {
      const Intrinsic &Info = getIntrinsics(Records)[ID];
      if (Info.Op != C.Op || !serves(G, ID) ||
          C.Scope > Info.Scope.value_or(ScopeKind::System))
        continue;
      SmallVector<ValueType, 4> Types =
          fillSlots(Info, Carrier.Type, G.CoordType);
      std::optional<Overload> Callee = G.ST.tryResolve(ID, Types, C.Used);
      if (Callee && Info.Data.get(Types) == Carrier.Type)
        return makeCallAccess(G, Carrier, *Callee);
    }
  return std::nullopt;
}

std::optional<Access> findAccess(const Goal &G, const Case &C, bool Repeated) {
  if (findRule(C.Arch->Limits, C) || !findCaveats(C).empty())
    return std::nullopt;
  // A load intrinsic may move more than LLVM vouches for as one atomic.
  bool HasIRForm = findAddressSpace(*C.Arch, C.Storage);
  if (HasIRForm && C.Op == Operation::Load && !findNative(C))
    return std::nullopt;

  std::optional<Access> Found;
  if (HasIRForm && !Repeated)
    Found = findPlain(G, C, /*Volatile=*/false);
  if (HasIRForm && !Found)
    Found = withFences(C, [&](const Case &Weaker) {
      std::optional<Access> A = findPlain(G, Weaker, /*Volatile=*/false);
      return A ? A : findAsm(G, Weaker);
    });
  if (!Found)
    Found = findCall(G, C);
  if (HasIRForm && !Found)
    Found = findPlain(G, C, /*Volatile=*/true);
  return Found;
}

SmallVector<StringRef, 4> getTags(const Goal &G, const Access &A) {
  SmallVector<StringRef, 4> Tags;
  for (const Tag &Rule : A.What.Arch->Tags)
    if (matches(Rule.When, A.What))
      Tags.push_back(Rule.Name);
  if (G.Source.Called && A.What.Op == G.What.Op)
    for (StringRef Name : G.Source.Called->Tags)
      if (!is_contained(Tags, Name))
        Tags.push_back(Name);
  return Tags;
}

const Intrinsic *findAddressingForm(const Goal &G) {
  ArrayRef<Intrinsic> All = getIntrinsics(G.ST.getCatalog());
  if (G.Intrinsic)
    return &All[*G.Intrinsic];
  if (G.What.Storage == StorageKind::Buffer ||
      G.What.Storage == StorageKind::Image)
    for (IntrinsicID ID : getTables(G.ST.getCatalog()).Portable)
      if (serves(G, ID))
        return &All[ID];
  return nullptr;
}

static StringRef getConstraint(const Target &Arch, unsigned Bits) {
  for (const AsmRegister &Register : Arch.AsmRegisters)
    if (Register.Bits == Bits)
      return Register.Constraint;
  llvm_unreachable("the generator checks that each Asm has its registers");
}

AsmStatement getAsm(const Access &A) {
  const Case &C = A.What;
  unsigned Lanes = A.Native->AsmLanes;
  unsigned Bits = C.bits() / Lanes;
  StringRef Register = getConstraint(*C.Arch, Bits);

  SmallVector<std::string, 4> Operands;
  SmallVector<std::string, 20> Constraints;
  auto AddValue = [&](const Twine &Constraint) {
    SmallVector<std::string, 8> Names;
    for (unsigned Lane = 0; Lane < Lanes; ++Lane) {
      Names.push_back("$" + utostr(Constraints.size()));
      Constraints.push_back(Constraint.str());
    }
    Operands.push_back(Lanes > 1 ? "{" + join(Names, ", ") + "}" : Names[0]);
  };

  if (C.Op != Operation::Store)
    AddValue("=" + Register);
  Operands.push_back("[$" + utostr(Constraints.size()) + "]");
  Constraints.push_back(
      getConstraint(*C.Arch, findAddressSpace(*C.Arch, C.Storage)->Bits).str());
  if (C.Op == Operation::CmpXchg)
    AddValue(Register);
  if (C.Op != Operation::Load)
    AddValue(Register);
  Constraints.push_back("~{memory}");

  return {A.getInstruction() + " " + join(Operands, ", ") + ";",
          join(Constraints, ","), ValueType::getInteger(Bits), Lanes};
}

} // namespace atomic_tblgen::detail
