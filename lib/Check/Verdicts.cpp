//===- Verdicts.cpp - The builder's rules, as findings --------------------===//

#include "Check/Verdicts.h"
#include "Core/Internals.h"
#include "Core/Overloads.h"
#include "Core/Plain.h"
#include "Core/Plan.h"
#include "Core/Vocabulary.h"

using namespace llvm;

namespace atomic_tblgen::detail {

static SeverityKind getSeverity(FindingKind ID) {
  if (ID == FindingKind::AssumesCoarseGrained)
    return SeverityKind::Note;
  return is_contained({FindingKind::CASLoop, FindingKind::Widened,
                       FindingKind::FlushesDenormals},
                      ID)
             ? SeverityKind::Warning
             : SeverityKind::Error;
}

static std::string spellScope(const SyncScope &Scope) {
  StringRef Name = Scope.Names.front();
  return Name.empty() ? "no syncscope" : "syncscope(\"" + Name.str() + "\")";
}

/// "!a and !b": the metadata that makes these promises.
static std::string spellPromises(const Target &Arch, PromiseSet Promises) {
  std::vector<std::string> Names;
  for (const Tag &Rule : Arch.Tags)
    if (Promises.includes(Rule.When.Promised))
      Names.push_back("!" + Rule.Name.str());
  return joinWords(Names, "and");
}

/// The command that writes the right code for a bare instruction.
static std::string suggestBuilder(Request Asked, const Subtarget &ST) {
  Asked.Plain = false;
  std::optional<Plan> Best = expectedToOptional(makePlan(Asked, ST));
  if (!Best)
    return "";
  std::string Flags = formatv(
      "--cpu={0} --op={1} --type={2} --storage={3} --ordering={4} --scope={5}",
      ST.getCPU(), getName(*Asked.Op), Asked.Type->getMangling(),
      getName(*Asked.Storage), getName(*Asked.Ordering), getName(*Asked.Scope));
  if (!Asked.Dim.empty())
    Flags += " --dim=" + Asked.Dim;
  if (Asked.FailureOrdering)
    Flags += " --failure_ordering=" + getName(*Asked.FailureOrdering).str();
  if (std::string Features = getRelevantFeatures(ST); !Features.empty())
    Flags += " --features=" + Features;
  for (const Word<Promise> &Each : words<Promise>())
    if (Asked.Promises.contains(Each.Value))
      Flags += " --promises=" + Each.Name.str();

  std::string Code = Best->Main.getInstruction();
  if (Best->How == Strategy::Loop)
    Code = "a loop on " + Code;
  else if (Best->How == Strategy::Private)
    Code = "an ordinary load and store";
  return formatv("use {0}, as `atomic-ir emit {1}` writes it", Code, Flags);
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
  if (Keys.get("cpu") || Keys.get("features"))
    Steps.push_back("compile for " +
                    describe(cantFail(ST.getCatalog().getSubtarget(
                        Fixed.CPU, Fixed.Features))));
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
  if (std::string Tags = spellPromises(Arch, Added); !Tags.empty())
    Steps.push_back("add " + Tags + " if that is true here");
  return joinWords(Steps, "and");
}

static std::string suggest(const Warning &Found, const Request &Asked,
                           const Goal &G) {
  if (Found.ID == FindingKind::Misaligned)
    return formatv("align it to {0} bytes", G.What.bits() / 8);
  if (Found.ID == FindingKind::Widened)
    return formatv("pad the allocation, or use a type of {0} bits",
                   getWordBits(G.What));
  if (Found.ID == FindingKind::CASLoop)
    return suggestChange(Asked, G.ST);

  std::string Code = suggestBuilder(Asked, G.ST);
  if (Found.ID == FindingKind::FlushesDenormals)
    return formatv("add {0} if flushing is acceptable; if not, {1}",
                   spellPromises(*G.What.Arch, {Promise::IgnoreDenormalMode}),
                   Code);
  return Code.empty() ? suggestChange(Asked, G.ST) : Code;
}

static const SyncScope *findNamedScope(const Target &Arch, StringRef Name) {
  const SyncScope *Found = find_if(Arch.SyncScopes, [&](const SyncScope &Each) {
    return is_contained(Each.Names, Name);
  });
  return Found == Arch.SyncScopes.end() ? nullptr : Found;
}

static Problem describeUnknownScope(const Subtarget &ST, StringRef Name) {
  Request Meant;
  consumeError(Meant.set("scope", Name.str(), ST.getCatalog()));
  const SyncScope *Own = findSyncScope(getTarget(ST), getVariant(ST),
                                       Meant.Scope.value_or(ScopeKind::System));
  return {FindingKind::UnknownScope,
          formatv("{0} has no scope named {1}: llc stops, or ignores it",
                  getTarget(ST).Name, quote(Name)),
          Own ? "write " + spellScope(*Own) : ""};
}

static std::vector<Problem> judgeFence(const Subtarget &ST,
                                       const SyncScope &Scope) {
  const SyncScope *Wider =
      findSyncScope(getTarget(ST), getVariant(ST), Scope.Scope);
  if (Wider == &Scope)
    return {};
  return {{FindingKind::Unsupported,
           formatv("llc cannot fence at {0} scope on {1}", getName(Scope.Scope),
                   describe(ST)),
           Wider ? "write " + spellScope(*Wider) : ""}};
}

static Request makeRequest(const Subtarget &ST, const InstructionFacts &Facts,
                           ScopeKind Scope,
                           std::optional<StorageKind> Storage) {
  Request Asked;
  Asked.CPU = ST.getCPU();
  Asked.Features = getRelevantFeatures(ST);
  Asked.Plain = true;
  Asked.Op = Facts.Op;
  Asked.Type = Facts.Type;
  Asked.Storage = Storage;
  Asked.Ordering = Facts.Ordering;
  if (Facts.Op == Operation::CmpXchg)
    Asked.FailureOrdering = Facts.Failure;
  Asked.Scope = Scope;
  Asked.Used = Facts.Used;
  Asked.Align = Facts.Align;
  Asked.Promises = Facts.Promises;
  return Asked;
}

std::vector<Problem> judgeInstruction(const Subtarget &ST,
                                      const InstructionFacts &Facts) {
  const Target &Arch = getTarget(ST);
  const SyncScope *Scope = findNamedScope(Arch, Facts.Scope);
  if (!Scope)
    return {describeUnknownScope(ST, Facts.Scope)};
  if (Facts.Op == Operation::Other)
    return judgeFence(ST, *Scope);
  if (!Facts.Type)
    return {{FindingKind::Unsupported,
             describe(ST) + " has no atomic of this type", ""}};

  // An unordered access promises nothing to any other thread.
  if (Facts.Ordering == AtomicOrdering::Unordered)
    if (const SyncScope *Least =
            findSyncScope(Arch, getVariant(ST), ScopeKind::Thread))
      Scope = Least;
  const AddressSpace *Space = findAddressSpace(Arch, Facts.Space);
  Request Asked = makeRequest(ST, Facts, Scope->Scope,
                              Space ? Space->Storage : std::nullopt);
  Expected<Goal> G = makeGoal(Asked, ST);
  if (!G)
    return {{FindingKind::Unsupported, toString(G.takeError()), ""}};
  if (!Asked.Storage || !matches(Space->When, G->What))
    return {
        {FindingKind::Unsupported,
         formatv("{0} has no atomic {1} {2} in address space {3}", describe(ST),
                 Facts.Type->getMangling(), getName(Facts.Op), Facts.Space),
         "use global or shared memory"}};

  std::vector<Problem> Problems;
  for (Warning &Found : diagnose(*G, Facts.Volatile)) {
    if (Found.ID == FindingKind::CASLoop && !Facts.DeadAttribute.empty())
      Found.Message += "; the attribute \"" + Facts.DeadAttribute.str() +
                       "\" no longer does anything";
    Problems.push_back({Found.ID, Found.Message, suggest(Found, Asked, *G),
                        getSeverity(Found.ID)});
  }
  return Problems;
}

/// The builder's code for what a call means to do.
static std::string suggestBuilder(const Subtarget &ST, IntrinsicID ID,
                                  Request Asked) {
  const Intrinsic &Info = getIntrinsics(ST.getCatalog())[ID];
  if (!Asked.Type || Info.Op == Operation::Other)
    return "";
  Asked.Intrinsic.clear();
  Asked.Op = Info.Op;
  Asked.Storage = getTables(ST.getCatalog()).Overloads[ID].front().Storage;
  Asked.Dim = Info.Dim;
  Asked.Ordering = AtomicOrdering::Monotonic;
  Asked.Scope = Info.Scope.value_or(ScopeKind::Device);
  Asked.CoordType.reset();
  return suggestBuilder(Asked, ST);
}

std::vector<Problem> judgeCall(const Subtarget &ST, IntrinsicID ID,
                               ArrayRef<ValueType> Types, bool Used,
                               PromiseSet Promises) {
  const Intrinsic &Info = getIntrinsics(ST.getCatalog())[ID];
  Request Asked;
  Asked.CPU = ST.getCPU();
  Asked.Features = getRelevantFeatures(ST);
  Asked.Used = Used;
  Asked.Promises = Promises;

  if (Info.Data.isOverloaded())
    Asked.Type = Info.Data.get(Types);

  if (ST.tryResolve(ID, Types, Used)) {
    Asked.Intrinsic = mangle(Info.Name, Types);
    std::optional<Goal> G = expectedToOptional(makeGoal(Asked, ST));
    std::optional<Warning> Assumed = G ? diagnoseCall(G->What) : std::nullopt;
    if (!Assumed)
      return {};
    std::string Code = suggestBuilder(ST, ID, Asked);
    return {{Assumed->ID, Assumed->Message,
             Code.empty() ? "" : "unless that is acceptable, " + Code,
             getSeverity(Assumed->ID)}};
  }

  Asked.Intrinsic = Info.Name;
  for (auto [Slot, Type] : zip_equal(Info.Slots, Types))
    if (Slot.Use == Role::Index)
      Asked.CoordType = Type;
  std::string Code = suggestBuilder(ST, ID, Asked);
  return {{FindingKind::Unsupported, explainRefusal(ST, ID, Types, Used),
           Code.empty() ? suggestChange(Asked, ST) : Code}};
}

} // namespace atomic_tblgen::detail
