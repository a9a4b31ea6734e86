//===- LoadFrontends.cpp - Front-end profiles -----------------------------===//

#include "Model/Loader.h"

using namespace llvm;

namespace atomic_tblgen::generator {

static ArrayRef<Option> loadOptions(Loader &L, const Record *Language) {
  NameClaims Words("option", L.Diags);
  std::vector<Option> Options;
  for (const Record *Def : L.read(Language).defs("Options")) {
    Fields F = L.read(Def);
    for (StringRef Word : F.strings("Words", Text::Name))
      if (Words.claim(Word, Def))
        Options.push_back({Word, F.word<Promise>("Promise"), F.bit("Makes")});
  }
  return L.M.save(Options);
}

static ArrayRef<Call> loadCalls(Loader &L, ArrayRef<const Record *> Defs) {
  NameClaims Specifics("procedure", L.Diags);
  NameClaims Signatures("procedure", L.Diags);
  std::vector<Call> Calls;
  for (const Record *Def : Defs) {
    Fields F = L.read(Def);
    Call Each{F.string("Generic", Text::Name),
              F.string("Specific", Text::Name),
              F.word<Operation>("Op"),
              F.type("Type"),
              F.word<AtomicOrdering>("Ordering"),
              F.optionalWord<AtomicOrdering>("FailureOrdering"),
              F.word<ScopeKind>("Scope"),
              F.words<Promise>("Promises"),
              L.M.save(F.strings("Tags", Text::Name)),
              F.optionalWord<StorageKind>("Assumes")};
    if (Specifics.claim(Each.Specific, Def))
      Signatures.claim(
          formatv("{0}({1})", Each.Generic, Each.Type.getMangling()).str(),
          Def);
    if (Each.Assumes > StorageKind::Shared)
      L.Diags.error(Def, "a call can assume only global or shared storage");
    Calls.push_back(Each);
  }
  return L.M.save(Calls);
}

void loadFrontends(Loader &L) {
  DenseMap<const Record *, std::vector<const Record *>> Calls;
  for (const Record *Def : L.Defs.get("Call"))
    Calls[L.read(Def).def("Frontend")].push_back(Def);

  NameClaims Names("front end", L.Diags);
  for (const Record *Def : L.Defs.get("Frontend")) {
    Fields F = L.read(Def);
    L.M.Frontends.push_back({F.string("Name", Text::Name),
                             F.words<Promise>("Promises"), loadOptions(L, Def),
                             loadCalls(L, Calls[Def]), F.bit("KeepsOperation"),
                             F.bit("TakesArrays"), F.bit("HasWrappers"),
                             L.M.save(F.strings("WrapperTargets", Text::Name)),
                             F.string("WrapperHeader", Text::NameOrEmpty)});
    Names.claim(L.M.Frontends.back().Name, Def);
  }
}

} // namespace atomic_tblgen::generator
