//===- HandLoops.cpp - Faster code for a retry loop in the source ---------===//

#include "Analysis/HandLoops.h"
#include "Analysis/Advice.h"
#include "Analysis/Phrases.h"
#include "Analysis/RetryLoops.h"
#include "Core/Catalog/Subtarget.h"
#include "Core/Plan/Planner.h"
#include "Core/Plan/Shortcuts.h"
#include "IR/Modules.h"
#include "IR/Operands.h"
#include "IR/Types.h"
#include "Input/ModuleReader.h"

using namespace llvm;

namespace atomic_tblgen::detail {

/// The update as one atomic, which orders all that the swap did.
static AtomicFacts toFacts(const LoopUpdate &Update, AtomicFacts Facts,
                           PromiseSet Promised) {
  const Swap &Try = Update.Region.Main;
  bool OnBits = Update.isMaximumOfBits();
  Facts.Op = OnBits ? Operation::UMax : Update.Op;
  Facts.Type = toValueType(OnBits ? Try.New->getType() : Update.Ty);
  Facts.Ordering = getMergedAtomicOrdering(Facts.Ordering, Facts.Failure);
  Facts.Failure = AtomicOrdering::Monotonic;
  Facts.Circumstances.erase(Circumstance::Weak);
  Facts.Used = Update.usesOldValue();
  if (const ConstantInt *Bits = Update.Operand->getNumber()) {
    Constant *Operand = ConstantExpr::getBitCast(
        const_cast<ConstantInt *>(Bits), OnBits ? Bits->getType() : Update.Ty);
    Facts.MayFold = mayFold(Operand);
    Facts.HasRareConstant =
        is_contained({Operation::FAdd, Operation::FSub}, Facts.Op) &&
        !isLargeAddend(Operand) && !Operand->isZeroValue();
  }

  // A function's attributes are about the atomics that it has. Its loop may be
  // there just because they do not hold for this memory.
  PromiseSet Own = Facts.Promises.without({Promise::IgnoreDenormalMode});
  Facts.tag(findAttributes(*Try.I->getFunction(), getTarget(*Facts.ST)));
  Facts.Promises = Own;
  Facts.promise(Promised);
  Facts.narrow();
  return Facts;
}

/// Keeps llc from summing a wave's operands first, which rounds differently.
static void keepLanesApart(Plan &P) {
  const Fact *Summed = findFact("WaveSum", P.For.with(StorageKind::Global));
  if (!Summed)
    return;
  auto Guard = [&](std::vector<Step> &Steps) {
    for (Step &Each : Steps)
      if (auto *Atomic = std::get_if<AtomicStep>(&Each)) {
        Access &First = Atomic->FastPiece ? Atomic->FastPiece->Accesses.front()
                                          : Atomic->Main;
        First.Guards.OnAddress = Summed->get("Constraint");
      }
  };
  Guard(P.Steps);
  for (Detour &Each : P.Detours)
    Guard(Each.Steps);
}

static std::optional<Plan> planWithoutLoop(const AtomicFacts &Facts,
                                           bool WasCall) {
  // llc may combine a wave's updates by calls that have no token, and then
  // fail.
  if (Facts.Circumstances.contains(Circumstance::ConvergenceTokens))
    return std::nullopt;
  const Target &Arch = getTarget(*Facts.ST);
  std::optional<Request> Asked = expectedToOptional(Facts.toRequest());
  if (!Asked || !Facts.Storage ||
      findAddressSpace(Arch, Facts.Space) !=
          findAddressSpace(Arch, *Facts.Storage))
    return std::nullopt;
  Asked->Plain = false;
  if (std::optional<StorageKind> Only = Facts.From.getOnly())
    Asked->Storage = Only;
  std::optional<Goal> G = expectedToOptional(Facts.toGoal(*Asked));
  if (!G)
    return std::nullopt;
  // No pass has moved an access across the call.
  G->HoldsAccesses |= WasCall;
  std::optional<Plan> P = expectedToOptional(makePlan(*G));
  if (!P || usuallyLoops(*P) ||
      P->getAtomic()->Method == MethodKind::Unshared ||
      (Facts.HasRareConstant && P->getAtomic()->FastPiece))
    return std::nullopt;
  keepLanesApart(*P);
  return P;
}

const Plan *HandLoopPlanner::findFaster(const LoopUpdate &Update,
                                        const AtomicFacts &OfSwap,
                                        PromiseSet Promised) {
  bool WasCall = isa<CallBase>(Update.Region.Main.I);
  auto [Known, IsNew] = (WasCall ? OfCalls : OfInstructions)
                            .try_emplace(toFacts(Update, OfSwap, Promised));
  if (IsNew)
    Known->second = planWithoutLoop(Known->first, WasCall);
  return Known->second ? &*Known->second : nullptr;
}

namespace {

struct Difference {
  StringRef What;
  StringRef Advice;
};

} // namespace

/// How a loop differs from its update, if no promise can make up for that.
static std::optional<Difference> findDifference(const LoopUpdate &Update,
                                                const AtomicFacts &OfSwap) {
  if (getAssembly(*Update.Region.Main.I))
    return Difference{"its swap is inline assembly",
                      "write the swap as an ordinary atomic"};
  if (Update.EquatesFloats)
    return Difference{"it takes -0.0 for +0.0, and no NaN for itself, when it "
                      "tests for success",
                      "compare the values' bits"};
  if (Update.KeepsNaN && !Update.isMaximumOfBits())
    return Difference{"it keeps a NaN that it finds in memory",
                      "if a NaN may be replaced, test `!(old <= value)` where "
                      "the loop has `value < old`"};
  if (OfSwap.Circumstances.contains(Circumstance::Volatile))
    return Difference{"each of its tries is a volatile access",
                      "if they need not be, drop `volatile`"};
  return std::nullopt;
}

static bool needsToFlush(const LoopUpdate &Update, PromiseSet Promised) {
  return Update.Flushes && !Promised.contains(Promise::IgnoreDenormalMode);
}

const Plan *HandLoopPlanner::findReplacement(const LoopUpdate &Update,
                                             const AtomicFacts &OfSwap,
                                             PromiseSet Promised) {
  return findDifference(Update, OfSwap) || needsToFlush(Update, Promised)
             ? nullptr
             : findFaster(Update, OfSwap, Promised);
}

Sentence describeLoop(const LoopUpdate &Update, const Subtarget &ST) {
  return compose("this retry loop is one {0} {1}",
                 toValueType(Update.Ty)->getMangling(),
                 getInfo(getTarget(ST).Operations, Update.Op).Name);
}

std::string describeReplacement(const LoopUpdate &Update, const Plan &P) {
  if (Update.isMaximumOfBits())
    return describeCode(P) + ", with the loop left for values that are not "
                             "positive";
  return describeCode(P) + (Update.comparesFloats()
                                ? ", with the loop left for an operand that is "
                                  "zero, denormal or NaN"
                                : "");
}

std::optional<Problem> HandLoopPlanner::judge(const LoopUpdate &Update,
                                              const AtomicFacts &OfSwap,
                                              const Audience &For) {
  // The fewest first.
  static constexpr PromiseSet Choices[] = {
      {},
      {Promise::NoFineGrainedMemory},
      {Promise::NoRemoteMemory},
      {Promise::SingleDevice},
      {Promise::IgnoreDenormalMode},
      {Promise::Elementwise},
      {Promise::SameTypeInWord},
      {Promise::NoFineGrainedMemory, Promise::IgnoreDenormalMode},
      {Promise::NoFineGrainedMemory, Promise::Elementwise}};
  for (PromiseSet Needed : Choices) {
    const Plan *P = needsToFlush(Update, Needed)
                        ? nullptr
                        : findFaster(Update, OfSwap, Needed);
    if (!P)
      continue;
    Problem Found(FindingKind::HandLoop, describeLoop(Update, *OfSwap.ST),
                  Needed.empty() ? suggestPass(For)
                                 : suggestPassWith(Needed, For) +
                                       ", if that is true here");
    if (std::optional<Difference> Other = findDifference(Update, OfSwap)) {
      Found.What += compose(", except that {0}, so it stays", Other->What);
      Found.Advice = Other->Advice.str() + "; then " + Found.Advice;
    } else {
      if (Update.Flushes)
        Found.What += ", except that it flushes denormals";
      Found.What += compose(", and {0}could be {1}",
                            Needed.empty() ? "" : "with a promise it ",
                            describeReplacement(Update, *P));
    }
    return Found;
  }
  return std::nullopt;
}

void HandLoopPlanner::addProblems(const Instruction &I, Reader &From,
                                  const Audience &For, bool RequireNative,
                                  ProblemList &Problems) {
  std::optional<Swap> Read = readSwap(I, From);
  if (!Read)
    return;
  const Swap &Try = *Read;
  Wave &Own = From.getWaves().get(*I.getFunction(), From.getSubtarget());
  const Loop *Retry = findRetryLoop(Try, Own);
  if (!Retry)
    return;
  if (hangsOnNaN(Try, *Retry, Own))
    Problems.emplace_back(
        FindingKind::LoopHangs,
        "this retry loop compares floats to see whether it has succeeded, so "
        "it never ends while memory holds a NaN",
        "compare the values' bits, as integers");

  std::optional<Problem> Found;
  // Nobody can act on advice about a system header's assembly.
  if (BlockList Blocks = findCandidate(Try, From);
      !Blocks.empty() && !(For.InHeader && getAssembly(I)))
    if (std::unique_ptr<LoopUpdate> Update = findUpdate(Try, Blocks, From))
      Found = judge(*Update, readFacts(Try, From), For);
  if (RequireNative && !Found)
    Found.emplace(FindingKind::HandLoop,
                  "this is a retry loop, which the pass would leave as it is");
  if (RequireNative)
    Found->Severity = SeverityKind::Error;
  if (Found)
    Problems.push_back(std::move(*Found));
}

} // namespace atomic_tblgen::detail
