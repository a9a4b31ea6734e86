//===- Subtarget.cpp - From -mcpu and -mattr to a variant -----------------===//

#include "Core/Catalog/Subtarget.h"
#include "Core/Words/Messages.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace atomic_tblgen;
using namespace atomic_tblgen::detail;

StringRef Subtarget::getCPU() const { return getProcessor(*this).Name; }

StringRef Subtarget::getTriple() const {
  for (const Fact &Rule : listFacts("WrittenTriple", *this))
    return Rule.get("Text");
  return getTarget(*this).Triple;
}

unsigned Subtarget::getLLVM() const {
  return getTables(Records).Variants[Variant].Release;
}

std::string atomic_tblgen::detail::describe(Catalog Records,
                                            ReleaseRange Releases) {
  ArrayRef<unsigned> Known = getTables(Records).Releases;
  unsigned First = std::max(Releases.First, Known.front());
  unsigned Last = std::min(Releases.Last, Known.back());
  if (First >= Last)
    return formatv("LLVM {0}", First);
  return formatv("LLVM {0} {1} {2}", First, First + 1 == Last ? "and" : "to",
                 Last);
}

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

namespace {

/// The ISA versions that one release of LLVM has for a processor.
struct VersionReader {
  Catalog Records;
  const Target &Arch;
  const Processor &CPU;
  unsigned Release;

  /// The releases that have the version, if any has.
  const ReleaseRange *find(StringRef Feature, unsigned &Version) const;
  Expected<unsigned> parse(StringRef Feature) const;
  Expected<unsigned> take(std::vector<std::string> &Features) const;
  Error inherit(StringRef Inherited, std::vector<std::string> &Given) const;
};

} // namespace

const ReleaseRange *VersionReader::find(StringRef Feature,
                                        unsigned &Version) const {
  if (!Feature.drop_front(1 + Arch.VersionPrefix.size())
           .getAsInteger(10, Version))
    for (auto [Known, Releases] : zip_equal(Arch.Versions, Arch.LLVM.Versions))
      if (Known == Version)
        return &Releases;
  return nullptr;
}

Expected<unsigned> VersionReader::parse(StringRef Feature) const {
  unsigned Version = 0;
  const ReleaseRange *Releases = find(Feature, Version);
  if (!Releases) {
    std::vector<std::string> Known;
    for (unsigned Number : Arch.Versions)
      Known.push_back(formatv("+{0}{1}", Arch.VersionPrefix, Number));
    return unknownWord("feature", Feature, to_vector_of<StringRef>(Known));
  }
  if (!Releases->contains(Release))
    return makeError("LLVM {0} has no {1}; it is in {2}", Release, Feature,
                     describe(Records, *Releases));
  if (CPU.LastVersion && Version > CPU.LastVersion)
    return makeError("{0} needs +{1}{2} or earlier, not {3}", CPU.Name,
                     Arch.VersionPrefix, CPU.LastVersion, Feature);
  return Version;
}

/// Leaves in \p Features only the version that counts, and returns it, or zero.
/// As in llc, that is the highest one that is not switched off again, and one
/// that is too low for the processor gives way to the processor's lowest.
Expected<unsigned>
VersionReader::take(std::vector<std::string> &Features) const {
  unsigned Version = 0;
  StringRef Chosen;
  for (auto [Index, Feature] : enumerate(Features)) {
    if (Feature.front() != '+' || !isVersion(Arch, Feature) ||
        is_contained(drop_begin(Features, Index), "-" + Feature.substr(1)))
      continue;
    Expected<unsigned> Asked = parse(Feature);
    if (!Asked)
      return Asked.takeError();
    if (*Asked > Version && *Asked >= CPU.Settings.front().Version) {
      Version = *Asked;
      Chosen = Feature;
    }
  }
  erase_if(Features, [&, Kept = Chosen.str()](StringRef Feature) {
    return isVersion(Arch, Feature) && Feature != Kept;
  });
  return Version;
}

/// Puts the inherited features before \p Given, less any version that \p Given
/// replaces or that llc would ignore.
Error VersionReader::inherit(StringRef Inherited,
                             std::vector<std::string> &Given) const {
  Expected<std::vector<std::string>> Earlier = splitFeatures("", Inherited);
  if (!Earlier)
    return Earlier.takeError();
  bool Replaced = any_of(Given, [&](StringRef Each) {
    return Each.front() == '+' && isVersion(Arch, Each);
  });
  erase_if(*Earlier, [&](StringRef Each) {
    if (!isVersion(Arch, Each))
      return false;
    unsigned Version = 0;
    const ReleaseRange *Releases = find(Each, Version);
    return Replaced || (Releases && !Releases->contains(Release));
  });
  Given.insert(Given.begin(), Earlier->begin(), Earlier->end());
  return Error::success();
}

Error atomic_tblgen::detail::checkRelease(Catalog Records, unsigned Release) {
  ArrayRef<unsigned> Known = getTables(Records).Releases;
  if (is_contained(Known, Release))
    return Error::success();
  return makeError(
      "no record describes LLVM {0}; they cover {1}{2}", Release,
      describe(Records, ReleaseRange()),
      Release > Known.back()
          ? formatv(". To use the newest all the same, set 'llvm' to {0}",
                    Known.back())
                .str()
          : "");
}

Expected<Subtarget>
atomic_tblgen::detail::getSubtarget(Catalog Records,
                                    const SubtargetKeys &Keys) {
  const OverloadTables &Tables = getTables(Records);
  unsigned Release = Keys.Release.value_or(Records.getDefaultLLVM());
  if (Error Err = checkRelease(Records, Release))
    return std::move(Err);
  auto [Name, OfTargetID] = Keys.CPU.trim().split(':');
  if (Name.empty())
    return makeError("no processor is given; set 'cpu'");
  Expected<unsigned> Index = findProcessor(Tables.Processors, Name);
  if (!Index)
    return Index.takeError();
  const Processor &CPU = Tables.Processors[*Index];
  const Target &Arch = Tables.Targets[CPU.Target];
  ReleaseRange Known{CPU.Settings.front().Release, CPU.Settings.back().Release};
  if (!Known.contains(Release))
    return makeError("LLVM {0} has no processor {1}; it is in {2}", Release,
                     CPU.Name, describe(Records, Known));
  VersionReader Versions{Records, Arch, CPU, Release};

  Expected<std::vector<std::string>> List =
      splitFeatures(OfTargetID, Keys.Features);
  if (!List)
    return List.takeError();
  if (Error Err = Versions.inherit(Keys.InheritedFeatures, *List))
    return std::move(Err);
  Expected<unsigned> Asked = Versions.take(*List);
  if (!Asked)
    return Asked.takeError();
  unsigned Version = std::max(*Asked, CPU.Settings.front().Version);

  // The last word on a mode counts.
  uint32_t Modes = 0;
  for (StringRef Feature : *List)
    for (auto [Bit, Mode] : enumerate(Arch.Modes))
      if (Feature.drop_front() == Mode)
        Modes = (Modes & ~(1U << Bit)) | uint32_t(Feature.front() == '+')
                                             << Bit;

  auto Fits = find_if(reverse(CPU.Settings), [&](const Setting &Candidate) {
    return Candidate.Release == Release && Candidate.Version <= Version &&
           !(Candidate.Modes & ~Modes);
  });
  return makeSubtarget(Records, *Index, Fits->Variant, join(*List, ","));
}

Expected<Subtarget> Catalog::getSubtarget(StringRef CPU,
                                          StringRef Features) const {
  return getSubtarget(CPU, Features, getDefaultLLVM());
}

Expected<Subtarget> Catalog::getSubtarget(StringRef CPU, StringRef Features,
                                          unsigned LLVM) const {
  return atomic_tblgen::detail::getSubtarget(*this, {CPU, Features, "", LLVM});
}

Subtarget atomic_tblgen::detail::makeSubtarget(Catalog Records,
                                               unsigned Processor,
                                               unsigned Variant,
                                               std::string Features) {
  return {Records, Processor, Variant, std::move(Features)};
}

Subtarget atomic_tblgen::detail::getRepresentative(Catalog C, unsigned Index) {
  const Variant &Row = getTables(C).Variants[Index];
  return makeSubtarget(C, Row.Processor, Index, Row.Features.str());
}

std::vector<Subtarget>
atomic_tblgen::detail::getRepresentatives(Catalog C, unsigned Target,
                                          unsigned Release) {
  const OverloadTables &Tables = getTables(C);
  std::vector<Subtarget> All;
  for (auto [Index, Row] : enumerate(Tables.Variants))
    if (Tables.Processors[Row.Processor].Target == Target &&
        Row.Release == Release)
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
    if (Next.Release == Now->Release && Next.Modes == Now->Modes &&
        Next.Version > Now->Version)
      Later.push_back(makeSubtarget(
          ST.getCatalog(), getProcessorIndex(ST), Next.Variant,
          formatv("{0}+{1}{2}", Others, Arch.VersionPrefix, Next.Version)));
  return Later;
}

std::vector<Subtarget>
atomic_tblgen::detail::getLaterReleases(const Subtarget &ST) {
  std::vector<Subtarget> Later;
  for (unsigned Release : getTables(ST.getCatalog()).Releases)
    if (Release > ST.getLLVM())
      if (std::optional<Subtarget> There =
              expectedToOptional(ST.getCatalog().getSubtarget(
                  ST.getCPU(), ST.getFeatures(), Release)))
        Later.push_back(std::move(*There));
  return Later;
}

std::string atomic_tblgen::detail::getRelevantFeatures(const Subtarget &ST) {
  const Target &Arch = getTarget(ST);
  SmallVector<StringRef> Relevant;
  for (StringRef Feature : split(ST.getFeatures(), ','))
    if (!Feature.empty() && (isVersion(Arch, Feature) ||
                             is_contained(Arch.Modes, Feature.drop_front()))) {
      erase(Relevant, Feature);
      Relevant.push_back(Feature);
    }
  return join(Relevant, ",");
}

std::string atomic_tblgen::detail::describe(const Subtarget &ST) {
  const Setting *Default =
      find_if(getProcessor(ST).Settings, [&](const Setting &Each) {
        return Each.Release == ST.getLLVM();
      });
  if (Default->Variant == getVariant(ST))
    return ST.getCPU().str();
  return (ST.getCPU() + " with " + getRelevantFeatures(ST)).str();
}
