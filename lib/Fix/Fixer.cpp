//===- Fixer.cpp - Walking a module's atomics, to mend them ---------------===//

#include "Fix/Fixer.h"
#include "Analysis/Advice.h"
#include "Analysis/Escapes.h"
#include "Analysis/Fenced.h"
#include "Analysis/HandLoops.h"
#include "Analysis/Judge.h"
#include "Analysis/RetryLoops.h"
#include "Compat.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Plan/Barriers.h"
#include "Fix/Effects.h"
#include "Fix/LoopReplacer.h"
#include "Fix/Remedy.h"
#include "Fix/Restate.h"
#include "Fix/Totals.h"
#include "IR/GuardBuilder.h"
#include "IR/Modules.h"
#include "IR/Operands.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InstIterator.h"
#include <deque>

using namespace llvm;

namespace atomic_tblgen::detail {

/// Gives a change to the compiler as a remark, at the user's line.
static void remark(const Finding &Found, const Subject &About) {
  if (Found.Severity == SeverityKind::Note)
    About.I->getContext().diagnose(
        OptimizationRemark(FixPassName, getName(Found.ID),
                           DebugLoc(About.Place), About.I->getParent())
        << Found.Message);
}

namespace {

/// An atomic that is yet to be judged.
struct Entry {
  Instruction *I;
  Site Written;
  bool IsRestated = false;
  std::optional<Problem> Restatement = std::nullopt; ///< What to say of that.
  /// What it needed as part of a lock, before that lock's loop was replaced.
  AtomicOrdering Least = AtomicOrdering::Monotonic;
};

class Fixer {
public:
  Fixer(Module &M, const FixOptions &Options, SiteHandler Report,
        Catalog Records)
      : M(M), Options(Options), Records(Records), Report(Report),
        Out(M, ReportAndRemark) {}

  Error restateAll(ArrayRef<WrittenFunction> Written);
  void reportRestatements();
  void shieldAll();
  bool mayEveryAdditionFlush() const;
  void replaceLoops(PromiseSet Promised);
  void mendAll();
  void mendOrderedAgain();

  FixResult Result;

private:
  Reader makeReader() const {
    return {M, Options.CPU, Options.Features, Options.LLVM, Records};
  }
  bool isDeclined(FindingKind ID) const { return Options.Ignored.contains(ID); }
  void reportChange(Problem Change, const Entry &At);
  void reportUnmended(ArrayRef<Problem> Problems, const Entry &At);
  void followLoadedPointer(const Instruction &I, AtomicFacts &Facts);
  AtomicFacts read(const Entry &At, Reader &From, Judge &Verdicts);
  void decideInstruction(const Entry &At, Reader &From, Judge &Verdicts);
  void decideGuards(const Entry &At, Reader &From, const Goal &Asked);
  void decideCall(const Entry &At, Reader &From, Judge &Verdicts);
  void decideAssembly(const Entry &At, Reader &From, Judge &Verdicts);
  void buildGuards();

  Module &M;
  const FixOptions &Options;
  Catalog Records;
  SiteHandler Report;
  std::function<void(const Finding &, const Subject &)> ReportAndRemark =
      [this](const Finding &Found, const Subject &About) {
        Report(Found, About);
        remark(Found, About);
      };
  Reporter Out;
  std::vector<Entry> Entries;

  std::optional<SharedEscapes> Escapes;
  FactsMap<Remedy> Remedies;
  std::deque<Plan> PlansOfCalls;
  std::vector<std::pair<Instruction *, const Plan *>> Replacements;
  std::vector<std::tuple<Instruction *, Subtarget, GuardSet>> Guards;
};

} // namespace

Error Fixer::restateAll(ArrayRef<WrittenFunction> Written) {
  Reader From = makeReader();
  if (Error Err = From.checkTarget())
    return Err;
  std::vector<std::pair<const Instruction *, Site>> Sites =
      findSites(M, Records, Written);
  Result.Atomics = From.countOutsideFunctions();
  for (const Instruction *I : make_first_range(Sites)) {
    if (Error Err = From.enter(*I->getFunction()))
      return Err;
    Result.Atomics += From.count(*I);
  }
  // The one that llc would assume.
  if (!Sites.empty() && M.getDataLayoutStr().empty()) {
    const Subtarget &ST = From.getSubtarget();
    Triple Given = compat::getTriple(M);
    M.setDataLayout(getDataLayout(
        ST, Given.str().empty() ? Triple(ST.getTriple()) : Given));
  }

  // Last first, so that splitting a block moves no instruction twice.
  Entries.reserve(Sites.size());
  for (const auto &[Found, Where] : reverse(Sites)) {
    auto *I = const_cast<Instruction *>(Found);
    cantFail(From.enter(*I->getFunction()));
    std::optional<Restated> New = restate(*I, Where, From, Options);
    if (!New) {
      Entries.push_back({I, Where});
      continue;
    }
    for (Instruction *Access : reverse(New->Accesses))
      Entries.push_back({Access, {"", Where.Text, Where.Line, Where.Column}});
    Result.ScopesNarrowed += New->IsNarrowed;
    Entries.back().IsRestated = true;
    Entries.back().Restatement = std::move(New->Change);
  }
  std::reverse(Entries.begin(), Entries.end());
  return Error::success();
}

void Fixer::reportChange(Problem Change, const Entry &At) {
  Change.Severity = SeverityKind::Note;
  Change.What += "; replaced with " + std::exchange(Change.Advice, "");
  Out.report(Change, *At.I, At.Written, /*Print=*/false);
}

/// The errors, and the doubt that the pass cannot settle either.
void Fixer::reportUnmended(ArrayRef<Problem> Problems, const Entry &At) {
  auto Heeded = make_filter_range(
      Problems, [&](const Problem &Each) { return !isDeclined(Each.ID); });
  for (const Problem &Each : Heeded)
    if (Each.isError() || Each.ID == FindingKind::SignLost)
      Out.report(Each, *At.I, At.Written);
  Result.Unmended += any_of(Heeded, std::mem_fn(&Problem::isError));
}

void Fixer::reportRestatements() {
  for (const Entry &At : Entries) {
    Result.Changed += At.IsRestated;
    if (At.Restatement)
      reportChange(*At.Restatement, At);
  }
  Out.flush();
}

void Fixer::shieldAll() {
  Reader From = makeReader();
  Judge Verdicts(From, Records);
  for (const Entry &At : Entries) {
    cantFail(From.enter(*At.I->getFunction()));
    Result.Changed += shield(*At.I, From, Options.Ignored) && !At.IsRestated;
    // What the optimizer moves across a call of a fence is lost for good.
    if (const auto *Call = dyn_cast<CallBase>(At.I))
      if (const Goal *Asked = Verdicts.getGoal(*Call);
          Asked && Asked->Op == Operation::Fence)
        decideGuards(At, From, *Asked);
  }
  buildGuards();
}

bool Fixer::mayEveryAdditionFlush() const {
  Reader From = makeReader();
  bool Any = false;
  for (const Entry &At : Entries) {
    const auto *Update = dyn_cast<AtomicRMWInst>(At.I);
    if (!Update || !Update->getType()->getScalarType()->isFloatTy() ||
        !is_contained({AtomicRMWInst::FAdd, AtomicRMWInst::FSub},
                      Update->getOperation()))
      continue;
    cantFail(From.enter(*At.I->getFunction()));
    // A wrapper's mark keeps it from being merged with any other.
    if (From.findOverstated(*Update))
      continue;
    if (!From.getPromises(*Update).contains(Promise::IgnoreDenormalMode))
      return false;
    Any = true;
  }
  return Any;
}

/// A pointer of unknown origin that leads neither to a stack nor to shared
/// memory leads to global memory.
void Fixer::followLoadedPointer(const Instruction &I, AtomicFacts &Facts) {
  if (Facts.Storage != StorageKind::Generic || Facts.From.getOnly() ||
      !Facts.Promises.contains(Promise::NotPrivate))
    return;
  if (!Escapes)
    Escapes.emplace(M, *Facts.ST);
  if (!Escapes->mayLeadToShared(getAddress(I), I))
    Facts.From.Possible = {StorageKind::Global};
}

AtomicFacts Fixer::read(const Entry &At, Reader &From, Judge &Verdicts) {
  const Instruction &I = *At.I;
  AtomicFacts Facts = From.read(I);
  // Programs rely on more than the wrappers promise, and get it without us.
  if (Facts.Wrapped && !isDeclined(FindingKind::UnfencedLock) &&
      !isDeclined(FindingKind::OrderingLost)) {
    ScopeKind Scope = Facts.From.getOnly() == StorageKind::Shared
                          ? ScopeKind::Block
                          : Facts.Wrapped->Scope;
    Facts.Ordering = getMergedAtomicOrdering(
        getMergedAtomicOrdering(Facts.Ordering, At.Least),
        findUnfenced(I, Verdicts.getLocks().findOrdering(I), Scope, *Facts.ST));
    Facts.Failure = getStrongestFailure(Facts.Ordering);
  }
  if (Facts.Wrapped)
    followLoadedPointer(I, Facts);
  return Facts;
}

void Fixer::decideInstruction(const Entry &At, Reader &From, Judge &Verdicts) {
  AtomicFacts Facts = read(At, From, Verdicts);
  auto [Known, IsNew] = Remedies.try_emplace(Facts);
  if (IsNew)
    Known->second = findRemedy(Facts, Options, M);
  const Remedy &Found = Known->second;
  if (!Found.Why)
    return;
  if (!Found.Code) {
    Problem Left = *Found.Why;
    Facts.promise(Options.Promises);
    Left.Advice = suggest(Left, Facts, findAudience(*At.I->getFunction()));
    return reportUnmended(Left, At);
  }
  // A wrapper's mark must go, even if that is all there is to do.
  if (!Facts.Wrapped || !isDeclined(Found.Why->ID))
    reportChange(*Found.Why, At);
  Result += Found.Totals;
  Result.Changed += !At.IsRestated;
  Replacements.emplace_back(At.I, &*Found.Code);
}

void Fixer::decideGuards(const Entry &At, Reader &From, const Goal &Asked) {
  FaultList Unguarded =
      From.findUnguarded(cast<CallBase>(*At.I), Asked, Danger::Possible);
  erase_if(Unguarded,
           [&](const Fault *Rule) { return isDeclined(*Rule->Finding); });
  if (Unguarded.empty())
    return;
  GuardSet Beside = planGuards(Asked, Unguarded);
  separateFences(Asked, Beside.Before, Beside.After);
  countGuards(Beside, Result);
  Guards.emplace_back(At.I, Asked.ST, std::move(Beside));
  Problem Why(*Unguarded.front());
  Why.Advice = "the same call, and a barrier beside it";
  reportChange(Why, At);
  Result.Changed += !At.IsRestated;
}

void Fixer::decideCall(const Entry &At, Reader &From, Judge &Verdicts) {
  auto &Call = cast<CallBase>(*At.I);
  ProblemList Problems =
      Verdicts.judge(Call, At.Written, findAudience(*Call.getFunction()));
  if (const Goal *Asked = Verdicts.getGoal(Call)) {
    erase_if(Problems, [](const Problem &Each) { return Each.Cause; });
    reportUnmended(Problems, At);
    return decideGuards(At, From, *Asked);
  }

  erase_if(Problems, [&](const Problem &Each) { return isDeclined(Each.ID); });
  auto Wrong = find_if(Problems, std::mem_fn(&Problem::isError));
  std::optional<IntrinsicID> ID = findIntrinsic(Records, getCalleeName(Call));
  std::optional<CallFacts> Facts =
      ID ? readCall(Call, *ID, From) : std::nullopt;
  std::optional<Plan> P;
  if (Facts && Wrong != Problems.end()) {
    Facts->Promises = Facts->Promises | Options.Promises;
    P = findRemedy(Call, *Facts, M);
  }
  if (!P) {
    for (Problem &Each : Problems)
      if (Each.ID == FindingKind::LibraryCall && !Each.Advice.empty())
        Each.Advice =
            "use a size that the processor has atomics of, at system scope";
    return reportUnmended(Problems, At);
  }
  Wrong->Advice = describeCode(*P);
  countChange(nullptr, *P, Result);
  Replacements.emplace_back(&Call, &PlansOfCalls.emplace_back(std::move(*P)));
  reportChange(*Wrong, At);
  Result.Changed += !At.IsRestated;
}

/// Its text stays. So only what could not be compiled anyway is an error.
void Fixer::decideAssembly(const Entry &At, Reader &From, Judge &Verdicts) {
  auto &Call = cast<CallBase>(*At.I);
  reportUnmended(Verdicts.getAssembly().findRefusals(
                     Call, findAudience(*Call.getFunction())),
                 At);
  if (const Goal *Fence = Verdicts.getGoal(Call))
    decideGuards(At, From, *Fence);
}

static void addGuards(Instruction &Call, const Subtarget &ST,
                      const GuardSet &Guards) {
  IRBuilder<> B(&Call);
  buildBarriers(B, ST, Guards.Before);
  B.SetInsertPoint(Call.getParent(), std::next(Call.getIterator()));
  buildBarriers(B, ST, Guards.After);
  Value *Own = guardLanes(B, &Call, Guards.OnResult);
  if (Own != &Call)
    Call.replaceUsesWithIf(Own,
                           [&](Use &Each) { return Each.getUser() != Own; });
}

void Fixer::buildGuards() {
  Out.flush();
  for (const auto &[Call, ST, Beside] : Guards) {
    forgetReach(*Call->getFunction());
    addGuards(*Call, ST, Beside);
  }
}

/// What opt has found unwritten, a new guard may count as writing. llc looks
/// again.
static void forgetClobbers(Module &M, const Subtarget &ST) {
  for (const Fact &Rule : listFacts("NoClobberTag", ST)) {
    unsigned Kind = M.getMDKindID(Rule.get("Name"));
    for (Function &F : M)
      for (Instruction &I : instructions(F))
        I.setMetadata(Kind, nullptr);
  }
}

static AtomicOperands getOperands(Instruction &I, Catalog Records) {
  auto *Call = dyn_cast<CallBase>(&I);
  if (!Call)
    return getOperands(I);
  return sortOperands(
      getIntrinsicTables(Records)
          .Intrinsics[*findIntrinsic(Records, getCalleeName(I))],
      SmallVector<Value *, 12>(Call->args()));
}

void Fixer::replaceLoops(PromiseSet Promised) {
  if (isDeclined(FindingKind::HandLoop))
    return;
  Reader From = makeReader();
  Judge Verdicts(From, Records);
  std::vector<std::tuple<size_t, BlockList, AtomicFacts>> Candidates;
  for (auto [Index, At] : enumerate(Entries)) {
    if (!isa<AtomicCmpXchgInst, CallBase>(At.I))
      continue;
    cantFail(From.enter(*At.I->getFunction()));
    std::optional<Swap> Try = readSwap(*At.I, From);
    if (BlockList Blocks = Try ? findCandidate(*Try, From) : BlockList();
        !Blocks.empty())
      Candidates.emplace_back(Index, std::move(Blocks),
                              isa<CallBase>(At.I) ? readFacts(*Try, From)
                                                  : read(At, From, Verdicts));
  }
  if (Candidates.empty())
    return;
  for (Entry &At : Entries) {
    cantFail(From.enter(*At.I->getFunction()));
    if (From.findOverstated(*At.I))
      At.Least = read(At, From, Verdicts).Ordering;
  }

  // A loop takes its first load along, and perhaps a peeled swap.
  SmallVector<WeakVH, 0> Left(map_range(Entries, std::mem_fn(&Entry::I)));
  HandLoopPlanner Planner;
  bool Acquires = false;
  for (const auto &[Index, Blocks, Facts] : Candidates) {
    Entry At = Entries[Index];
    if (!Left[Index])
      continue;
    // One loop's result may be the next one's operand, so each is read in turn.
    cantFail(From.enter(*At.I->getFunction()));
    std::optional<Swap> Try = readSwap(*At.I, From);
    auto Update = Try ? findUpdate(*Try, Blocks, From) : nullptr;
    const Plan *P =
        Update ? Planner.findReplacement(*Update, Facts, Promised) : nullptr;
    if (!P || errorToBool(prepareModule(M, *P)))
      continue;
    reportChange({FindingKind::HandLoop, describeLoop(*Update, *Facts.ST),
                  describeReplacement(*Update, *P)},
                 At);
    Out.flush();
    countChange(nullptr, *P, Result);
    ++Result.LoopsRemoved;
    Result.Changed += !std::exchange(Entries[Index].IsRestated, true);
    Acquires |= isAcquireOrStronger(P->For.Ordering);
    if (isStrongerThanMonotonic(P->For.Ordering))
      forgetReach(*At.I->getFunction());
    if (Instruction *Load = replaceLoop(*Update, *P)) {
      Entries.push_back({Load, {"", At.Written.Text, At.Written.Line}});
      Left.emplace_back(Load);
    }
  }
  for (auto [At, Handle] : zip_equal(Entries, Left))
    At.I = Handle ? At.I : nullptr;
  erase_if(Entries, [](const Entry &At) { return !At.I; });
  Escapes.reset();
  if (Acquires)
    forgetClobbers(M, From.getSubtarget());
}

void Fixer::mendAll() {
  // Everything is read before anything changes, so no answer depends on order.
  Reader From = makeReader();
  Judge Verdicts(From, Records);
  for (const Entry &At : Entries) {
    cantFail(From.enter(*At.I->getFunction()));
    if (!isa<CallBase>(At.I))
      decideInstruction(At, From, Verdicts);
    else if (getAssembly(*At.I))
      decideAssembly(At, From, Verdicts);
    else
      decideCall(At, From, Verdicts);
  }

  if (!Guards.empty() ||
      any_of(make_second_range(Replacements), [](const Plan *Code) {
        return isAcquireOrStronger(Code->For.Ordering);
      }))
    forgetClobbers(M, From.getSubtarget());
  buildGuards();
  for (auto [I, Code] : reverse(Replacements)) {
    if (isStrongerThanMonotonic(Code->For.Ordering))
      forgetReach(*I->getFunction());
    replaceWith(*I, *Code, getOperands(*I, Records));
  }
}

/// A repair may take away what protected the loads around another atomic.
void Fixer::mendOrderedAgain() {
  if (Replacements.empty() || Result.Unmended)
    return;
  Fixer Again(M, Options, Report, Records);
  for (const auto &[I, Where] : findSites(M, Records, {}))
    if (isStrongerThanMonotonic(getOrdering(*I)))
      Again.Entries.push_back({const_cast<Instruction *>(I), Where});
  Again.mendAll();
  Result += Again.Result;
}

Expected<FixResult> fixSites(Module &M, ArrayRef<WrittenFunction> Written,
                             const FixOptions &Options, FixStage Stage,
                             SiteHandler Report, Catalog Records) {
  // An optimizer that merges two additions drops their promise. So the run
  // before it notes whether all have made it, for the run after it.
  constexpr StringLiteral AllMayFlush = "atomic.fix.ignore.denormal.mode";
  FixOptions Full = Options;
  NamedMDNode *Note = M.getNamedMetadata(AllMayFlush);
  if (Note && Stage == FixStage::AfterOptimizer)
    Full.Promises.insert(Promise::IgnoreDenormalMode);
  // The run before the optimizer weakens nothing.
  if (Stage == FixStage::BeforeOptimizer)
    Full.Promises.erase(Promise::SingleDevice);
  Fixer Pass(M, Full, Report, Records);
  if (Error Err = Pass.restateAll(Written))
    return std::move(Err);
  Pass.reportRestatements();
  if (Stage == FixStage::AfterOptimizer) {
    // That note is about additions, and says nothing of what a loop may do.
    Pass.replaceLoops(Options.Promises);
    Pass.mendAll();
    Pass.mendOrderedAgain();
  } else {
    Pass.shieldAll();
  }
  if (Note)
    Note->eraseFromParent();
  if (Stage == FixStage::BeforeOptimizer && Pass.mayEveryAdditionFlush())
    M.getOrInsertNamedMetadata(AllMayFlush);
  return Pass.Result;
}

} // namespace atomic_tblgen::detail

Expected<atomic_tblgen::FixResult>
atomic_tblgen::fixModule(Module &M, const FixOptions &Options,
                         FindingHandler Report, Catalog Records) {
  auto Forward = [&](const Finding &Found, const detail::Subject &About) {
    if (Report)
      reportEach(Found, About, Report);
  };
  Expected<FixResult> Result = detail::fixSites(
      M, {}, Options, detail::FixStage::AfterOptimizer, Forward, Records);
  if (Result && Result->Changed)
    if (Error Err = detail::verifyRepaired(M, Records, Options.LLVM))
      return std::move(Err);
  return Result;
}
