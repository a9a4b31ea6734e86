//===- Availability.cpp - Which releases of LLVM have what ----------------===//

#include "Model/Availability.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;
using namespace atomic_tblgen::detail;

namespace atomic_tblgen::generator {

ReleaseRange readReleaseRange(const Record *Def, Diagnostics &Diags) {
  SmallVector<unsigned, 4> Listed = Fields(Def, Diags).numbers("LLVM");
  sort(Listed);
  if (Listed.empty() || Listed.back() - Listed.front() + 1 != Listed.size()) {
    Diags.error(Def,
                "this record needs one or more releases of LLVM, in a row");
    return {};
  }
  bool IsLeft =
      any_of(Def->getRecords().getAllDerivedDefinitionsIfDefined("LLVMRelease"),
             [&](const Record *Each) {
               return Fields(Each, Diags).number("Major") > Listed.back();
             });
  return {Listed.front(), IsLeft ? Listed.back() : ReleaseRange().Last};
}

Availability readAvailability(const DefIndex &Defs, Diagnostics &Diags) {
  StringSet<> Names;
  for (const Record *Def : Defs.get("Processor"))
    Names.insert(Fields(Def, Diags).string("Name", Text::Name));

  Availability Has;
  auto Add = [&](const Record *Def, auto &Map, const auto &Key,
                 const auto &Value) {
    if (!Map.try_emplace(Key, Value).second)
      Diags.error(Def, "an earlier record already gives the releases of "
                       "something that this one names");
  };
  auto ReadProcessors = [&](const Record *Def) {
    auto Listed = Fields(Def, Diags).strings("Processors", Text::Name);
    for (StringRef Name : Listed)
      if (!Names.contains(Name))
        Diags.error(Def, "no Processor is named " + quote(Name));
    return Listed;
  };
  for_each(Defs.get("Habit"), ReadProcessors);
  for (const Record *Def : Defs.get("OnlyIn")) {
    Fields F(Def, Diags);
    ReleaseRange Releases = readReleaseRange(Def, Diags);
    for (StringRef Name : ReadProcessors(Def))
      Add(Def, Has.Processors, Name, Releases);
    for (unsigned Version : F.numbers("Versions"))
      Add(Def, Has.Versions, std::pair(F.def("Target"), Version), Releases);
    for (StringRef Field : {"Families", "Forms"})
      for (const Record *Each : F.defs(Field))
        Add(Def, Has.Intrinsics, Each, Releases);
  }
  for (const Record *Def : Defs.get("OverloadedFrom")) {
    Fields F(Def, Diags);
    Add(Def, Has.OverloadedFrom, F.def("Operand"), F.number("First"));
  }
  for (const Record *Def : Defs.get("EarlierKind")) {
    Fields F(Def, Diags);
    Add(Def, Has.EarlierKinds, F.def("Family"),
        std::pair(readReleaseRange(Def, Diags), F.word<TypeKind>("Returns")));
  }
  for (const Record *Def : Defs.get("EarlierProperties")) {
    Fields F(Def, Diags);
    Add(Def, Has.EarlierProperties, F.def("Operand"),
        std::pair(readReleaseRange(Def, Diags),
                  F.strings("Properties", Text::Property)));
  }
  for (const Record *Def : Defs.get("Unlowered")) {
    Fields F(Def, Diags);
    for (const Record *Form : F.defs("Forms"))
      Add(Def, Has.Unlowered, std::pair(F.def("Family"), Form),
          readReleaseRange(Def, Diags));
  }
  return Has;
}

} // namespace atomic_tblgen::generator
