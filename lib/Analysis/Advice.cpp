//===- Advice.cpp - What to do about a finding ----------------------------===//

#include "Analysis/Advice.h"
#include "Analysis/Phrases.h"
#include "Core/Catalog/Subtarget.h"
#include "Core/Plan/Alternatives.h"
#include "Core/Plan/Planner.h"
#include "Core/Plan/Query.h"
#include "Core/Plan/Shortcuts.h"
#include "Core/Words/WordTable.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace atomic_tblgen::detail {

static std::string describeFastPath(const AtomicStep &Atomic) {
  if (!Atomic.FastPiece)
    return "";
  std::vector<std::string> Names;
  for (const Access &Each : Atomic.FastPiece->Accesses)
    Names.push_back(Each.getInstruction());
  return joinWords(Names, "or") + " where that is exact, and else ";
}

std::string describeCode(const Plan &P) {
  const AtomicStep *Atomic = P.getAtomic();
  if (Atomic && Atomic->Method == MethodKind::Unshared)
    return "an ordinary load and store";
  std::vector<std::string> Lines = P.listInstructions();
  if (Atomic && Atomic->retries(P.For.Op))
    for (std::string &Line : Lines)
      if (Line == P.getInstruction())
        Line.insert(0, describeFastPath(*Atomic) + "a loop on ");
  return Lines.empty() ? "a fence" : join(Lines, ", then ");
}

static std::string spellFlags(const Request &Asked, const Goal &G) {
  std::string Flags =
      formatv("--cpu={0} --op={1}", G.ST.getCPU(), G.getOpName());
  if (G.ST.getLLVM() != G.ST.getCatalog().getDefaultLLVM())
    Flags += " --llvm=" + utostr(G.ST.getLLVM());
  if (G.Op != Operation::Fence)
    Flags += formatv(" --type={0} --storage={1}", G.Type.getMangling(),
                     getName(G.Storage));
  Flags +=
      formatv(" --ordering={0} --scope={1}", getName(G.Success),
              G.has(Circumstance::OneAddressSpace) ? G.SyncScope
                                                   : getName(*Asked.Scope));
  if (!Asked.Dim.empty())
    Flags += " --dim=" + Asked.Dim;
  if (Asked.FailureOrdering)
    Flags += " --failure_ordering=" + getName(*Asked.FailureOrdering).str();
  if (Asked.Volatile)
    Flags += " --volatile";
  if (Asked.Weak)
    Flags += " --weak";
  if (std::string Features = getRelevantFeatures(G.ST); !Features.empty())
    Flags += " --features=" + Features;
  for (const Word<Promise> &Each : words<Promise>())
    if (Asked.Promises.contains(Each.Value))
      Flags += " --promises=" + Each.Name.str();
  return Flags;
}

std::string suggestBuilder(Request Asked, const Subtarget &ST) {
  Asked.Plain = false;
  std::optional<Goal> G = expectedToOptional(makeGoal(Asked, ST));
  std::optional<Plan> Best =
      G ? expectedToOptional(makePlan(*G)) : std::nullopt;
  if (!Best)
    return "";
  return formatv("use {0}, as `atomic-ir emit {1}` writes it",
                 describeCode(*Best), spellFlags(Asked, *G));
}

/// The same for code that the pass writes too, which is all that the users of
/// a front end can do about it.
static std::string suggestRepair(const Request &Asked, const Subtarget &ST,
                                 const Audience &For) {
  std::string Code = suggestBuilder(Asked, ST);
  return Code.empty() || For.editsIR() ? Code : suggestPass(For);
}

/// The attribute through which llc gets \p Asked's promises, if any.
static StringRef findAttribute(const Request &Asked, const Subtarget &ST) {
  std::optional<Plan> P = expectedToOptional(planRequest(Asked, ST));
  return P && P->getAtomic() ? P->getAtomic()->Main.Attribute : "";
}

/// The smallest change that makes a request native.
static std::string suggestChange(const Request &Asked, const Subtarget &ST,
                                 const Audience &For) {
  std::vector<Alternative> Others = findAlternatives(Asked, ST);
  if (Others.empty())
    return "";
  const Alternative &Best = Others.front();
  const Request &Changed = Best.Asked;
  const Subtarget &There = Best.ST;
  if (Best.changes(Aspect::Plain) && For.editsIR())
    return suggestBuilder(Changed, ST);

  std::vector<std::string> Steps;
  if (Best.changes(Aspect::Plain))
    Steps.push_back(suggestPass(For));
  if (Best.changes(Aspect::CPU) || Best.changes(Aspect::Features))
    Steps.push_back("compile for " + describe(There));
  if (Best.changes(Aspect::Release))
    Steps.push_back("compile with LLVM " + utostr(There.getLLVM()));
  if (Best.changes(Aspect::Type))
    Steps.push_back("use " + spellType(*Changed.Type, For));
  if (Best.changes(Aspect::CoordType))
    Steps.push_back("use " + spellType(*Changed.CoordType, For) +
                    " coordinates");
  if (Best.changes(Aspect::Storage))
    Steps.push_back("use a " + getName(*Changed.Storage).str() + " pointer");
  if (Best.changes(Aspect::Scope))
    Steps.push_back(suggestNarrowerScope(*Changed.Scope, ST, For));
  if (Best.changes(Aspect::Used))
    Steps.emplace_back("leave the result unused");
  if (Best.changes(Aspect::Align) && !Best.changes(Aspect::Type))
    Steps.push_back(formatv("align it to {0} bytes", *Changed.Align));
  PromiseSet Added = Changed.Promises;
  for (const Word<Promise> &Each : words<Promise>())
    if (Asked.Promises.contains(Each.Value))
      Added.erase(Each.Value);
  if (StringRef Attribute = findAttribute(Changed, There);
      !Attribute.empty() && For.writesIR())
    Steps.push_back(formatv(
        "give the function the attribute \"{0}\"=\"true\", if none of its "
        "floating-point atomics is on fine-grained memory or needs denormals",
        Attribute));
  else if (std::optional<Goal> G = expectedToOptional(makeGoal(Changed, There)))
    if (std::string Step = suggestPromises(*G, Added, For); !Step.empty())
      Steps.push_back(Step + " if that is true here");
  return joinWords(Steps, "and");
}

/// A change that makes the atomic native, and the pass if that needs none.
static std::string suggestPastLoop(Request Asked, const AtomicFacts &Facts,
                                   const Audience &For) {
  std::string Change = suggestChange(Asked, *Facts.ST, For);
  Asked.Plain = false;
  std::optional<Plan> Best = expectedToOptional(planRequest(Asked, *Facts.ST));
  if (!Best || Facts.IsFallback || Facts.HasRareConstant ||
      !beatsLoop(*Best->getAtomic(), Facts.Op))
    return Change;
  if (Change.empty() ||
      (Best->Verdict == VerdictKind::Native && !For.writesIR()))
    return suggestPass(For);
  return For.writesIR() ? Change
                        : Change + "; or, for a shortcut, " + suggestPass(For);
}

/// The scope that the processor can give for the one that was meant, or the
/// builder's code if the scope is not at fault.
static std::string suggestScope(const AtomicFacts &Facts, const Audience &For) {
  std::optional<Request> Meant = expectedToOptional(Facts.toRequest());
  const SyncScope *Own =
      findSyncScope(getTarget(*Facts.ST), getVariant(*Facts.ST),
                    Meant ? *Meant->Scope : ScopeKind::System);
  if (Meant && Own && is_contained(Own->Names, Facts.Scope))
    return suggestRepair(*Meant, *Facts.ST, For);
  if (Own && !For.editsIR())
    return suggestPass(For);
  return Own ? "write " + spellSyncScope(*Own) : "";
}

static bool hasSilentGuard(const Fault &Rule) {
  return any_of(
      concat<const Guard>(Rule.Before, Rule.After), [](const Guard &Each) {
        return Each.Kind != GuardKind::Fence && Each.Kind != GuardKind::Wait;
      });
}

std::string suggest(const Problem &Found, const AtomicFacts &Facts,
                    const Audience &For) {
  FindingKind ID = Found.ID;
  // No flag of `emit` says what surrounds an atomic, and no mnemonic shows the
  // cure.
  if (const Fault *Rule = Found.Cause;
      Rule && (Rule->InArithmetic || hasSilentGuard(*Rule)))
    return suggestPass(For);
  if (ID == FindingKind::UnknownScope ||
      (ID == FindingKind::Unsupported && Facts.Op == Operation::Fence))
    return suggestScope(Facts, For);
  std::optional<Request> Asked = expectedToOptional(Facts.toRequest());
  if (!Asked)
    return "";
  const Subtarget &ST = *Facts.ST;
  if (!expectedToOptional(Facts.toGoal(*Asked)))
    return expectedToOptional(makeGoal(*Asked, ST))
               ? "use global or shared memory"
               : "";
  if (std::optional<StorageKind> Only = Facts.From.getOnly())
    Asked->Storage = Only;
  Goal G = cantFail(makeGoal(*Asked, ST));

  if (ID == FindingKind::Misaligned)
    return formatv("align it to {0} bytes", G.bits() / 8);
  if (ID == FindingKind::Widened)
    return formatv("pad the allocation, or use a type of {0} bits",
                   getWordBits(G));
  if (ID == FindingKind::CASLoop)
    return suggestPastLoop(*Asked, Facts, For);
  if (ID == FindingKind::AssemblerLoop) {
    G.Promises.insert(Promise::SameTypeInWord);
    return findPackedPair(G, G)
               ? suggestPassWith({Promise::SameTypeInWord}, For) +
                     ", if that is true here"
               : "";
  }
  if (ID == FindingKind::Platform)
    return suggestNarrowerScope(ScopeKind::Device, ST, For);
  if (ID == FindingKind::AssumesCoarseGrained)
    return formatv("{0} if that is true here; if not, {1}",
                   suggestPromises(G, {Promise::NoFineGrainedMemory}, For),
                   For.editsIR() ? suggestBuilder(*Asked, ST)
                                 : "write a compare-swap loop");
  std::string Code = suggestRepair(*Asked, ST, For);
  if (ID == FindingKind::FlushesDenormals)
    return suggestAboutFlushing(G, Code, For);
  if (Code.empty())
    Code = suggestChange(*Asked, ST, For);
  // The bare instruction may stay wrong where the builder's would be right.
  Asked->Plain = false;
  return Code.empty() ? suggestChange(*Asked, ST, For) : Code;
}

std::string suggest(FindingKind ID, const CallFacts &Facts,
                    const Audience &For) {
  std::string Code;
  if (std::optional<Request> Meant = Facts.toPortableRequest()) {
    Meant->CoordType.reset();
    Code = suggestRepair(*Meant, *Facts.ST, For);
  }
  // The pass leaves a call that is only doubtful.
  if (ID != FindingKind::Unsupported)
    return Code.empty() ? ""
                        : "unless that is acceptable, " +
                              (For.editsIR() ? Code : "use an ordinary atomic");
  // By its base name, so that another type can be tried.
  Request Asked = Facts.toRequest();
  Asked.Intrinsic = Facts.getInfo().Name;
  return Code.empty() ? suggestChange(Asked, *Facts.ST, For) : Code;
}

} // namespace atomic_tblgen::detail
