//===- RuleTests.cpp - The IR atomics that a target's tests try -----------===//

#include "Core/Catalog/Lookup.h"
#include "Core/Catalog/Subtarget.h"
#include "Core/Plan/Diagnosis.h"
#include "Core/Plan/Planner.h"
#include "Core/Words/Operations.h"
#include "Core/Words/WordTable.h"
#include "Model/Conditions.h"
#include "Tests/Tests.h"

using namespace llvm;

namespace atomic_tblgen::generator {

using TypeSet = std::set<ValueType>;

/// The types that the target's instructions for \p Op take, and the usual one.
static TypeSet getTypes(const Target &Arch, Operation Op) {
  TypeSet Types = {isFloatOp(Op) ? ValueType::Float
                                 : ValueType::getInteger(32)};
  for (const Lowering &Rule : Arch.Natives)
    if (Rule.When.Ops.contains(Op))
      for (ValueType Type : Rule.When.Types)
        if (!treatsAsBits(Op) || getClass(Type) == TypeClass::Integer)
          Types.insert(Type);
  // Or one that a bitcast must take past a fault.
  for (const Fault &Rule : Arch.LLVM.Faults)
    if (Rule.When.Ops.contains(Op))
      Types.insert(Rule.When.Types.begin(), Rule.When.Types.end());
  return Types;
}

static PromiseSet getAllPromises() {
  PromiseSet All;
  for (const Word<Promise> &Each : words<Promise>())
    All.insert(Each.Value);
  // It would hide the instruction for a half behind that for a pair.
  All.erase(Promise::SameTypeInWord);
  // It would hide system scope behind device scope.
  All.erase(Promise::SingleDevice);
  return All;
}

namespace {

struct Circumstances {
  AtomicOrdering Ordering;
  ScopeKind Scope;
  bool Used;
  bool Promised;
};

} // namespace

static void addRuleCase(AcceptanceFile &File, const Model &M, unsigned Target,
                        Request Asked, const Circumstances &Under) {
  Asked.Ordering = Under.Ordering;
  Asked.Scope = Under.Scope;
  Asked.Used = Under.Used || Asked.Op == Operation::Load;
  Asked.Promises = Under.Promised ? getAllPromises() : PromiseSet();
  std::string Name = formatv(
      "{0}_{1}_{2}{3}_{4}_{5}{6}{7}",
      toIdentifier(M.getCatalog().getName(*Asked.Op)),
      Asked.Type->getMangling(), getName(*Asked.Storage),
      toIdentifier(Asked.Dim), getName(Under.Ordering), getName(Under.Scope),
      Under.Promised ? "_promised" : "", Asked.Used ? "" : "_unused");
  if (!Asked.Instruction.empty())
    Name = toIdentifier(Asked.Instruction) + "_" + Name;

  for (const Subtarget &ST :
       getRepresentatives(M.getCatalog(), Target, M.Releases.front())) {
    std::optional<Goal> G = expectedToOptional(makeGoal(Asked, ST));
    // Without promises, only a caveat makes a difference.
    if (!G || (!Under.Promised && findCaveats(*G).empty()))
      continue;
    std::optional<Plan> P = expectedToOptional(makePlan(*G));
    if (P && isOneAccess(*P))
      File.add(Name, printIR(*P), getVariant(ST),
               makePattern(P->getInstruction()));
  }
}

AcceptanceFile testRules(const Model &M, unsigned Target, Operation Op) {
  static constexpr Circumstances All[] = {
      {AtomicOrdering::Monotonic, ScopeKind::Device, false, true},
      {AtomicOrdering::SequentiallyConsistent, ScopeKind::System, true, true},
      {AtomicOrdering::SequentiallyConsistent, ScopeKind::System, true, false}};

  AcceptanceFile File(M, Target);
  const auto &Arch = M.Targets[Target];
  Request Asked;
  Asked.Op = Op;
  for (ValueType Type : getTypes(Arch, Op))
    for (const Word<StorageKind> &Storage : words<StorageKind>()) {
      Asked.Type = Type;
      Asked.Storage = Storage.Value;
      if (findPointerSpace(Arch, Storage.Value))
        for (const Circumstances &Under : All)
          addRuleCase(File, M, Target, Asked, Under);
    }
  Asked.Storage = StorageKind::Image;
  for (const InlineImage &Image : Arch.InlineImages)
    for (ValueType Type : getTypes(Arch, Op)) {
      Asked.Type = Type;
      Asked.Dim = Image.Dim;
      addRuleCase(File, M, Target, Asked, All[0]);
    }
  return File;
}

/// One case for each operation and type of \p Rule.
static void addNamedCases(AcceptanceFile &File, const Model &M, unsigned Target,
                          Request Asked, const Lowering &Rule) {
  // The builder widens the scope to one that the instruction has.
  Circumstances Under{toList(Rule.When.Orderings).front(), ScopeKind::Block,
                      /*Used=*/true, /*Promised=*/true};
  Asked.Storage = toList(Rule.When.Storages).front();
  for (Operation Op : toList(Rule.When.Ops, M.Targets[Target]))
    for (ValueType Type : Rule.When.Types) {
      Asked.Op = Op;
      Asked.Type = Type;
      addRuleCase(File, M, Target, Asked, Under);
    }
}

AcceptanceFile testNamedInstructions(const Model &M, unsigned Target) {
  AcceptanceFile File(M, Target);
  for (const NamedInstruction &Named : M.Targets[Target].NamedInstructions) {
    Request Asked;
    Asked.Instruction = Named.Name;
    for (const Lowering &Rule : Named.Lowerings)
      addNamedCases(File, M, Target, Asked, Rule);
  }
  return File;
}

static bool leavesNoCode(const Fault *Rule) {
  return Rule->Finding && Problem(*Rule).isFatal();
}

/// A bare instruction that meets \p Rule, if there is one among the usual
/// types. If it can, it meets no other fault that would stop llc first.
static std::optional<Goal> findExample(const Model &M, const Fault &Rule) {
  const Condition &When = Rule.When;
  SmallVector<ValueType, 8> Types(When.Types);
  if (Types.empty())
    Types = {ValueType::getInteger(32),
             ValueType::getInteger(8),
             ValueType::getInteger(128),
             ValueType::Float,
             ValueType::getPointer(0),
             ValueType(ValueType::Float).getVector(2),
             ValueType::getInteger(1).getVector(8)};

  Subtarget ST = getRepresentative(
      M.getCatalog(), findLastAssembled(M, When.Variants)
                          .value_or(getMembers(M, When.Variants).back()));
  Request Asked;
  Asked.Plain = true;
  Asked.Scope = toList(When.Scopes).back();
  Asked.Promises = When.Promised;
  Asked.Volatile = When.Given.contains(Circumstance::Volatile);
  std::optional<Goal> First;
  for (ValueType Type : Types)
    for (AtomicOrdering Ordering : toList(When.Orderings))
      for (Operation Op : toList(When.Ops, M.Targets.front()))
        for (StorageKind Storage : toList(When.Storages)) {
          Asked.Ordering = Ordering;
          Asked.Op = Op;
          Asked.Storage = Storage;
          Asked.Type = Type;
          std::optional<Goal> G = expectedToOptional(makeGoal(Asked, ST));
          if (!G || !findAddressSpace(*G->Arch, Storage) || !isValidInIR(*G))
            continue;
          Prediction Outcome = predict(*G);
          if (!is_contained(Outcome.Faults, &Rule))
            continue;
          if (count_if(Outcome.Faults, leavesNoCode) == 1)
            return G;
          if (!First)
            First = G;
        }
  return First;
}

/// The builder's code for the simplest atomic that the processor has.
static std::optional<Plan> findControl(const Subtarget &ST) {
  Request Asked;
  Asked.Type = ValueType::getInteger(32);
  Asked.Storage = StorageKind::Global;
  Asked.Ordering = AtomicOrdering::Monotonic;
  Asked.Scope = ScopeKind::Device;
  for (const OperationInfo &Op : getTarget(ST).Operations) {
    Asked.Op = Op.Op;
    if (std::optional<Goal> G = expectedToOptional(makeGoal(Asked, ST)))
      if (std::optional<Plan> P = expectedToOptional(makePlan(*G)))
        return P;
  }
  return std::nullopt;
}

RefusalFile testFaults(const Model &M, unsigned Target) {
  RefusalFile File(M, Target);
  for (const Fault &Rule : M.Targets[Target].LLVM.Faults) {
    if (!leavesNoCode(&Rule))
      continue;
    std::optional<Goal> G = findExample(M, Rule);
    std::optional<Plan> Control = G ? findControl(G->ST) : std::nullopt;
    if (!Control)
      continue;
    Plan Bare = makeBarePlan(*G);
    // An instruction that cannot reach the stack may assemble all the same.
    bool MayAssemble = Rule.Finding == FindingKind::PrivateAddress &&
                       !Bare.getInstruction().empty();
    File.add({Rule.What.str(),
              {*G},
              printIR(Bare),
              printIR(*Control),
              G->Variant,
              MayAssemble ? makePattern(Bare.getInstruction()) : "",
              {}});
  }
  return File;
}

} // namespace atomic_tblgen::generator
