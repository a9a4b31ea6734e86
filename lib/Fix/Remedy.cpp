//===- Remedy.cpp - What the pass does with one kind of atomic ------------===//

#include "Fix/Remedy.h"
#include "Check/Suggestions.h"
#include "Core/Catalog/Subtarget.h"
#include "Core/Plan/Diagnosis.h"
#include "Core/Plan/Exposure.h"
#include "Core/Plan/Planner.h"
#include "Core/Plan/Shortcuts.h"
#include "Core/Words/Messages.h"
#include "IR/Modules.h"
#include "IR/Operands.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace atomic_tblgen::detail {

/// A loop or a wider word is slow, but it is right. So is an instruction that
/// llc selects on the usual memory, and one that only some drivers refuse.
static bool isWrong(const Problem &Found) {
  return !is_contained({FindingKind::CASLoop, FindingKind::Widened,
                        FindingKind::AssumesCoarseGrained,
                        FindingKind::Platform, FindingKind::AssemblerLoop},
                       Found.ID);
}

/// What the checker reports only where it sees the danger, and we must assume:
/// that a pointer leads anywhere, and that llc will not optimize.
static void addRisks(AtomicFacts Facts, std::vector<Problem> &Wrong) {
  if (std::exchange(Facts.From.Inferred, std::nullopt))
    for (Problem &Found : judgeInstruction(Facts))
      if (isFatal(Found.ID))
        return Wrong.push_back(std::move(Found));
  std::optional<Goal> G = Facts.toBareGoal();
  if (!G)
    return;
  for (const AddressTest *Test : findAddressTests(*G))
    if (!isExcused(*Test->Finding, Facts))
      Wrong.push_back({*Test->Finding,
                       formatv("the pointer may lead to {0} memory: {1}",
                               getName(Test->Tested), Test->Why),
                       ""});
}

/// No metadata tells llc of the promise that avoids this loop.
static void addAvoidableLoop(const AtomicFacts &Facts, ArrayRef<Problem> Found,
                             std::vector<Problem> &Wrong) {
  if (!Facts.Promises.contains(Promise::SameTypeInWord))
    return;
  std::optional<Goal> G = Facts.toBareGoal();
  if (!G)
    return;
  G->Storage = Facts.From.getOnly().value_or(G->Storage);
  if (findPackedPair(*G, *G))
    copy_if(Found, std::back_inserter(Wrong), [](const Problem &Each) {
      return Each.ID == FindingKind::CASLoop ||
             Each.ID == FindingKind::AssemblerLoop;
    });
}

/// Only IR instructions keep a pointer in a storage's further address spaces.
static bool canReach(const Plan &P, const AtomicFacts &Facts) {
  const AtomicStep *Atomic = P.getAtomic();
  if (!Atomic)
    return true;
  const AddressSpace *Space = findAddressSpace(*P.For.Arch, Facts.Space);
  return Space == findAddressSpace(*P.For.Arch, *Facts.Storage) ||
         (Atomic->Method == MethodKind::Single &&
          all_of(Atomic->listAccesses(), [&](const Access *A) {
            return A->Form == AccessForm::Instruction &&
                   matches(Space->When, A->Written);
          }));
}

static Expected<Plan> planRepair(const AtomicFacts &Facts, Module &M) {
  Expected<Request> Asked = Facts.toRequest();
  if (!Asked)
    return Asked.takeError();
  Asked->Plain = false;
  if (std::optional<StorageKind> Only = Facts.From.getOnly())
    Asked->Storage = Only;
  auto PlanAsked = [&]() -> Expected<Plan> {
    Expected<Goal> G = Facts.toGoal(*Asked);
    return G ? makePlan(*G) : G.takeError();
  };
  Expected<Plan> P = PlanAsked();
  // The optimizer may have found the stack behind a pointer that was generic.
  if (!P && Asked->Storage == StorageKind::Private) {
    consumeError(P.takeError());
    Asked->Storage = StorageKind::Generic;
    P = PlanAsked();
  }
  if (!P)
    return P;
  if (!canReach(*P, Facts))
    return makeError("no other code reaches address space {0}", Facts.Space);
  if (Error Err = prepareModule(M, *P))
    return std::move(Err);
  return P;
}

static Plan planAsWritten(const AtomicFacts &Facts) {
  Goal G = cantFail(Facts.toGoal(cantFail(Facts.toRequest())));
  G.Operands = {};
  return makeBarePlan(G);
}

/// Tells llc of promises, where that changes its code.
static Remedy passOnPromises(const AtomicFacts &Before,
                             const AtomicFacts &After, ArrayRef<Problem> Left) {
  if (Before.Op == Operation::Fence || Before.Promises == After.Promises)
    return {};
  Plan Told = planAsWritten(After);
  StringRef Done = "the same instruction, with metadata for the promises";
  for (const Problem &Found : judgeInstruction(Before))
    if (none_of(Left, [&](const Problem &Each) { return Each.ID == Found.ID; }))
      return {std::move(Told), {{Found.ID, Found.Message, Done.str()}}};
  std::vector<std::string> Notes = planAsWritten(Before).listNotes();
  if (Before.From.Inferred || Notes == Told.listNotes())
    return {};
  return {std::move(Told),
          {{FindingKind::PrivateAddress, Notes.front(), Done.str()}}};
}

Remedy findRemedy(const AtomicFacts &Written, PromiseSet Promised, Module &M) {
  AtomicFacts Facts = Written;
  Facts.promise(Promised);
  std::vector<Problem> Found = judgeInstruction(Facts);
  std::vector<Problem> Wrong;
  copy_if(Found, std::back_inserter(Wrong), isWrong);
  if (Wrong.empty())
    addRisks(Facts, Wrong);
  if (Wrong.empty())
    addAvoidableLoop(Facts, Found, Wrong);
  if (Wrong.empty())
    return passOnPromises(Written, Facts, Found);

  Expected<Plan> P = planRepair(Facts, M);
  if (P) {
    Problem Why = Wrong.front();
    Why.Message =
        join(map_to_vector(Wrong, std::mem_fn(&Problem::Message)), "; ");
    Why.Fix = describeCode(*P);
    return {std::move(*P), {std::move(Why)}};
  }
  Problem Left = Wrong.front();
  std::string Reason = toString(P.takeError());
  if (StringRef(Reason).starts_with(Left.Message))
    Left.Message = Reason;
  else if (Left.ID != FindingKind::UnknownScope)
    Left.Message += "; it cannot be mended, since " + Reason;
  Left.Fix = suggest(Left.ID, Facts);
  Left.Severity = SeverityKind::Error;
  return {std::nullopt, {std::move(Left)}};
}

std::optional<Plan> findRemedy(const CallBase &Call, const CallFacts &Facts,
                               Module &M) {
  const Intrinsic &Info = Facts.getInfo();
  std::optional<Request> Asked = Facts.toPortableRequest();
  if (!Asked || Info.Target != getProcessor(*Facts.ST).Target)
    return std::nullopt;
  for (auto [Op, Arg] : zip_equal(Info.Operands, Call.args())) {
    // Whatever scope a policy stands for, this one includes it.
    if (Op.Use == Role::CachePolicy && !isZero(Arg))
      Asked->Scope = ScopeKind::System;
    if (is_contained({Role::Ordering, Role::Scope, Role::Chosen}, Op.Use) ||
        (is_contained({Role::Immediate, Role::Volatile}, Op.Use) &&
         !isZero(Arg)))
      return std::nullopt;
  }
  AtomicOperands Operands =
      sortOperands(Info, SmallVector<Value *, 12>(Call.args()));
  if (Operands.Indices.empty())
    if (const auto *Pointer =
            dyn_cast<PointerType>(Operands.Address->getType()))
      if (const AddressSpace *Space = findAddressSpace(
              getTarget(*Facts.ST), Pointer->getAddressSpace()))
        Asked->Storage = Space->Storage;
  std::optional<Goal> G = expectedToOptional(makeGoal(*Asked, *Facts.ST));
  if (G)
    G->Operands.Attributes.emplace();
  std::optional<Plan> P = G ? expectedToOptional(makePlan(*G)) : std::nullopt;
  if (!P || errorToBool(checkOperands(Call.getContext(), *G, Operands)) ||
      errorToBool(prepareModule(M, *P)))
    return std::nullopt;
  return P;
}

} // namespace atomic_tblgen::detail
