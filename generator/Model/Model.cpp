//===- Model.cpp - The records, typed and checked -------------------------===//

#include "Model/Model.h"
#include "Compat.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Words/Operations.h"
#include "Model/Loader.h"

using namespace llvm;

namespace atomic_tblgen::generator {

std::string toIdentifier(StringRef Name) {
  std::string Identifier = Name.str();
  std::replace_if(Identifier.begin(), Identifier.end(), std::not_fn(isAlnum),
                  '_');
  return Identifier;
}

std::string replaceAll(StringRef Text, StringRef From, StringRef To) {
  SmallVector<StringRef, 4> Parts;
  Text.split(Parts, From);
  return join(Parts, To);
}

unsigned findMember(const VariantSet &Set, unsigned From) {
  while (From < MaxVariants && !Set[From])
    ++From;
  return From;
}

SmallVector<unsigned, 16> getMembers(const Model &M, const VariantSet &Set) {
  SmallVector<unsigned, 16> Members;
  for (unsigned Index = 0; Index < M.Variants.size(); ++Index)
    if (Set[Index])
      Members.push_back(Index);
  return Members;
}

bool NameClaims::claim(StringRef Name, const Record *Def) {
  auto [Owner, IsNew] = Owners.try_emplace(Name.lower(), Def);
  if (!IsNew)
    Diags.error(Def, "duplicate " + What + " " + quote(Name), Owner->second,
                "the other is here");
  return IsNew;
}

static void hashNames(Model &M) {
  // Sparse, since most of a lookup's probes are for names that are not there.
  std::vector<uint32_t> Buckets(NextPowerOf2(M.Intrinsics.size() * 8));
  for (auto [ID, Info] : enumerate(M.Intrinsics)) {
    size_t Bucket = hashName(Info.Name) % Buckets.size();
    while (Buckets[Bucket])
      Bucket = (Bucket + 1) % Buckets.size();
    Buckets[Bucket] = ID + 1;
    M.IntrinsicRoot.NameLengths |= uint64_t(1) << Info.Name.size() % 64;
  }
  M.IntrinsicRoot.Intrinsics = M.Intrinsics;
  M.IntrinsicRoot.NameHash = M.save(Buckets);
}

static void loadRemoved(Loader &L) {
  std::vector<const Record *> Defs = L.Defs.get("Removed");
  std::vector<RemovedIntrinsic> Removed;
  for (const Record *Def : Defs) {
    Fields F = L.read(Def);
    StringRef Name = F.string("Name", Text::Name);
    ReleaseRange Readers = F.numbers("LLVM").empty()
                               ? ReleaseRange()
                               : readReleaseRange(Def, L.Diags);
    for (auto [Other, OtherDef] : zip(Removed, Defs))
      if (Other.Name.equals_insensitive(Name) &&
          Other.Readers.First <= Readers.Last &&
          Readers.First <= Other.Readers.Last)
        L.Diags.error(Def, "duplicate removed intrinsic " + quote(Name),
                      OtherDef, "the other is here");
    Removed.push_back(
        {Name, F.number("LastSeenIn"), F.string("Replacement", Text::Prose),
         F.string("Upgrade", Text::Prose), Readers,
         F.optionalWord<Operation>("Op"),
         F.optionalWord<AtomicOrdering>("Ordering"), F.word<ScopeKind>("Scope"),
         F.words<Promise>("Promises"), F.bit("ReaderAgrees"),
         F.string("Successor", Text::NameOrEmpty),
         F.string("SuccessorAtZero", Text::NameOrEmpty),
         F.number("FlagPolicy")});
    const RemovedIntrinsic &Gone = Removed.back();
    if (Gone.Op && !isRMWOp(*Gone.Op) && Gone.Op != Operation::CmpXchg)
      L.Diags.error(
          Def,
          "a removed intrinsic's Op must be one of atomicrmw's, or cmpxchg");
    if (Gone.ReaderAgrees &&
        (Gone.Upgrade.empty() || !Gone.Op || !Gone.Ordering))
      L.Diags.error(Def,
                    "'ReaderAgrees' needs an Upgrade, an Op and an Ordering");
    std::optional<IntrinsicID> ID = findIntrinsic(L.M.getCatalog(), Name);
    if (ID && L.M.Intrinsics[*ID].Name == Name &&
        L.M.Intrinsics[*ID].Releases.Last != Gone.LastSeenIn)
      L.Diags.error(Def, quote(Name) + " is both removed and defined",
                    L.M.Families[L.M.IntrinsicInfos[*ID].Family].Def,
                    "its family is here");
  }
  L.M.IntrinsicRoot.Removed = L.M.save(Removed);
}

static void loadRespellings(Loader &L) {
  std::vector<Respelling> All;
  for (const Record *Def : L.Defs.get("Respelling")) {
    Fields F = L.read(Def);
    All.push_back({readReleaseRange(Def, L.Diags),
                   F.string("From", Text::Prose), F.string("To", Text::Prose)});
    if (All.back().From.empty())
      L.Diags.error(Def, "a respelling needs text to look for");
  }
  L.M.OverloadRoot.Respellings = L.M.save(All);
}

/// Oldest first.
static std::vector<unsigned> listReleases(Loader &L) {
  NameClaims Numbers("release of LLVM", L.Diags);
  std::vector<unsigned> Releases;
  for (const Record *Def : L.Defs.get("LLVMRelease"))
    if (unsigned Major = L.read(Def).number("Major");
        Numbers.claim(utostr(Major), Def))
      Releases.push_back(Major);
  sort(Releases);
  return Releases;
}

/// Returns false after an error.
static bool chooseReleases(Loader &L, const ModelScope &Scope) {
  std::vector<unsigned> Known = listReleases(L);
  unsigned Default = Scope.Release.value_or(compat::HostRelease);
  L.M.IntrinsicRoot.DefaultRelease = Default;
  if (Known.empty() || (Scope.Release && !is_contained(Known, Default))) {
    L.Diags.error(
        nullptr, formatv("no record describes LLVM {0}; --llvm takes {1:$[, ]}",
                         Default, make_range(Known.begin(), Known.end())));
    return false;
  }
  L.M.Releases = Scope.Release ? std::vector{Default} : Known;
  // Most records are idle in some older release.
  L.IsChecked = Scope.Release && Default != Known.back();
  ModelScope Every{Scope.Target, std::nullopt};
  Every.NeedsRules = Scope.NeedsRules;
  return !L.IsChecked || Scope.IsChecked ||
         loadModel(L.Records, Every, L.Diags);
}

/// Returns the name of the only target that is needed, if one is.
static StringRef chooseFamilies(Loader &L, const ModelScope &Scope) {
  SmallVector<StringRef, 64> Known;
  std::vector<const Record *> Defs = L.Defs.get("Family");
  erase_if(Defs, [](const Record *Def) { return Def->isAnonymous(); });
  for (const Record *Def : Defs)
    Known.push_back(Def->getName());

  SmallVector<StringRef, 4> Targets;
  for (StringRef Given : Scope.Families) {
    StringRef Name = Given.trim();
    const auto *Found = find(Known, Name);
    if (Found == Known.end())
      Found = find_if(
          Known, [&](StringRef Each) { return Each.equals_insensitive(Name); });
    if (Found == Known.end()) {
      L.Diags.error(nullptr, toString(unknownWord("--family", Name, Known)));
      continue;
    }
    const Record *Def = L.Chosen.emplace_back(Defs[Found - Known.begin()]);
    SmallVector<const Record *, 8> Forms = L.read(Def).defs("Forms");
    if (Forms.empty())
      continue;
    Targets.push_back(
        L.read(L.read(Forms.front()).def("Target")).string("Name", Text::Name));
    if (!Scope.Target.empty() &&
        !Scope.Target.equals_insensitive(Targets.back()))
      L.Diags.error(Def, formatv("this family is {0}'s, but --target is {1}",
                                 Targets.back(), quote(Scope.Target)));
  }
  return !Targets.empty() && all_equal(Targets) ? Targets.front()
                                                : Scope.Target;
}

static void checkChosen(Loader &L) {
  for (const Record *Def : L.Chosen)
    if (!L.Diags.count() && none_of(L.M.Families, [&](const FamilyInfo &Each) {
          return Each.Def == Def;
        }))
      L.Diags.error(Def,
                    formatv("LLVM {0} compiles no intrinsic of this family",
                            L.M.Releases.back()));
}

std::unique_ptr<Model> loadModel(const RecordKeeper &Records,
                                 const ModelScope &Scope, Diagnostics &Diags) {
  auto M = std::make_unique<Model>();
  Loader L{Records, Diags, *M};
  if (L.Defs.get("Family").empty()) {
    Diags.error(nullptr,
                "the records define no Family; include \"Atomics.td\", "
                "or \"Schema.td\" and families of your own");
    return nullptr;
  }
  if (const Record *Mark = Records.getDef("OnlyFamilies");
      Mark && Scope.NeedsRules) {
    Diags.error(
        Mark, "these records lack the rules, and serve only "
              "--gen-intrinsic-tables; include \"Atomics.td\" in their place");
    return nullptr;
  }

  if (!chooseReleases(L, Scope))
    return nullptr;
  StringRef OnlyTarget = chooseFamilies(L, Scope);
  if (L.Chosen.size() != Scope.Families.size())
    return nullptr;
  M->HasEveryTarget = OnlyTarget.empty();
  M->HasEveryFamily = L.Chosen.empty();
  L.Has = readAvailability(L.Defs, Diags);
  loadOperations(L);
  loadTargets(L, OnlyTarget);
  loadRules(L);
  loadFamilies(L);
  // Of the releases on a page, some may lack a family.
  if (!Scope.IsChecked)
    checkChosen(L);
  hashNames(*M);
  loadRemoved(L);
  loadFrontends(L);
  loadRespellings(L);
  for (auto [Def, Applies] : L.LoweringApplies)
    if (!Applies && !L.mayApplyElsewhere(Def))
      Diags.error(Def, "this lowering can never apply: no processor, type and "
                       "storage meets all of its conditions");
  if (Diags.count())
    return nullptr;

  OverloadTables &Root = M->OverloadRoot;
  Root.Releases = M->Releases;
  Root.Targets = M->Targets;
  Root.Processors = M->Processors;
  Root.Variants = M->Variants;
  Root.Overloads = M->Overloads;
  Root.Frontends = M->Frontends;
  return M;
}

} // namespace atomic_tblgen::generator
