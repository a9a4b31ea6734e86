//===- Skeletons.cpp - Tests in the shape of LLVM's own -------------------===//

#include "Tests/Skeletons.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <set>

using namespace llvm;

namespace atomic_tblgen::generator {
namespace {

/// The functions that the same RUN lines compile.
struct Group {
  VariantSet Variants;
  VariantSet UnderGlobalISel;
  std::ptrdiff_t Position;
  std::vector<const AcceptanceFile::Function *> Functions;

  auto getRank() const {
    return std::tuple(Variants.count(), UnderGlobalISel.count(),
                      Functions.size(), -Position);
  }
};

} // namespace

/// The widest first.
static std::vector<Group> formGroups(const AcceptanceFile &Calls) {
  VariantSet Chosen = Calls.chooseVariants();
  std::vector<Group> Groups;
  for (const AcceptanceFile::Function &Each : Calls.getFunctions()) {
    Group Own{Each.Variants & Chosen,
              Each.UnderGlobalISel & Chosen,
              Groups.end() - Groups.begin(),
              {}};
    auto Found = find_if(Groups, [&](const Group &Other) {
      return Other.Variants == Own.Variants &&
             Other.UnderGlobalISel == Own.UnderGlobalISel;
    });
    (Found == Groups.end() ? Groups.emplace_back(Own) : *Found)
        .Functions.push_back(&Each);
  }
  sort(Groups, [](const Group &L, const Group &R) {
    return L.getRank() > R.getRank();
  });
  return Groups;
}

static SmallVector<StringRef, 8> listWords(const Intrinsic &Info) {
  // Its name begins with "llvm" and the target's prefix.
  return to_vector<8>(drop_begin(split(Info.Name, '.'), 2));
}

/// The words that the names of all its intrinsics have.
static std::string nameFamily(const Model &M, const FamilyInfo &Family) {
  const UpstreamTestStyle &Style =
      M.TargetInfos[Family.Target].Upstream.TestStyle;
  SmallVector<StringRef, 8> Shared =
      listWords(M.Intrinsics[Family.Intrinsics.front()]);
  for (IntrinsicID ID : Family.Intrinsics)
    erase_if(Shared, [Words = listWords(M.Intrinsics[ID])](StringRef Word) {
      return !is_contained(Words, Word);
    });
  return Style.Start.str() +
         (Shared.empty() ? Family.Name.str() : join(Shared, Style.Separator));
}

static StringRef getGeneration(const Model &M, unsigned Variant) {
  return M.ProcessorInfos[M.Variants[Variant].Processor].Generation;
}

static std::string toPrefix(StringRef Name) {
  return StringRef(toIdentifier(Name)).upper();
}

/// From the one that all RUN lines have, to one that is this line's own. The
/// script uses the first under which a function's code is the same.
static std::string listPrefixes(const Model &M, StringRef Common,
                                const Group &Own, unsigned Variant,
                                bool GlobalISel) {
  SmallVector<std::string, 4> Prefixes = {Common.str()};
  StringRef Generation = getGeneration(M, Variant);
  if (Own.Variants.count() > 1)
    Prefixes.push_back(toPrefix(Generation));
  if (count_if(getMembers(M, Own.Variants), [&](unsigned Other) {
        return getGeneration(M, Other) == Generation;
      }) > 1) {
    std::string Name = toPrefix(M.VariantInfos[Variant].Identifier);
    Prefixes.push_back(Name == Prefixes.back() ? Name + "-BASE" : Name);
  }
  if (Own.UnderGlobalISel[Variant])
    Prefixes.push_back(Prefixes.back() + (GlobalISel ? "-GISEL" : "-SDAG"));
  return join(Prefixes, ",");
}

static std::string printGroup(const Model &M, StringRef Common,
                              const Group &Own) {
  std::string Text;
  for (unsigned Variant : getMembers(M, Own.Variants))
    for (bool GlobalISel : {false, true})
      if (!GlobalISel || Own.UnderGlobalISel[Variant])
        Text += formatv(
            "; RUN: {0}{1} < %s | FileCheck -check-prefixes={2} %s\n",
            getCompileCommand(M, Variant), GlobalISel ? " -global-isel" : "",
            listPrefixes(M, Common, Own, Variant, GlobalISel));
  std::set<StringRef> Declarations;
  for (const AcceptanceFile::Function *Each : Own.Functions) {
    Text += "\n" + define(Each->Name, Each->Text);
    Declarations.insert(Each->Text.Declarations.begin(),
                        Each->Text.Declarations.end());
  }
  return Text + "\n" + join(Declarations, "\n") + "\n";
}

std::vector<Skeleton> printSkeletons(const Model &M, const FamilyInfo &Family,
                                     const AcceptanceFile &Calls) {
  const UpstreamTestStyle &Style =
      M.TargetInfos[Family.Target].Upstream.TestStyle;
  std::vector<Group> Groups = formGroups(Calls);
  std::vector<Skeleton> Files;
  for (const Group &Own : Groups) {
    SmallVector<std::string, 4> Words = {nameFamily(M, Family)};
    // The others are named for their first processor, and for lacking
    // GlobalISel.
    if (Own.Variants != Groups.front().Variants)
      Words.push_back(
          M.VariantInfos[getMembers(M, Own.Variants).front()].Identifier.str());
    if (Own.UnderGlobalISel.none() && Groups.front().UnderGlobalISel.any())
      Words.push_back("sdag");
    std::string Name = join(Words, Style.Separator);
    for (unsigned Number = 2;
         any_of(Files, [&](const Skeleton &Each) { return Each.Name == Name; });
         ++Number)
      Name =
          join(Words, Style.Separator) + Style.Separator.str() + utostr(Number);
    Files.push_back({Name, printGroup(M, Style.Prefix, Own)});
  }
  return Files;
}

} // namespace atomic_tblgen::generator
