//===- Multiclasses.cpp - Read the multiclasses of LLVM's back ends -------===//

#include "ISel/Multiclasses.h"
#include "Model/Conditions.h"
#include "Model/Slots.h"
#include <set>

using namespace llvm;

namespace atomic_tblgen::generator {

static StringRef readTemplate(Loader &L, const Record *Def, StringRef Field,
                              ArrayRef<StringRef> Slots) {
  StringRef Template = L.read(Def).string(Field, Text::Prose);
  checkOwnSlots(L, Def, Template, Slots);
  return Template;
}

static UpstreamMulticlass readMulticlass(Loader &L, const Record *Def) {
  Fields F = L.read(Def);
  Fields File = L.read(F.def("File"));
  SmallVector<const Record *, 8> Forms = F.defs("Forms");
  SmallVector<StringRef, 8> Slots = {"instruction", "noret", "suffix",
                                     "type",        "TYPE",  "guard"};
  if (Forms.empty())
    Slots.append({"node", "mnemonic"});
  else
    Slots.append({"stem", "verb"});
  return {Def,
          readCondition(L, Def, /*Target=*/0),
          File.string("Path", Text::Prose),
          File.string("Revision", Text::Prose),
          File.strings("Prefers", Text::Prose),
          F.string("Start", Text::NameOrEmpty),
          F.strings("Endings", Text::NameOrEmpty),
          Forms,
          readTemplate(L, Def, "Line", Slots),
          readTemplate(L, Def, "UsedLine", Slots),
          readTemplate(L, Def, "UnusedLine", Slots),
          readTemplate(L, Def, "Guard", {"predicate"})};
}

UpstreamMulticlasses loadMulticlasses(Loader &L, const Backend &B) {
  auto IsOfTarget = [&](const Record *Def) {
    return L.findTarget(L.read(Def).def("Target")).has_value();
  };
  UpstreamMulticlasses Loaded{{}, B.Predicates};
  std::set<unsigned> OtherReleases;
  for (const Record *Def : L.Defs.get("UpstreamMulticlass")) {
    if (!IsOfTarget(Def))
      continue;
    if (L.readReleases(Def).any())
      Loaded.Rules.push_back(readMulticlass(L, Def));
    else
      for (unsigned Release : L.read(Def).numbers("LLVM"))
        OtherReleases.insert(Release);
  }
  if (Loaded.Rules.empty())
    L.Diags.error(
        nullptr,
        formatv("no UpstreamMulticlass describes LLVM {0}'s {1}{2}",
                L.M.Releases.front(), B.Name,
                OtherReleases.empty()
                    ? ""
                    : "; try --llvm=" + utostr(*OtherReleases.rbegin())));

  for (const Record *Def : L.Defs.get("UpstreamPredicates"))
    if (IsOfTarget(Def) && L.readReleases(Def).any())
      Loaded.Predicates.push_back(
          {L.read(Def).string("Text", Text::Prose),
           readCondition(L, Def, /*Target=*/0).Variants});
  return Loaded;
}

} // namespace atomic_tblgen::generator
