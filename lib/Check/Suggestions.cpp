//===- Suggestions.cpp - What to do about a finding -----------------------===//

#include "Check/Suggestions.h"
#include "Core/Catalog/Subtarget.h"
#include "Core/Plan/Fixes.h"
#include "Core/Plan/Planner.h"
#include "Core/Plan/Shortcuts.h"
#include "Core/Words/WordTable.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace atomic_tblgen::detail {

static std::string spellScope(const SyncScope &Scope) {
  StringRef Name = Scope.Names.front();
  return Name.empty() ? "no syncscope" : "syncscope(\"" + Name.str() + "\")";
}

/// "!a and !b": the metadata that makes these promises.
static std::string spellPromises(const Target &Arch, PromiseSet Promises) {
  std::vector<std::string> Names;
  for (const Tag &Rule : Arch.LLVM.Tags)
    if (Promises.includes(Rule.When.Promised) &&
        !is_contained(Names, "!" + Rule.Name.str()))
      Names.push_back("!" + Rule.Name.str());
  return joinWords(Names, "and");
}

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
      formatv("--cpu={0} --op={1}", G.ST.getCPU(), getName(G.Op));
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

/// The right code for a bare instruction, and the command that writes it.
static std::string suggestBuilder(Request Asked, const Subtarget &ST) {
  Asked.Plain = false;
  std::optional<Goal> G = expectedToOptional(makeGoal(Asked, ST));
  std::optional<Plan> Best =
      G ? expectedToOptional(makePlan(*G)) : std::nullopt;
  if (!Best)
    return "";
  return formatv("use {0}, as `atomic-ir emit {1}` writes it",
                 describeCode(*Best), spellFlags(Asked, *G));
}

/// The attribute through which llc gets \p Asked's promises, if any.
static StringRef findAttribute(const Request &Asked, const Subtarget &ST) {
  std::optional<Plan> P = expectedToOptional(planRequest(Asked, ST));
  return P && P->getAtomic() ? P->getAtomic()->Main.Attribute : "";
}

/// The smallest fix of a request, in the terms of IR.
static std::string suggestChange(const Request &Asked, const Subtarget &ST) {
  std::vector<Fix> Fixes = findFixes(Asked, ST);
  if (Fixes.empty())
    return "";
  Fix &Keys = Fixes.front();
  Request Fixed = Asked;
  cantFail(Fixed.merge(Keys, ST.getCatalog()));
  if (Fixed.Plain != Asked.Plain)
    return suggestBuilder(Fixed, ST);

  const Target &Arch = getTarget(ST);
  std::vector<std::string> Steps;
  Subtarget There = cantFail(getSubtarget(Fixed, ST.getCatalog()));
  if (Keys.get("cpu") || Keys.get("features"))
    Steps.push_back("compile for " + describe(There));
  if (Keys.get("llvm"))
    Steps.push_back("compile with LLVM " + utostr(There.getLLVM()));
  if (Keys.get("type"))
    Steps.push_back("use " + Fixed.Type->getIRSyntax());
  if (Keys.get("coord_type"))
    Steps.push_back("use " + Fixed.CoordType->getIRSyntax() + " coordinates");
  if (Keys.get("storage"))
    Steps.push_back("use a " + getName(*Fixed.Storage).str() + " pointer");
  if (Keys.get("scope"))
    Steps.push_back(
        "use " +
        spellScope(*findSyncScope(Arch, getVariant(ST), *Fixed.Scope)) +
        " if that is wide enough");
  if (Keys.get("used"))
    Steps.emplace_back("leave the result unused");
  if (Keys.get("align") && !Keys.get("type"))
    Steps.push_back(formatv("align it to {0} bytes", *Fixed.Align));
  PromiseSet Added = Fixed.Promises;
  for (const Word<Promise> &Each : words<Promise>())
    if (Asked.Promises.contains(Each.Value))
      Added.erase(Each.Value);
  if (StringRef Attribute = findAttribute(Fixed, There); !Attribute.empty())
    Steps.push_back(formatv(
        "give the function the attribute \"{0}\"=\"true\", if none of its "
        "floating-point atomics is on fine-grained memory or needs denormals",
        Attribute));
  else if (std::string Tags = spellPromises(Arch, Added); !Tags.empty())
    Steps.push_back("add " + Tags + " if that is true here");
  return joinWords(Steps, "and");
}

/// The scope that the processor can give for the one that was meant, or the
/// builder's code if the scope is not at fault.
static std::string suggestScope(const AtomicFacts &Facts) {
  std::optional<Request> Meant = expectedToOptional(Facts.toRequest());
  const SyncScope *Own =
      findSyncScope(getTarget(*Facts.ST), getVariant(*Facts.ST),
                    Meant ? *Meant->Scope : ScopeKind::System);
  if (Meant && Own && is_contained(Own->Names, Facts.Scope))
    return suggestBuilder(*Meant, *Facts.ST);
  return Own ? "write " + spellScope(*Own) : "";
}

std::string suggest(FindingKind ID, const AtomicFacts &Facts) {
  if (ID == FindingKind::UnknownScope ||
      (ID == FindingKind::Unsupported && Facts.Op == Operation::Fence))
    return suggestScope(Facts);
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
    return suggestChange(*Asked, ST);
  if (ID == FindingKind::AssemblerLoop) {
    G.Promises.insert(Promise::SameTypeInWord);
    return findPackedPair(G, G) ? "give the pass the promise "
                                  "same_type_in_word, if that is true here"
                                : "";
  }
  if (ID == FindingKind::Platform)
    return formatv(
        "use {0} if that is wide enough",
        spellScope(*findSyncScope(*G.Arch, G.Variant, ScopeKind::Device)));
  std::string Code = suggestBuilder(*Asked, ST);
  if (ID == FindingKind::FlushesDenormals)
    return formatv("add {0} if flushing is acceptable; if not, {1}",
                   spellPromises(*G.Arch, {Promise::IgnoreDenormalMode}), Code);
  if (ID == FindingKind::AssumesCoarseGrained)
    return formatv("add {0} if that is true here; if not, {1}",
                   spellPromises(*G.Arch, {Promise::NoFineGrainedMemory}),
                   Code);
  if (Code.empty())
    Code = suggestChange(*Asked, ST);
  // The bare instruction may stay wrong where the builder's would be right.
  Asked->Plain = false;
  return Code.empty() ? suggestChange(*Asked, ST) : Code;
}

std::string suggest(FindingKind ID, const CallFacts &Facts) {
  std::string Code;
  if (std::optional<Request> Meant = Facts.toPortableRequest()) {
    Meant->CoordType.reset();
    Code = suggestBuilder(*Meant, *Facts.ST);
  }
  if (ID != FindingKind::Unsupported)
    return Code.empty() ? "" : "unless that is acceptable, " + Code;
  // By its base name, so that another type can be tried.
  Request Asked = Facts.toRequest();
  Asked.Intrinsic = Facts.getInfo().Name;
  return Code.empty() ? suggestChange(Asked, *Facts.ST) : Code;
}

} // namespace atomic_tblgen::detail
