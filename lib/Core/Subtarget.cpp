//===- Subtarget.cpp - From -mcpu and -mattr to a variant -----------------===//

#include "Core/Internals.h"
#include "Core/Vocabulary.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace atomic_tblgen;
using namespace atomic_tblgen::detail;

StringRef Subtarget::getCPU() const { return getProcessor(*this).Name; }

StringRef Subtarget::getTriple() const { return getTarget(*this).Triple; }

static Expected<unsigned> findProcessor(ArrayRef<Processor> All,
                                        StringRef Name) {
  auto IsNamed = [&](StringRef Known) {
    return Known.equals_insensitive(Name);
  };
  for (auto [Index, CPU] : enumerate(All))
    if (IsNamed(CPU.Name) || any_of(CPU.Aliases, IsNamed))
      return Index;

  std::vector<StringRef> Known;
  for (const Processor &CPU : All) {
    Known.push_back(CPU.Name);
    append_range(Known, CPU.Aliases);
  }
  return unknownWord("processor", Name, Known);
}

static bool isFeatureName(StringRef Name) {
  return !Name.empty() && all_of(Name, [](char C) {
    return isAlnum(C) || C == '-' || C == '_' || C == '.';
  });
}

/// The features of a target ID (`xnack+:sramecc-`) and of -mattr, all in the
/// form of -mattr.
static Expected<std::vector<std::string>> splitFeatures(StringRef OfTargetID,
                                                        StringRef OfMAttr) {
  std::vector<std::string> Features;
  auto IsSign = [](char C) { return C == '+' || C == '-'; };
  for (StringRef Item : split(OfTargetID, ':')) {
    if (Item.empty())
      continue;
    if (!IsSign(Item.back()) || !isFeatureName(Item.drop_back()))
      return makeError("{0} in a target ID must be a name and then + or -",
                       quote(Item));
    Features.push_back(Item.back() + Item.drop_back().lower());
  }
  for (StringRef Item : split(OfMAttr, ',')) {
    Item = Item.trim();
    if (Item.empty())
      continue;
    if (!IsSign(Item.front()) || !isFeatureName(Item.drop_front()))
      return makeError("feature {0} must be + or - and then a name",
                       quote(Item));
    Features.push_back(Item.lower());
  }
  return Features;
}

static bool isVersion(const Target &Arch, StringRef Feature) {
  return !Arch.VersionPrefix.empty() &&
         Feature.drop_front().starts_with(Arch.VersionPrefix);
}

static Expected<unsigned> parseVersion(const Target &Arch, const Processor &CPU,
                                       StringRef Feature) {
  unsigned Version = 0;
  if (Feature.drop_front(1 + Arch.VersionPrefix.size())
          .getAsInteger(10, Version) ||
      !is_contained(Arch.Versions, Version)) {
    std::vector<std::string> Known;
    for (unsigned Number : Arch.Versions)
      Known.push_back(formatv("+{0}{1}", Arch.VersionPrefix, Number));
    return unknownWord("feature", Feature, to_vector_of<StringRef>(Known));
  }
  if (CPU.LastVersion && Version > CPU.LastVersion)
    return makeError("{0} needs +{1}{2} or earlier, not {3}", CPU.Name,
                     Arch.VersionPrefix, CPU.LastVersion, Feature);
  return Version;
}

Expected<Subtarget> Catalog::getSubtarget(StringRef CPU,
                                          StringRef Features) const {
  auto [Name, OfTargetID] = CPU.trim().split(':');
  if (Name.empty())
    return makeError("no processor is given; set 'cpu'");
  Expected<unsigned> Index = findProcessor(Overloads->Processors, Name);
  if (!Index)
    return Index.takeError();
  const Processor &Found = Overloads->Processors[*Index];
  const Target &Arch = Overloads->Targets[Found.Target];

  Expected<std::vector<std::string>> List = splitFeatures(OfTargetID, Features);
  if (!List)
    return List.takeError();

  // As in llc, the highest version wins, and the last word on a mode.
  unsigned Version = 0;
  uint32_t Modes = 0;
  for (StringRef Feature : *List) {
    bool On = Feature.front() == '+';
    if (On && isVersion(Arch, Feature)) {
      Expected<unsigned> Asked = parseVersion(Arch, Found, Feature);
      if (!Asked)
        return Asked.takeError();
      Version = std::max(Version, *Asked);
    }
    for (auto [Bit, Mode] : enumerate(Arch.Modes))
      if (Feature.drop_front() == Mode)
        Modes = (Modes & ~(1U << Bit)) | uint32_t(On) << Bit;
  }

  unsigned Lowest = Found.Settings.front().Version;
  if (Version && Version < Lowest)
    return makeError("{0} needs +{1}{2} or later, not +{1}{3}", Found.Name,
                     Arch.VersionPrefix, Lowest, Version);
  Version = std::max(Version, Lowest);

  auto Fits = find_if(reverse(Found.Settings), [&](const Setting &Candidate) {
    return Candidate.Version <= Version && !(Candidate.Modes & ~Modes);
  });
  return Subtarget(*this, *Index, Fits->Variant, join(*List, ","));
}

Subtarget atomic_tblgen::detail::getRepresentative(Catalog C, unsigned Index) {
  const Variant &Row = getTables(C).Variants[Index];
  return Internals::subtarget(C, Row.Processor, Index, Row.Features.str());
}

std::vector<Subtarget>
atomic_tblgen::detail::getRepresentatives(Catalog C, unsigned Target) {
  const OverloadTables &Tables = getTables(C);
  std::vector<Subtarget> All;
  for (auto [Index, Row] : enumerate(Tables.Variants))
    if (Tables.Processors[Row.Processor].Target == Target)
      All.push_back(getRepresentative(C, Index));
  return All;
}

std::vector<Subtarget>
atomic_tblgen::detail::getLaterVersions(const Subtarget &ST) {
  const Target &Arch = getTarget(ST);
  ArrayRef<Setting> Settings = getProcessor(ST).Settings;
  const Setting *Now = find_if(Settings, [&](const Setting &Candidate) {
    return Candidate.Variant == getVariant(ST);
  });

  std::string Others;
  for (StringRef Feature : split(ST.getFeatures(), ','))
    if (!Feature.empty() && !isVersion(Arch, Feature))
      Others += Feature.str() + ",";

  std::vector<Subtarget> Later;
  for (const Setting &Next : Settings)
    if (Next.Modes == Now->Modes && Next.Version > Now->Version)
      Later.push_back(Internals::subtarget(
          ST.getCatalog(), Internals::processor(ST), Next.Variant,
          formatv("{0}+{1}{2}", Others, Arch.VersionPrefix, Next.Version)));
  return Later;
}

std::string atomic_tblgen::detail::getRelevantFeatures(const Subtarget &ST) {
  const Target &Arch = getTarget(ST);
  SmallVector<StringRef> Relevant;
  for (StringRef Feature : split(ST.getFeatures(), ','))
    if (!Feature.empty() && (isVersion(Arch, Feature) ||
                             is_contained(Arch.Modes, Feature.drop_front())))
      Relevant.push_back(Feature);
  return join(Relevant, ",");
}

std::string atomic_tblgen::detail::describe(const Subtarget &ST) {
  if (getProcessor(ST).Settings.front().Variant == getVariant(ST))
    return ST.getCPU().str();
  return formatv("{0} with {1}", ST.getCPU(), getRelevantFeatures(ST));
}
