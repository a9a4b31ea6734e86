//===- Remedy.cpp - What the pass does with one kind of atomic ------------===//

#include "Fix/Remedy.h"
#include "Analysis/Advice.h"
#include "Core/Catalog/Overloads.h"
#include "Core/Catalog/Subtarget.h"
#include "Core/Plan/Diagnosis.h"
#include "Core/Plan/Exposure.h"
#include "Core/Plan/Planner.h"
#include "Core/Plan/Shortcuts.h"
#include "Core/Words/Messages.h"
#include "Fix/Totals.h"
#include "IR/Modules.h"
#include "IR/Operands.h"

using namespace llvm;

namespace atomic_tblgen::detail {

static void addRepaired(ArrayRef<Problem> Found, ProblemList &Wrong) {
  copy_if(Found, std::back_inserter(Wrong),
          [](const Problem &Each) { return is(Trait::Repaired, Each.ID); });
}

/// What the checker reports only where it sees the danger, and we must assume:
/// that the optimizer runs again, that llc does not optimize, and that a
/// pointer leads anywhere.
static void addRisks(AtomicFacts Facts, ProblemList &Wrong) {
  if (!Facts.Circumstances.includes(Facts.Risks)) {
    Facts.Circumstances = Facts.Circumstances | Facts.Risks;
    addRepaired(judgeInstruction(Facts), Wrong);
    if (!Wrong.empty())
      return;
  }
  if (std::exchange(Facts.From.Inferred, std::nullopt))
    for (Problem &Found : judgeInstruction(Facts))
      if (Found.isFatal())
        return Wrong.push_back(std::move(Found));
  std::optional<Goal> G = Facts.toBareGoal();
  if (!G)
    return;
  for (const AddressTest *Test : findAddressTests(*G))
    if (!isExcused(*Test->Finding, Facts))
      Wrong.emplace_back(*Test->Finding,
                         compose("the pointer may lead to {0} memory: {1}",
                                 getName(Test->Tested), Test->Why));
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

static StringRef findWrapperInstruction(const AtomicFacts &Facts) {
  std::optional<Goal> G = Facts.Wrapped ? Facts.toBareGoal() : std::nullopt;
  const Fact *Rule = G && Facts.From.getOnly() != StorageKind::Private
                         ? findFact("WrapperInstruction", *G)
                         : nullptr;
  return Rule ? Rule->get("Name") : "";
}

/// Keeps a result that only a debugger reads, if that changes no instruction.
static void keepResult(Plan &Without, std::optional<Plan> With) {
  if (With && With->listInstructions() == Without.listInstructions())
    Without = std::move(*With);
}

static Expected<Plan> planBest(const AtomicFacts &Facts) {
  Expected<Request> Asked = Facts.toRequest();
  if (!Asked)
    return Asked.takeError();
  Asked->Plain = false;
  if (std::optional<StorageKind> Only = Facts.From.getOnly())
    Asked->Storage = Only;
  Asked->Instruction = findWrapperInstruction(Facts);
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
  if (Facts.Watched) {
    Asked->Used = true;
    keepResult(*P, expectedToOptional(PlanAsked()));
  }
  if (!canReach(*P, Facts))
    return makeError("no other code reaches address space {0}", Facts.Space);
  return P;
}

static Expected<Plan> planRepair(const AtomicFacts &Facts, Module &M) {
  Expected<Plan> P = planBest(Facts);
  if (Error Err = P ? prepareModule(M, *P) : Error::success())
    return std::move(Err);
  return P;
}

/// The builder's code in place of a loop that is correct, if it is faster.
static Remedy avoidLoop(const AtomicFacts &Facts, ArrayRef<Problem> Found,
                        EnumSet<FindingKind> Ignored, Module &M) {
  const Problem *Loop = find_if(Found, [&](const Problem &Each) {
    return is_contained({FindingKind::CASLoop, FindingKind::AssemblerLoop},
                        Each.ID) &&
           !Ignored.contains(Each.ID);
  });
  // If metadata excludes the only storage that it can reach, it never runs.
  if (Loop == Found.end() || Facts.IsFallback || Facts.From.Possible.empty())
    return {};
  std::optional<Plan> P = expectedToOptional(planBest(Facts));
  if (!P)
    return {};
  const AtomicStep &Atomic = *P->getAtomic();
  Goal Bare = *Facts.toBareGoal();
  Bare.Storage = P->For.Storage;
  bool IsFaster = !usuallyLoops(*P);
  if (Loop->ID == FindingKind::CASLoop)
    IsFaster = P->For.Named || beatsLoop(Atomic, Facts.Op) ||
               findFact("AvoidableLoop", Bare);
  if (!IsFaster || (Facts.HasRareConstant && Atomic.FastPiece) ||
      errorToBool(prepareModule(M, *P)))
    return {};
  Problem Why = *Loop;
  Why.Advice = describeCode(*P);
  return {std::move(P), std::move(Why)};
}

/// The builder's instruction in place of one whose scope llc would widen.
static Remedy keepScope(const AtomicFacts &Facts, Module &M) {
  Goal Bare = *Facts.toBareGoal();
  Bare.Storage = Facts.From.getOnly().value_or(Bare.Storage);
  if (Facts.IsFallback || !findFact("WiderScope", Bare))
    return {};
  std::optional<Plan> P = expectedToOptional(planRepair(Facts, M));
  if (!P || P->Verdict != VerdictKind::Native || P->For.Scope != Bare.Scope ||
      P->getAtomic()->Main.Form == AccessForm::Instruction)
    return {};
  Problem Why(FindingKind::ScopeLost,
              compose("llc widens {0} scope", getName(Bare.Scope)),
              describeCode(*P));
  return {std::move(P), std::move(Why)};
}

static Plan planAsWritten(const AtomicFacts &Facts) {
  Goal G = cantFail(Facts.toGoal(cantFail(Facts.toRequest())));
  G.Operands = {};
  G.Used |= Facts.Watched;
  return makeBarePlan(G);
}

/// Tells llc of promises, where that changes its code.
static Remedy passOnPromises(const AtomicFacts &Before,
                             const AtomicFacts &After, ArrayRef<Problem> Left) {
  if (Before.Op == Operation::Fence || Before.Promises == After.Promises ||
      hasFatal(Left))
    return {};
  Plan Told = planAsWritten(After);
  std::string Done = "the same instruction, with metadata for the promises";
  for (Problem &Found : judgeInstruction(Before))
    if (!has(Left, Found.ID)) {
      Found.Advice = Done;
      return {std::move(Told), std::move(Found)};
    }
  std::vector<std::string> Notes = planAsWritten(Before).listNotes();
  if (Before.From.Inferred || Notes == Told.listNotes())
    return {};
  return {std::move(Told),
          Problem(FindingKind::PrivateAddress, Notes.front(), Done)};
}

std::string describeMeaning(const Goal &G) {
  return formatv("{0} {1} {2} at {3} scope",
                 isAcquireOrStronger(G.Ordering) &&
                         G.Ordering != AtomicOrdering::SequentiallyConsistent
                     ? "an"
                     : "a",
                 getName(G.Ordering), G.getOpName(), getName(G.Scope));
}

/// Gives a wrapper's atomic the ordering and scope that it needs, and no more.
static Remedy weaken(const AtomicFacts &Facts, Module &M) {
  // llc may widen the scope of a bare instruction, or leave its pointer
  // generic. Either is right, but slower.
  std::optional<Plan> P;
  if (Facts.Wrapped->Scope < getTarget(*Facts.ST).UnqualifiedScope ||
      Facts.From.getOnly() != Facts.From.Inferred)
    P = expectedToOptional(planRepair(Facts, M));
  if (!P)
    P = planAsWritten(Facts);
  Problem Why(FindingKind::OrderingLost,
              compose("{0} does not promise seq_cst at system scope",
                      Facts.Wrapped->Specific),
              describeMeaning(P->For));
  return {std::move(P), std::move(Why)};
}

Problem describeNarrowing(const Goal &G) {
  return {FindingKind::ScopeLost,
          "the promise single_device makes system scope needless",
          describeMeaning(G)};
}

/// What is wrong, but for the findings that the user declines.
static ProblemList findReasons(const AtomicFacts &Facts,
                               ArrayRef<Problem> Found,
                               EnumSet<FindingKind> Ignored) {
  ProblemList Wrong;
  auto IsSettled = [&] {
    erase_if(Wrong,
             [&](const Problem &Each) { return Ignored.contains(Each.ID); });
    return !Wrong.empty();
  };
  addRepaired(Found, Wrong);
  if (IsSettled() || hasFatal(Found))
    return Wrong;
  addRisks(Facts, Wrong);
  IsSettled();
  return Wrong;
}

/// The promises under which the repair of another finding leaves these alone.
static PromiseSet findExcuses(const AtomicFacts &Facts, ArrayRef<Problem> Found,
                              EnumSet<FindingKind> Ignored) {
  PromiseSet Excuses;
  if (Ignored.contains(FindingKind::FlushesDenormals) &&
      has(Found, FindingKind::FlushesDenormals))
    Excuses.insert(Promise::IgnoreDenormalMode);
  if (Ignored.contains(FindingKind::PrivateAddress) && !Facts.From.getOnly())
    Excuses.insert(Promise::NotPrivate);
  return Excuses;
}

static Remedy repair(const AtomicFacts &Facts, ArrayRef<Problem> Wrong,
                     Module &M) {
  Problem Why = Wrong.front();
  Expected<Plan> P = planRepair(Facts, M);
  if (P) {
    for (const Problem &Each : drop_begin(Wrong))
      Why.What += compose("; {0}", Each.What);
    Why.Advice = describeCode(*P);
    return {std::move(*P), std::move(Why)};
  }
  // The planner may refuse for the very same cause.
  Sentence Reason = takeReason(P.takeError());
  if (Reason.startsWith(Why.What))
    Why.What = Reason;
  else if (Why.ID != FindingKind::UnknownScope)
    Why.What += compose("; it cannot be mended, since {0}", Reason);
  Why.Severity = SeverityKind::Error;
  return {std::nullopt, std::move(Why)};
}

/// For an atomic that is right as it is. \p Facts has the promises and the
/// scope that the options give it.
static Remedy improve(const AtomicFacts &Written, const AtomicFacts &Facts,
                      ArrayRef<Problem> Found, EnumSet<FindingKind> Ignored,
                      Module &M) {
  if (Remedy Faster = avoidLoop(Facts, Found, Ignored, M); Faster.Code)
    return Faster;
  if (Facts.Wrapped)
    return weaken(Facts, M);
  if (Facts.Scope != Written.Scope) {
    Plan Narrower = planAsWritten(Facts);
    Problem Why = describeNarrowing(Narrower.For);
    return {std::move(Narrower), std::move(Why)};
  }
  if (!Ignored.contains(FindingKind::ScopeLost))
    if (Remedy Exact = keepScope(Facts, M); Exact.Code)
      return Exact;
  return passOnPromises(Written, Facts, Found);
}

Remedy findRemedy(const AtomicFacts &Written, const FixOptions &Options,
                  Module &M) {
  AtomicFacts Facts = Written;
  Facts.promise(Options.Promises);
  bool IsNarrowed = Facts.narrow();
  // Only the checker asks whether luck cures a fault.
  Facts.Doubts = {Circumstance::WaitKept, Circumstance::NothingInFlight,
                  Circumstance::NoAccessExposed};
  ProblemList Found = judgeInstruction(Facts);
  ProblemList Wrong = findReasons(Facts, Found, Options.Ignored);
  std::optional<Goal> Bare = Written.toBareGoal();

  Remedy Best;
  if (!Wrong.empty()) {
    Facts.promise(findExcuses(Facts, Found, Options.Ignored));
    Best = repair(Facts, Wrong, M);
  } else if (Bare && Facts.toBareGoal()) {
    Best = improve(Written, Facts, Found, Options.Ignored, M);
  }
  if (!Best.Code)
    return Best;
  std::optional<Plan> Old;
  if (Bare) {
    Bare->Storage = Written.From.Inferred.value_or(Bare->Storage);
    Old = makeBarePlan(*Bare);
  }
  countChange(Old ? &*Old : nullptr, *Best.Code, Best.Totals);
  Best.Totals.ScopesNarrowed = IsNarrowed;
  return Best;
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
    if (holdsCode(Info, Op))
      continue;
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
  auto PlanFor = [&](bool Used) -> std::optional<Plan> {
    Asked->Used = Used;
    std::optional<Goal> G = expectedToOptional(makeGoal(*Asked, *Facts.ST));
    if (!G)
      return std::nullopt;
    G->Operands.Attributes.emplace();
    G->Circumstances = G->Circumstances | findSurroundings(*Call.getFunction());
    return expectedToOptional(makePlan(*G));
  };
  std::optional<Plan> P = PlanFor(Facts.Used);
  if (P && !Facts.Used && Call.isUsedByMetadata())
    keepResult(*P, PlanFor(true));
  if (!P || errorToBool(checkOperands(Call.getContext(), P->For, Operands)) ||
      errorToBool(prepareModule(M, *P)))
    return std::nullopt;
  return P;
}

} // namespace atomic_tblgen::detail
