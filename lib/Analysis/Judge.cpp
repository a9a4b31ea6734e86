//===- Judge.cpp - The problems of each site in a module ------------------===//

#include "Analysis/Judge.h"
#include "Analysis/Advice.h"
#include "Analysis/Fences.h"
#include "Analysis/Names.h"
#include "Analysis/Phrases.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Catalog/Subtarget.h"
#include "Core/Plan/Diagnosis.h"
#include "Core/Words/Messages.h"
#include "IR/Operands.h"
#include "IR/Types.h"
#include "Input/LibraryCalls.h"
#include "Input/SiteNames.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;

namespace atomic_tblgen::detail {

const Judge::KnownInstruction &Judge::getInstruction(const AtomicFacts &Facts,
                                                     const Audience &For) {
  auto [Entry, IsNew] = Instructions[For].try_emplace(Facts);
  KnownInstruction &Known = Entry->second;
  if (!IsNew)
    return Known;
  Known.Problems = judgeInstruction(Facts);
  for (Problem &Each : Known.Problems)
    Each.Advice = suggest(Each, Facts, For);
  std::optional<Goal> G = Facts.toBareGoal();
  if (!G || hasFatal(Known.Problems))
    return Known;
  G->Storage = Facts.From.Inferred.value_or(G->Storage);
  Known.IsRelaxed = G->Ordering == AtomicOrdering::Monotonic;
  Known.RunsInStep = findFact("LanesInStep", *G);
  Known.Summed = findFact("WaveSum", *G);
  G->Circumstances = G->Circumstances | Facts.Risks;
  for (const Fault *Rule : predict(*G).Faults)
    if (Rule->Finding && !is_contained(Facts.Escaped, Rule))
      Known.Decisive = Known.Decisive | Rule->When.Given | Rule->When.Unless;
  return Known;
}

LockFinder &Judge::getLocks() {
  if (!Locks)
    Locks.emplace(From.getModule(), From.getSubtarget(), From.getWaves());
  return *Locks;
}

void Judge::addMissingFence(const Instruction &I, const Audience &For,
                            ProblemList &Problems) {
  AtomicOrdering Missing = getLocks().findMissingFence(I);
  if (Missing == AtomicOrdering::Monotonic)
    return;
  bool Takes = Missing == AtomicOrdering::Acquire;
  StringRef Side = Takes ? "after" : "before";
  Problems.emplace_back(
      FindingKind::UnfencedLock,
      Takes
          ? "this takes a lock with no ordering, so the accesses inside may "
            "miss what the last owner wrote"
          : "this releases a lock with no ordering, so the next owner may miss "
            "what was written inside",
      From.findOverstated(I)
          ? formatv("put a fence of its scope {0} it, or {1}", Side,
                    suggestPass(For))
                .str()
          : formatv("make it {0}, or put a fence of its scope {1} it",
                    getName(Missing), Side)
                .str());
}

void Judge::addLaneProblems(const Instruction &I, const KnownInstruction &Known,
                            const Audience &For, ProblemList &Problems) {
  const Subtarget &ST = From.getSubtarget();
  if (!SpinLocks) {
    SpinLocks.emplace(ST, From.getWaves());
    Polls.emplace(ST, From.getWaves());
  }
  if (Known.RunsInStep && SpinLocks->isContendedLock(I))
    Problems.emplace_back(
        FindingKind::LaneDeadlock,
        "the lanes of a wave run in step, so the one that takes this lock "
        "waits for the others to leave the loop, and never releases it",
        "let one lane of the wave take the lock, or each lane in its turn");
  if (Known.RunsInStep && Polls->waitsForOwnWave(I))
    Problems.emplace_back(
        FindingKind::LaneDeadlock,
        "the lanes of a wave run in step, so the one that sets this flag may "
        "wait for this loop to end, which it then never does",
        "set the flag from another wave, or put a barrier such as __syncwarp() "
        "between setting it and polling it");
  const Function &F = *I.getFunction();
  if (Known.Summed && isa<AtomicRMWInst>(I) && !F.hasOptNone() &&
      From.getWaves().get(F, ST).getSpreadToLlc(getAddress(I), I.getParent()) ==
          Spread::Same)
    Problems.emplace_back(
        FindingKind::Reassociated,
        "llc sums the operands of a wave first and updates memory once, which "
        "rounds differently from one update for each lane",
        formatv("if that matters, {0} {1}",
                For.writesIR() ? "give llc" : "compile with -mllvm",
                Known.Summed->get("Flag")));
}

Judge::KnownCall Judge::judgeIntrinsic(const CallBase &Call, StringRef Name,
                                       const Audience &For) const {
  const Subtarget &ST = From.getSubtarget();
  if (std::optional<Problem> Found = judgeFenceCall(Call, ST)) {
    Found->Advice = suggestPass(For);
    return {{std::move(*Found)}, std::nullopt};
  }
  if (std::optional<FenceFacts> Fence = readFence(Call, ST))
    return {{}, expectedToOptional(makeGoal(Fence->toRequest(), ST))};
  unsigned Release = ST.getLLVM();
  if (const RemovedIntrinsic *Gone = findRemoved(Records, Name, Release))
    return {{isMalformed(Call, *Gone) ? describeMalformed(*Gone)
                                      : describeRemoved(*Gone)},
            std::nullopt};
  std::optional<IntrinsicID> ID = findIntrinsic(Records, Name);
  if (!ID)
    return {
        {describeUnknown(Records, Name, &From.getSubtarget(),
                         toValueType(Call.getType()).value_or(ValueType()))},
        std::nullopt};
  StringRef BaseName = Records.getBaseName(*ID);
  std::optional<CallFacts> Facts = readCall(Call, *ID, From);
  if (!Facts)
    return {
        {{FindingKind::Unsupported, BaseName.str() + " takes no such types"}},
        std::nullopt};

  KnownCall Known;
  // LLVM takes a bare base name as a request to add the suffix.
  if (std::string Right = mangle(Facts->getInfo(), Facts->Types, Release);
      Name != Right && Name != BaseName)
    Known.Problems.push_back(
        {FindingKind::WrongSuffix,
         "the suffix of " + quote(Name) +
             " disagrees with the operand types; LLVM's reader renames it",
         "call " + Right});
  if (std::optional<Problem> Found = judgeCall(*Facts)) {
    Found->Advice = suggest(Found->ID, *Facts, For);
    Known.Problems.push_back(std::move(*Found));
  }
  if (Facts->resolve())
    Known.Asked = expectedToOptional(makeGoal(Facts->toRequest(), *Facts->ST));
  return Known;
}

const Judge::KnownCall &Judge::getCall(const CallBase &Call, StringRef Name,
                                       const Audience &For) {
  std::optional<IntrinsicID> ID = findIntrinsic(Records, Name);
  auto [Entry, IsNew] = Calls.try_emplace(
      {&From.getSubtarget(), Call.getFunctionType(),
       ID ? findCodeNumber(Call, getIntrinsics(Records)[*ID]) : nullptr,
       Name.str(), Call.use_empty(), From.getPromises(Call), For});
  if (IsNew)
    Entry->second = judgeIntrinsic(Call, Name, For);
  return Entry->second;
}

const Goal *Judge::getGoal(const CallBase &Call) {
  if (Call.isInlineAsm())
    return Assembly.getFence(Call);
  StringRef Name = getCalleeName(Call);
  if (!findIntrinsic(Records, Name) && !readFence(Call, From.getSubtarget()))
    return nullptr;
  const std::optional<Goal> &Asked = getCall(Call, Name, {}).Asked;
  return Asked ? &*Asked : nullptr;
}

void Judge::addWrapperProblems(const CallBase &Call, const Intrinsic &Info,
                               Operation Op, const Audience &For,
                               ProblemList &Problems) const {
  const Subtarget &ST = From.getSubtarget();
  std::optional<Wrapper> Around = findWrapper(Call, ST);
  if (Around && Around->Meaning->Op != Op)
    Problems.push_back(
        describeMistaken(*Around->Meaning, Op, suggestPass(For)));
  if (!Around && !For.writesIR() && !Call.getDebugLoc() &&
      mayStandForUnsigned(Info, ST))
    Problems.emplace_back(
        FindingKind::SignLost,
        compose(
            "this compares as signed; {0} writes the same for an unsigned {1}, "
            "and nothing here shows which was meant",
            For.Compiler, getName(Op)),
        suggestPass(For) + ", or with -gline-tables-only");
}

/// For a call that is no intrinsic of the catalog's.
static std::optional<ProblemList> judgeStandIn(const CallBase &Call,
                                               const Audience &For) {
  StringRef Name = getCalleeName(Call);
  if (isElementwiseCopy(Name))
    return ProblemList{
        {FindingKind::Unsupported,
         "llc needs a library for a copy or a fill of atomic elements, and "
         "a GPU has none",
         suggestPass(For)}};
  std::optional<LibraryCall> Known = parseLibraryCall(Name);
  if (!Known)
    return std::nullopt;
  if (!cast<Function>(Call.getCalledOperand())->isDeclaration())
    return ProblemList();
  if (std::optional<Problem> Found = judgeAlignment(Call, *Known))
    return ProblemList{std::move(*Found)};
  return ProblemList{
      {FindingKind::LibraryCall,
       compose("{0} is in libatomic, which a GPU lacks, so the symbol stays "
               "undefined",
               Name),
       Known->Op == Operation::Other
           ? ""
           : suggestPass(For) + ", if the processor has atomics of this size"}};
}

ProblemList Judge::judge(const CallBase &Call, const Site &Written,
                         const Audience &For) {
  if (std::optional<ProblemList> Found = judgeStandIn(Call, For))
    return std::move(*Found);
  StringRef Name =
      Written.Callee.empty() ? getCalleeName(Call) : Written.Callee;
  const KnownCall *Known =
      Call.isInlineAsm() ? nullptr : &getCall(Call, Name, For);
  ProblemList Problems = Known ? Known->Problems : Assembly.judge(Call, For);
  const Goal *Asked = Known && Known->Asked && Name == getCalleeName(Call)
                          ? &*Known->Asked
                          : getGoal(Call);
  if (!Asked)
    return Problems;
  for (const Fault *Rule : From.findUnguarded(Call, *Asked, Danger::Seen))
    Problems.emplace_back(*Rule).Advice = suggestPass(For);
  if (!Asked->Intrinsic)
    return Problems;
  if (Error Err =
          checkImmediates(*Asked, SmallVector<Value *, 12>(Call.args())))
    Problems.emplace_back(FindingKind::Unsupported, takeReason(std::move(Err)));
  addWrapperProblems(Call, getIntrinsics(Records)[*Asked->Intrinsic], Asked->Op,
                     For, Problems);
  return Problems;
}

/// For an instruction that LLVM's reader made of a removed intrinsic. The
/// upgrade's own doubtful choices are part of that one finding.
static ProblemList judgeUpgraded(const RemovedIntrinsic &Gone,
                                 ArrayRef<Problem> OfInstruction,
                                 bool RequireNative) {
  ProblemList Problems = {describeRemoved(Gone)};
  for (const Problem &Found : OfInstruction)
    if (Found.ID == FindingKind::Unsupported ||
        (Found.ID == FindingKind::CASLoop && RequireNative))
      Problems.push_back(Found);
    else if (Found.ID == FindingKind::CASLoop)
      Problems.front().What += compose("; {0}", Found.What);
  return Problems;
}

/// For a call that only a later reader than ours makes an instruction of.
ProblemList Judge::judgeKept(const CallBase &Call, const AtomicFacts &Upgraded,
                             const Audience &For, bool RequireNative) {
  StringRef Name = getCalleeName(Call);
  ProblemList Problems =
      judgeUpgraded(*findRemoved(Records, Name, From.getSubtarget().getLLVM()),
                    getInstruction(Upgraded, For).Problems, RequireNative);
  if (std::optional<IntrinsicID> ID = findIntrinsic(Records, Name))
    addWrapperProblems(Call, getIntrinsics(Records)[*ID], Upgraded.Op, For,
                       Problems);
  return Problems;
}

ProblemList Judge::judgeSite(const Instruction &I, const Site &Written,
                             const Audience &For, bool RequireNative) {
  if (const auto *Call = dyn_cast<CallBase>(&I)) {
    std::optional<AtomicFacts> Upgraded = From.readUpgraded(*Call);
    return Upgraded ? judgeKept(*Call, *Upgraded, For, RequireNative)
                    : judge(*Call, Written, For);
  }
  AtomicFacts Facts = From.read(I);
  const KnownInstruction &Outline = getInstruction(Facts, For);
  const KnownInstruction &Known = Llc.settle(I, Outline.Decisive, Facts)
                                      ? getInstruction(Facts, For)
                                      : Outline;
  ProblemList Problems = Known.Problems;
  if (!Written.Callee.empty())
    if (const RemovedIntrinsic *Gone =
            findRemoved(Records, Written.Callee, From.getSubtarget().getLLVM()))
      Problems = judgeUpgraded(*Gone, Known.Problems, RequireNative);
  // A shortcut stands before this loop, and only rare values reach it.
  if (Facts.IsFallback && !RequireNative)
    erase_if(Problems, [](const Problem &Each) {
      return Each.ID == FindingKind::CASLoop;
    });
  addLaneProblems(I, Known, For, Problems);
  if (Known.IsRelaxed)
    addMissingFence(I, For, Problems);
  return Problems;
}

} // namespace atomic_tblgen::detail
