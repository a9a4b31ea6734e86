//===- Goal.cpp - A request with nothing left unsaid ----------------------===//

#include "Core/Request/Goal.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Catalog/Overloads.h"
#include "Core/Catalog/Subtarget.h"
#include "Core/Words/WordTable.h"

using namespace llvm;

namespace atomic_tblgen::detail {

AtomicOrdering getStrongestFailure(AtomicOrdering Success) {
  if (Success == AtomicOrdering::AcquireRelease)
    return AtomicOrdering::Acquire;
  return Success == AtomicOrdering::Release ? AtomicOrdering::Monotonic
                                            : Success;
}

ScopeKind getNeededScope(ScopeKind Asked, PromiseSet Promises) {
  return Promises.contains(Promise::SingleDevice)
             ? std::min(Asked, ScopeKind::Device)
             : Asked;
}

static Error disagree(StringRef Key, StringRef Given, StringRef Name) {
  return makeError("'{0}' is {1}, which disagrees with {2}", Key, Given, Name);
}

/// Picks the types of the slots that the request's keys decide.
static Error chooseSlotTypes(Goal &G, const Request &Asked) {
  Catalog Records = G.ST.getCatalog();
  const Intrinsic &Info = getIntrinsics(Records)[*G.Intrinsic];
  ArrayRef<OverloadRow> Rows = getTables(Records).Overloads[*G.Intrinsic];

  ValueType Data = Asked.Type.value_or(Info.Data.get(Rows.front().Types));
  if (!Asked.Type && any_of(Rows, [&](const OverloadRow &Row) {
        return Info.Data.get(Row.Types) != Data;
      }))
    return makeError("{0} is overloaded, so it needs a 'type'", Info.Name);
  G.SlotTypes = fillSlots(Info, Data, Asked.CoordType);

  if (!Asked.Storage)
    return Error::success();
  const OverloadRow *There = find_if(Rows, [&](const OverloadRow &Row) {
    return Row.Storage == Asked.Storage;
  });
  if (There == Rows.end())
    return refuse("{0} does not work on {1} storage", Info.Name,
                  getName(*Asked.Storage));
  for (auto [Slot, Type, Wanted] :
       zip_equal(Info.Slots, G.SlotTypes, There->Types))
    if (Slot.Use == Role::Address)
      Type = Wanted;
  return Error::success();
}

/// Picks the code that `immediates` or `op` asks for, if the intrinsic has any.
static Error chooseCode(Goal &G, const Intrinsic &Info, const Request &Asked) {
  Catalog Records = G.ST.getCatalog();
  G.Code = listCodes(Info).front();
  bool NamesOp = Asked.Op && Asked.Op != Info.Op;
  if (NamesOp)
    G.Code = findCode(Info, *Asked.Op);
  if (NamesOp && !G.Code)
    return disagree("op", Records.getName(*Asked.Op), Info.Name);

  for (const auto &[Name, Number] : Asked.Immediates) {
    if (!G.Code || !Info.OpField.Name.equals_insensitive(Name))
      continue;
    if (NamesOp && Number != G.Code->Number)
      return disagree("op", Records.getName(*Asked.Op),
                      Name + "=" + utostr(Number));
    G.Code = findCode(Info, Number);
    if (!G.Code)
      return refuse("{0}", explainUnknownCode(Info, Number));
  }
  return Error::success();
}

static Error fillFromIntrinsic(Goal &G, const Request &Asked) {
  Catalog Records = G.ST.getCatalog();
  StringRef Name = StringRef(Asked.Intrinsic).trim();
  G.Variant.setApart();
  if (Error Err = parseIntrinsicName(Records, Name, G.ST.getLLVM(), G.SlotTypes)
                      .moveInto(G.Intrinsic))
    return Err;
  const Intrinsic &Info = getIntrinsics(Records)[*G.Intrinsic];

  if (G.Source.Called)
    return makeError("give 'intrinsic' or 'call', not both");
  if (Error Err = chooseCode(G, Info, Asked))
    return Err;
  if (!Asked.Dim.empty() && !Info.Dim.equals_insensitive(Asked.Dim))
    return disagree("dim", quote(Asked.Dim), Name);

  if (!Asked.Immediates.empty())
    if (Error Err =
            checkImmediateNames(Records, *G.Intrinsic, Asked.Immediates))
      return Err;
  G.Chosen = Asked.Immediates;

  addUnnamedTypes(Info, G.ST.getLLVM(), G.SlotTypes);
  if (G.SlotTypes.empty()) {
    if (Error Err = chooseSlotTypes(G, Asked))
      return Err;
  } else if (G.SlotTypes.size() != Info.Slots.size()) {
    return makeError("{0} takes {1} types in its name, not {2}", Info.Name,
                     countNamedSlots(Info, G.ST.getLLVM()), G.SlotTypes.size());
  }

  G.Op = getOperation(Info, G.Code);
  G.Type = Info.Data.get(G.SlotTypes);
  G.Dim = Info.Dim;
  G.Family = Info.Title;
  if (Asked.Type && Asked.Type != G.Type) {
    if (Info.Data.isOverloaded())
      return disagree("type", Asked.Type->getMangling(), Name);
    if (!G.Type.isVoid())
      return refuse("{0} takes only {1}", Name, G.Type.getMangling());
  }
  for (auto [Slot, Type] : zip_equal(Info.Slots, G.SlotTypes))
    if (Slot.Use == Role::Index && Asked.CoordType && Asked.CoordType != Type)
      return disagree("coord_type", Asked.CoordType->getMangling(), Name);
  if (const OverloadRow *Row = findRow(Records, *G.Intrinsic, G.SlotTypes)) {
    if (Asked.Storage && Asked.Storage != Row->Storage)
      return disagree("storage", getName(*Asked.Storage), Name);
    G.Storage = Row->Storage;
  }

  G.Used &= Info.HasResult;
  G.Scope = Asked.Scope.value_or(Info.Scope.value_or(ScopeKind::System));
  // A call is bare unless it has an operand for the ordering, or is asked one.
  if (!Asked.Ordering && !findOperand(Info, Role::Ordering))
    G.Success = AtomicOrdering::Monotonic;
  return Error::success();
}

static Error fillDim(Goal &G, StringRef Dim) {
  if (G.Storage != StorageKind::Image)
    return Dim.empty() ? Error::success()
                       : makeError("'dim' goes with storage 'image' only");
  SmallVector<StringRef, 8> Known = listDims(G.ST.getCatalog());
  for (StringRef Candidate : Known)
    if (Candidate.equals_insensitive(Dim)) {
      G.Dim = Candidate;
      return Error::success();
    }
  if (Dim.empty())
    return makeError("an image needs a 'dim': {0}", join(Known, ", "));
  return unknownWord("dim", Dim, Known);
}

static Error checkType(const Case &C) {
  ValueType Type = C.Type;
  if (Type.isVoid() || Type == ValueType::Metadata)
    return refuse("memory cannot hold {0}", Type.getMangling());
  if (isIntegerOp(C.Op) && !Type.holdsIntegers())
    return refuse("{0} takes integers, not {1}", C.getOpName(),
                  Type.getMangling());
  if (isFloatOp(C.Op) && !Type.holdsFloats())
    return refuse("{0} takes floating-point values, not {1}", C.getOpName(),
                  Type.getMangling());
  return Error::success();
}

static Error fillFromOperation(Goal &G, const Request &Asked) {
  if (!Asked.Immediates.empty())
    return makeError("'immediates' goes with 'intrinsic' only");
  if (const Call *Called = G.Source.Called) {
    if (Asked.Op && Asked.Op != Called->Op)
      return disagree("op", G.ST.getCatalog().getName(*Asked.Op),
                      Called->Specific);
    G.Op = Called->Op;
    G.Type = Called->Type;
    G.Success = Asked.Ordering.value_or(Called->Ordering);
    G.Scope = Called->Scope;
  } else if (!Asked.Op ||
             getInfo(G.Arch->Operations, *Asked.Op).Op == Operation::Other) {
    return makeError("the request needs an 'op', an 'intrinsic' or a 'call'");
  } else if (Asked.Op == Operation::Fence) {
    // It orders every storage and type, whichever the other keys name.
    G.Op = Operation::Fence;
    G.Scope = Asked.Scope.value_or(G.Scope);
    G.Used = false;
    return Error::success();
  } else if (!Asked.Type) {
    return makeError("the request needs a 'type'");
  } else {
    G.Op = *Asked.Op;
    G.Type = *Asked.Type;
  }
  G.Storage = Asked.Storage.value_or(StorageKind::Generic);
  G.Scope = Asked.Scope.value_or(G.Scope);
  G.Used &= G.Op != Operation::Store;
  if (Error Err = fillDim(G, StringRef(Asked.Dim).trim()))
    return Err;
  if (const AddressSpace *Space =
          findAddressSpace(*G.Arch, G.Type.getAddressSpace());
      G.Type.holdsPointers() && Space && !Space->Storage &&
      !G.Variant.isIn(Space->When.Variants))
    return refuse("{0} has no address space {1}",
                  mentionRelease(G.ST.getLLVM()), Space->Number);
  return checkType(G);
}

static Error findInstruction(Goal &G, StringRef Name) {
  G.Named = findNamed(*G.Arch, Name);
  if (G.Named)
    return Error::success();
  SmallVector<StringRef, 16> Known;
  for (const Target &Arch : getTables(G.ST.getCatalog()).Targets) {
    if (const NamedInstruction *Other = findNamed(Arch, Name))
      return refuse("{0} is an instruction of {1}, and {2} is a processor of "
                    "{3}",
                    Other->Name, Arch.Name, mention(G.ST), G.Arch->Name);
    for (const NamedInstruction &Each : Arch.NamedInstructions)
      Known.push_back(Each.Name);
  }
  return unknownWord("instruction", Name, Known);
}

/// The instruction's first lowering gives the defaults.
static Error fillFromInstruction(Goal &G, Request Asked) {
  if (!Asked.Intrinsic.empty() || G.Source.Called || Asked.Plain)
    return makeError(
        "'instruction' goes with none of 'intrinsic', 'call' and 'plain'");
  if (Error Err = findInstruction(G, StringRef(Asked.Instruction).trim()))
    return Err;
  const Lowering &First = G.Named->Lowerings.front();
  if (!Asked.Op && First.When.Ops == EnumSet<Operation>{Operation::Store})
    Asked.Op = Operation::Store;
  if (!Asked.Op || Asked.Op == Operation::Fence)
    return makeError("{0} needs the 'op' of an access", G.Named->Name);
  for (const Word<StorageKind> &Each : words<StorageKind>())
    if (!Asked.Storage && First.When.Storages.contains(Each.Value))
      Asked.Storage = Each.Value;
  G.Used &= hasAsmOperand(First, "$result");
  if (First.When.Paths.contains(PathKind::Called))
    G.Path = PathKind::Called;
  if (!Asked.Ordering)
    G.Success = AtomicOrdering::Monotonic;
  return fillFromOperation(G, Asked);
}

static Error fillAccess(Goal &G, const Request &Asked) {
  if (!Asked.Instruction.empty())
    return fillFromInstruction(G, Asked);
  return Asked.Intrinsic.empty() ? fillFromOperation(G, Asked)
                                 : fillFromIntrinsic(G, Asked);
}

static Error fillOrdering(Goal &G, const Request &Asked) {
  Operation Op = G.Op;
  // No code is weaker than monotonic.
  auto AtLeastMonotonic = [](AtomicOrdering Ordering) {
    return isStrongerThanUnordered(Ordering) ? Ordering
                                             : AtomicOrdering::Monotonic;
  };
  G.Success = AtLeastMonotonic(G.Success);
  if (Op == Operation::Fence && G.Success == AtomicOrdering::Monotonic)
    return refuse("a fence must be acquire, release, acq_rel or seq_cst");
  if (G.Success != AtomicOrdering::SequentiallyConsistent &&
      ((Op == Operation::Load && isReleaseOrStronger(G.Success)) ||
       (Op == Operation::Store && isAcquireOrStronger(G.Success))))
    return refuse("a {0} cannot be {1}", G.getOpName(), getName(G.Success));

  G.Failure = getStrongestFailure(G.Success);
  if (Op == Operation::CmpXchg) {
    if (G.Source.Called && !Asked.Ordering)
      G.Failure = G.Source.Called->FailureOrdering.value_or(G.Failure);
    G.Failure = AtLeastMonotonic(Asked.FailureOrdering.value_or(G.Failure));
    if (G.Failure != getStrongestFailure(G.Failure))
      return refuse("a failed cmpxchg writes nothing, so it cannot be {0}",
                    getName(G.Failure));
  }
  G.Ordering = getMergedAtomicOrdering(G.Success, G.Failure);
  return Error::success();
}

/// Whether \p G, which needs no fence, has an instruction that a scope as wide
/// as \p Wider would rule out.
static bool suffersFromWidening(const Goal &G, ScopeKind Wider) {
  Case Asked = G.with(PathKind::Selected);
  // A generic pointer may lead there.
  if (Asked.Storage == StorageKind::Generic)
    Asked.Storage = StorageKind::Shared;
  Case Widened = Asked;
  Widened.Scope = Wider;
  return G.Ordering == AtomicOrdering::Monotonic &&
         G.Scope == ScopeKind::Thread && findCaveats(Asked).empty() &&
         !findCaveats(Widened).empty();
}

static Error fillScope(Goal &G, bool OneAddressSpace) {
  const Target &Arch = *G.Arch;
  G.Scope = getNeededScope(G.Scope, G.Promises);
  const SyncScope *Found = findSyncScope(Arch, G.Variant, G.Scope);
  // A plain instruction names the very scope, whatever llc makes of it.
  bool KeepsScope = G.Plain || (Found && Found->Scope != G.Scope &&
                                suffersFromWidening(G, Found->Scope));
  for (const SyncScope &Exact : Arch.SyncScopes)
    if (KeepsScope && Exact.Scope == G.Scope)
      Found = &Exact;
  if (!Found)
    return refuse("{0} has no {1} scope", mention(G.ST), getName(G.Scope));
  G.Scope = Found->Scope;
  G.SyncScope = Found->Names.front();
  if (OneAddressSpace && !Found->OneAddressSpace.empty()) {
    G.SyncScope = Found->OneAddressSpace;
    G.Circumstances.insert(Circumstance::OneAddressSpace);
  }
  return Error::success();
}

Expected<Goal> makeGoal(const Request &Asked, const Subtarget &ST,
                        VariantSet *Alike) {
  Goal G(ST);
  if (Error Err = applyFrontend(Asked, ST.getCatalog()).moveInto(G.Source))
    return std::move(Err);
  if (Asked.Align && !isPowerOf2_64(*Asked.Align))
    return makeError("'align' must be a power of two, not {0}", *Asked.Align);

  G.Arch = &getTarget(ST);
  G.Variant = {getVariant(ST), Alike};
  G.Used = Asked.Used;
  G.Promises = Asked.Promises | G.Source.Promises;
  G.Success = Asked.Ordering.value_or(AtomicOrdering::SequentiallyConsistent);
  G.CoordType = Asked.CoordType;
  G.Plain = Asked.Plain;
  G.AsksOrdering = Asked.Ordering.has_value();
  G.AsksScope = Asked.Scope.has_value();

  if (Error Err = fillAccess(G, Asked))
    return std::move(Err);
  if (Asked.Address == AddressKind::ArrayPointer) {
    if (G.Intrinsic)
      return makeError("an intrinsic does not take an array pointer");
    if (is_contained({StorageKind::Buffer, StorageKind::Image}, G.Storage))
      return makeError("an array pointer cannot address {0} storage",
                       getName(G.Storage));
  }
  if (Error Err = fillOrdering(G, Asked))
    return std::move(Err);
  if (Error Err = fillScope(G, Asked.OneAddressSpace))
    return std::move(Err);
  if (Asked.Volatile && G.Op != Operation::Fence)
    G.Circumstances.insert(Circumstance::Volatile);
  if (Asked.Weak && G.Op == Operation::CmpXchg)
    G.Circumstances.insert(Circumstance::Weak);
  if (!G.Plain)
    G.Circumstances = G.Circumstances | AssumedCircumstances;

  uint64_t Natural = PowerOf2Ceil(std::max(divideCeil(G.bits(), 8), 1U));
  if (G.Named)
    Natural = std::max<uint64_t>(Natural, G.Named->Align);
  G.Align = Asked.Align.value_or(Natural);
  return G;
}

void Goal::learn(const OperandFacts &Facts) {
  Operands = Facts;
  Circumstances = Circumstances | Facts.Surroundings;
  for (const Fact &Rule : listFacts("FunctionTag", *this))
    if (Facts.Attributes && is_contained(*Facts.Attributes, Rule.get("Name"))) {
      Circumstances.insert(Circumstance::TaggedFunction);
      Promises = Promises | Rule.Promises;
    }
}

Expected<Subtarget> getSubtarget(const Request &Asked, Catalog Records) {
  return getSubtarget(Records, {Asked.CPU, Asked.Features, "", Asked.LLVM});
}

} // namespace atomic_tblgen::detail
