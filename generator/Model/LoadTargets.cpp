//===- LoadTargets.cpp - Targets, processors and their variants -----------===//

#include "Model/Conditions.h"
#include <map>
#include <set>

using namespace llvm;

namespace atomic_tblgen::generator {
namespace {

struct Feature {
  const Record *Def;
  unsigned Version;
  uint32_t ModeBit;
};

struct Habit {
  const Record *Def;
  SmallVector<unsigned, 4> Releases;
  SmallVector<const Record *, 8> On;
  SmallVector<const Record *, 8> Except;
  SmallVector<StringRef, 4> Processors;
};

class ProcessorLoader {
public:
  explicit ProcessorLoader(Loader &L);
  void load(const Record *Def);

private:
  void checkVersion(const Record *Def, unsigned Version, const Target &Arch);
  uint32_t getModeBit(const Record *Def, Target &Arch);
  SmallVector<const Record *, 32> findInForce(ArrayRef<Feature> Features,
                                              const Setting &When) const;
  std::optional<unsigned> getVariant(const Record *Generation,
                                     ArrayRef<Feature> Features,
                                     const Setting &When,
                                     bool IsDefaultVersion);

  Loader &L;
  Model &M;
  NameClaims Names;
  std::vector<Habit> Habits;
  /// By a release, a generation, and the features in force, sorted.
  std::map<
      std::tuple<unsigned, const Record *, SmallVector<const Record *, 32>>,
      unsigned>
      Known;
  std::set<std::string> Identifiers;
};

} // namespace

std::optional<unsigned> Loader::findTarget(const Record *Def) const {
  for (auto [Index, Info] : enumerate(M.TargetInfos))
    if (Info.Def == Def)
      return Index;
  return std::nullopt;
}

VariantSet Loader::readFeatures(const Record *Def, StringRef Field,
                                unsigned Target, bool Lacking) const {
  const VariantSet &All = M.TargetInfos[Target].Variants;
  VariantSet Result = All;
  for (const Record *Each : read(Def).defs(Field)) {
    VariantSet Have = M.VariantsWithFeature.lookup(Each) & All;
    // A habit may be missing from every release that is loaded.
    if (Have.any() || IsChecked || Each->isSubClassOf("Habit") ||
        is_contained(M.TargetInfos[Target].OtherReleasesFeatures, Each))
      Result &= Lacking ? ~Have : Have;
    else
      Diags.error(Def,
                  formatv("unknown feature '{0}': no {1} processor has it",
                          Each->getName(), M.Targets[Target].Name),
                  Each, "the feature is defined here");
  }
  return Result;
}

VariantSet Loader::readReleases(const Record *Def) const {
  SmallVector<unsigned, 4> Listed = read(Def).numbers("LLVM");
  if (Listed.empty() && !Def->isSubClassOf("ReleaseRule"))
    return ~VariantSet();
  VariantSet Result;
  for (unsigned Release : Listed)
    Result |= M.VariantsOfRelease.lookup(Release);
  return Result;
}

VariantSet Loader::getVariants(ReleaseRange Releases) const {
  VariantSet Result;
  for (const auto &[Release, Variants] : M.VariantsOfRelease)
    if (Releases.contains(Release))
      Result |= Variants;
  return Result;
}

bool Loader::mayApplyElsewhere(const Record *Def) const {
  if (IsChecked || readReleases(Def).none())
    return true;
  auto NamesHabit = [&](StringRef Field) {
    return any_of(read(Def).defs(Field), [](const Record *Each) {
      return Each->isSubClassOf("Habit");
    });
  };
  return M.Releases.size() == 1 &&
         (NamesHabit("Requires") || NamesHabit("Excludes"));
}

ProcessorLoader::ProcessorLoader(Loader &L)
    : L(L), M(L.M), Names("processor", L.Diags) {
  for (const Record *Def : L.Defs.get("Habit")) {
    Fields F = L.read(Def);
    Habits.push_back({Def, F.numbers("LLVM"), F.defs("On"), F.defs("Except"),
                      F.strings("Processors", Text::Name)});
  }
}

void ProcessorLoader::checkVersion(const Record *Def, unsigned Version,
                                   const Target &Arch) {
  if (Version && !L.IsChecked && !is_contained(Arch.Versions, Version))
    L.Diags.error(Def, formatv("{0} has no version {1}", Arch.Name, Version));
}

uint32_t ProcessorLoader::getModeBit(const Record *Def, Target &Arch) {
  constexpr unsigned MaxModes = 8;
  StringRef Mode = L.read(Def).string("Mode", Text::NameOrEmpty);
  if (Mode.empty())
    return 0;
  Mode = M.saveText(Mode.lower());
  size_t Index = find(Arch.Modes, Mode) - Arch.Modes.begin();
  if (Index == MaxModes) {
    L.Diags.error(Def,
                  formatv("a target may have {0} modes at most", MaxModes));
    return 0;
  }
  if (Index == Arch.Modes.size()) {
    std::vector<StringRef> Modes = Arch.Modes;
    Modes.push_back(Mode);
    Arch.Modes = M.save(Modes);
  }
  return 1U << Index;
}

SmallVector<const Record *, 32>
ProcessorLoader::findInForce(ArrayRef<Feature> Features,
                             const Setting &When) const {
  SmallVector<const Record *, 32> InForce;
  for (const Feature &Each : Features)
    if (Each.Version <= When.Version && !(Each.ModeBit & ~When.Modes))
      InForce.push_back(Each.Def);
  auto Has = [&](const Record *Def) { return is_contained(InForce, Def); };
  for (const Habit &Each : Habits)
    if (is_contained(Each.Releases, When.Release) && all_of(Each.On, Has) &&
        none_of(Each.Except, Has) &&
        (Each.Processors.empty() ||
         is_contained(Each.Processors, M.Processors.back().Name)))
      InForce.push_back(Each.Def);
  return InForce;
}

/// The variant of the processor being loaded; it stands for a new one.
std::optional<unsigned> ProcessorLoader::getVariant(const Record *Generation,
                                                    ArrayRef<Feature> Features,
                                                    const Setting &When,
                                                    bool IsDefaultVersion) {
  SmallVector<const Record *, 32> InForce = findInForce(Features, When);
  sort(InForce);
  InForce.erase(unique(InForce), InForce.end());
  std::tuple Key(When.Release, Generation, InForce);
  if (auto Found = Known.find(Key); Found != Known.end())
    return Found->second;

  unsigned Index = M.Variants.size();
  if (Index == MaxVariants) {
    L.Diags.error(nullptr,
                  formatv("the processors have more than {0} different "
                          "sets of features",
                          MaxVariants));
    return std::nullopt;
  }
  Known.emplace(std::move(Key), Index);
  M.VariantsOfRelease[When.Release].set(Index);
  for (const Record *Each : InForce)
    M.VariantsWithFeature[Each].set(Index);

  const Processor &CPU = M.Processors.back();
  const Target &Arch = M.Targets[CPU.Target];
  SmallVector<std::string, 2> Words;
  if (!IsDefaultVersion)
    Words.push_back(formatv("+{0}{1}", Arch.VersionPrefix, When.Version));
  for (auto [Bit, Mode] : enumerate(Arch.Modes))
    if (When.Modes >> Bit & 1)
      Words.push_back("+" + Mode.str());
  std::string Identifier = toIdentifier(CPU.Name.str() + join(Words, ""));
  if (M.Releases.size() > 1)
    Identifier += "_llvm" + utostr(When.Release);
  while (!Identifiers.insert(Identifier).second)
    Identifier += '_';

  M.Variants.push_back({unsigned(M.Processors.size() - 1),
                        M.saveText(join(Words, ",")), When.Release});
  M.VariantInfos.push_back({M.saveText(Identifier)});
  TargetInfo &Info = M.TargetInfos[CPU.Target];
  Info.Variants.set(Index);
  if (unsigned Newest = L.read(Info.Def).number("AssemblesUpTo");
      !Newest || When.Version <= Newest)
    Info.Assembled.set(Index);
  return Index;
}

void ProcessorLoader::load(const Record *Def) {
  Fields F = L.read(Def);
  const Record *Generation = F.def("Generation");
  Fields G = L.read(Generation);
  std::optional<unsigned> TargetIndex = L.findTarget(G.def("Target"));
  if (!TargetIndex)
    return;
  Target &Arch = M.Targets[*TargetIndex];

  Processor CPU{F.string("Name", Text::Name),
                *TargetIndex,
                M.save(F.strings("Aliases", Text::Name)),
                {},
                F.number("LastVersion")};
  Names.claim(CPU.Name, Def);
  for (StringRef Alias : CPU.Aliases)
    Names.claim(Alias, Def);
  SmallVector<unsigned, 4> Releases;
  copy_if(M.Releases, std::back_inserter(Releases), [&](unsigned Each) {
    return L.Has.Processors.lookup(CPU.Name).contains(Each);
  });
  if (Releases.empty()) {
    for (const Fields &Owner : {G, F})
      append_range(M.TargetInfos[*TargetIndex].OtherReleasesFeatures,
                   Owner.defs("Features"));
    return;
  }
  M.Processors.push_back(CPU);
  M.ProcessorInfos.push_back(
      {Def, G.string("Name", Text::Name), F.string("AssembleAs", Text::Name)});

  unsigned First = F.number("Version");
  checkVersion(Def, First, Arch);
  std::set<unsigned> Versions = {First};
  uint32_t Modes = 0;
  SmallVector<Feature, 32> Features;
  for (const Fields &Owner : {G, F})
    for (const Record *Each : Owner.defs("Features")) {
      unsigned Version = L.read(Each).number("Version");
      checkVersion(Each, Version, Arch);
      Features.push_back({Each, Version, getModeBit(Each, Arch)});
      Modes |= Features.back().ModeBit;
      if (Version > First && (!CPU.LastVersion || Version <= CPU.LastVersion))
        Versions.insert(Version);
    }

  SmallVector<Setting, 4> Settings;
  for (unsigned Release : Releases)
    for (unsigned Version : Versions)
      for (uint32_t On = 0; On <= Modes; ++On) {
        Setting When{Release, Version, On, 0};
        if (On & ~Modes ||
            (Version != First &&
             !L.Has.Versions.lookup({M.TargetInfos[*TargetIndex].Def, Version})
                  .contains(Release)))
          continue;
        When.Variant = getVariant(Generation, Features, When, Version == First)
                           .value_or(0);
        Settings.push_back(When);
      }
  M.Processors.back().Settings = M.save(Settings);
}

static void loadTarget(Loader &L, const Record *Def) {
  Fields F = L.read(Def);
  Target Arch{};
  Arch.Name = F.string("Name", Text::Name);
  Arch.Triple = F.string("Triple", Text::Name);
  Arch.Operations = L.M.OverloadRoot.Operations;
  Arch.IntrinsicPrefix = F.string("IntrinsicPrefix", Text::NameOrEmpty);
  Arch.VersionPrefix = F.string("VersionPrefix", Text::NameOrEmpty);
  SmallVector<unsigned, 32> Versions;
  SmallVector<ReleaseRange, 32> Ranges;
  for (unsigned Version : F.numbers("Versions"))
    if (ReleaseRange Range = L.Has.Versions.lookup({Def, Version});
        any_of(L.M.Releases,
               [&](unsigned Each) { return Range.contains(Each); })) {
      Versions.push_back(Version);
      Ranges.push_back(Range);
    }
  Arch.Versions = L.M.save(Versions);
  Arch.LLVM.Versions = L.M.save(Ranges);
  if (!Arch.Versions.empty() && Arch.VersionPrefix.empty())
    L.Diags.error(Def, "a target with Versions needs a VersionPrefix");

  Arch.DeadAttributes = L.M.save(F.strings("DeadAttributes", Text::Name));

  SmallVector<AsmRegister, 4> Registers;
  for (const Record *Each : F.defs("AsmRegisters"))
    Registers.push_back({L.read(Each).number("Bits"),
                         L.read(Each).string("Constraint", Text::Name)});
  Arch.AsmRegisters = L.M.save(Registers);

  L.M.Targets.push_back(Arch);
  L.M.TargetInfos.push_back({Def, F.string("Assembler", Text::Prose), {}});
}

static void loadAddressSpaces(Loader &L, unsigned Target) {
  const Record *Owner = L.M.TargetInfos[Target].Def;
  SmallVector<AddressSpace, 16> Spaces;
  for (const Record *Def : L.read(Owner).defs("AddressSpaces")) {
    Fields F = L.read(Def);
    SmallVector<const Record *, 8> Storages = F.defs("Storage");
    if (Storages.size() > 1)
      L.Diags.error(Def, "an address space has one storage at most");
    Spaces.push_back(
        {F.number("Number"), F.number("Bits"), L.M.save(F.numbers("OtherBits")),
         F.number("OffsetBits"),
         F.toWord<StorageKind>(Storages.empty() ? nullptr : Storages[0]),
         F.words<StorageKind>("InAssembly"), readCondition(L, Def, Target)});
    if (Spaces.back().OffsetBits >= Spaces.back().Bits)
      L.Diags.error(Def, "a pointer must be wider than its OffsetBits");
  }
  if (Spaces.empty()) {
    L.Diags.error(Owner, "a target needs an address space");
    Spaces.emplace_back();
  }
  L.M.Targets[Target].AddressSpaces = L.M.save(Spaces);
}

static void loadSyncScopes(Loader &L, unsigned Target) {
  SmallVector<SyncScope, 8> Scopes;
  for (const Record *Def :
       L.read(L.M.TargetInfos[Target].Def).defs("SyncScopes")) {
    Fields F = L.read(Def);
    VariantSet Usable = L.readFeatures(Def, "Requires", Target);
    Scopes.push_back({F.word<ScopeKind>("Scope"),
                      L.M.save(F.strings("Names", Text::NameOrEmpty)),
                      L.M.save(F.strings("Aliases", Text::Name)),
                      F.string("OneAddressSpace", Text::NameOrEmpty),
                      F.bit("Avoid") ? VariantSet() : Usable});
    if (Scopes.back().Names.empty())
      L.Diags.error(Def, "a scope needs a name");
  }
  L.M.Targets[Target].SyncScopes = L.M.save(Scopes);
}

void loadTargets(Loader &L, StringRef OnlyTarget) {
  NameClaims Names("target", L.Diags);
  SmallVector<StringRef, 4> Known;
  for (const Record *Def : L.Defs.get("Target")) {
    Known.push_back(L.read(Def).string("Name", Text::Name));
    Names.claim(Known.back(), Def);
    if (OnlyTarget.empty() || OnlyTarget.equals_insensitive(Known.back()))
      loadTarget(L, Def);
  }
  if (L.M.Targets.empty() && !OnlyTarget.empty())
    L.Diags.error(nullptr,
                  toString(unknownWord("--target", OnlyTarget, Known)));

  ProcessorLoader Processors(L);
  for (const Record *Def : L.Defs.get("Processor"))
    Processors.load(Def);
  for (unsigned Target = 0; Target < L.M.Targets.size(); ++Target) {
    loadAddressSpaces(L, Target);
    loadSyncScopes(L, Target);
  }
}

} // namespace atomic_tblgen::generator
