//===- LoadFacts.cpp - The rules that hold only text and promises ---------===//

#include "Model/RuleReader.h"
#include "llvm/IR/DataLayout.h"

using namespace llvm;

namespace atomic_tblgen::generator {

/// Copies the fields that \p Class adds to Fact.
static void readFields(Loader &L, const Record *Def, const Record *Class,
                       Fact &Rule) {
  Fields F = L.read(Def);
  const Record *Base = L.Records.getClass("Fact");
  SmallVector<StringRef, 4> Identifiers = F.strings("Identifiers", Text::Name);
  SmallVector<FactField, 4> Texts;
  for (const RecordVal &Field : Class->getValues()) {
    if (Field.isTemplateArg() || Base->getValue(Field.getNameInit()))
      continue;
    StringRef Name = Field.getName();
    std::string Type = Field.getType()->getAsString();
    if (Type == "string") {
      Texts.push_back({Name, F.string(Name, is_contained(Identifiers, Name)
                                                ? Text::Name
                                                : Text::Prose)});
    } else if (Type == "Promise") {
      Promise Named = F.word<Promise>(Name);
      Rule.Promises.insert(Named);
      Texts.push_back({Name, getName(Named)});
    } else if (Type == "list<Promise>") {
      Rule.Promises = Rule.Promises | F.words<Promise>(Name);
    } else {
      L.Diags.error(Class, "a fact holds only strings and promises, and " +
                               quote(Name) + " is neither");
    }
  }
  Rule.Fields = L.M.save(Texts);
}

void loadFacts(RuleReader &R) {
  Loader &L = R.L;
  MapVector<StringRef, std::vector<Fact>> ByKind;
  for (auto &[Rule, Def] :
       R.read<Fact>("Fact", [](const Condition &When, Fields) {
         return Fact{When, {}, {}};
       })) {
    StringRef Kind = L.read(Def).string("Kind", Text::Name);
    const Record *Class = L.Records.getClass(Kind);
    if (!Class || !Def->isSubClassOf(Class)) {
      L.Diags.error(Def, "a fact's kind must name one of its classes, and " +
                             quote(Kind) + " does not");
      continue;
    }
    readFields(L, Def, Class, Rule);
    if (Kind == "ModuleLayout")
      if (Error Err = DataLayout::parse(Rule.get("Text")).takeError())
        L.Diags.error(Def, "bad data layout: " + toString(std::move(Err)));
    ByKind[Kind].push_back(Rule);
  }
  std::vector<FactGroup> Groups;
  for (const auto &[Kind, Facts] : ByKind)
    Groups.push_back({Kind, indexRules(L.M, L.M.save(Facts))});
  sort(Groups, [](const FactGroup &A, const FactGroup &B) {
    return std::pair(A.Kind.size(), A.Kind) < std::pair(B.Kind.size(), B.Kind);
  });
  R.Arch.Facts = L.M.save(Groups);
}

} // namespace atomic_tblgen::generator
