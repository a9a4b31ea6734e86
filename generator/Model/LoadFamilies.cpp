//===- LoadFamilies.cpp - Families, and the names of their intrinsics -----===//

#include "Model/Conditions.h"
#include "Model/Expansion.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace atomic_tblgen::generator {
namespace {

constexpr uint64_t MaxIntrinsics = 200000;
constexpr uint64_t MaxOverloads = 2000000;
constexpr size_t MaxLowerings = 1000;

struct Loaded {
  Signature S;
  ArrayRef<OverloadRow> Rows;
};

class FamilyLoader {
public:
  explicit FamilyLoader(Loader &L) : L(L), M(L.M) {}

  /// Returns false once past a limit.
  bool load(const Record *Def);
  void finish();

private:
  std::optional<unsigned> findTarget(const Record *Def,
                                     ArrayRef<const Record *> Forms);
  SmallVector<ValueType, 8> getDataTypes(const FamilyInfo &Family,
                                         ArrayRef<Located<Lowering>> Lowerings);
  std::optional<Signature> getSignature(const Record *Form,
                                        const DataKind &Data);
  void name(Signature &S, const Record *Def, StringRef Stem);
  void checkNames();
  void nameFamilies();
  void dropUnchosen();

  const Record *getFamily(const Loaded &Each) const {
    return M.Families[Each.S.Info.Family].Def;
  }

  Loader &L;
  Model &M;
  std::vector<Loaded> All;
  uint64_t NumOverloads = 0;
  /// Families share their forms.
  std::map<std::tuple<const Record *, Operation, TypeKind, ValueType>,
           std::optional<Signature>>
      Signatures;
};

} // namespace

std::optional<unsigned>
FamilyLoader::findTarget(const Record *Def, ArrayRef<const Record *> Forms) {
  if (Forms.empty()) {
    L.Diags.error(Def, "a family needs a form");
    return std::nullopt;
  }
  const Record *Target = L.read(Forms.front()).def("Target");
  for (const Record *Form : Forms)
    if (L.read(Form).def("Target") != Target) {
      L.Diags.error(Def, "the forms of a family must have one target", Form,
                    "this form has another");
      return std::nullopt;
    }
  return L.findTarget(Target);
}

SmallVector<ValueType, 8>
FamilyLoader::getDataTypes(const FamilyInfo &Family,
                           ArrayRef<Located<Lowering>> Lowerings) {
  SmallVector<ValueType, 8> Types;
  for (const auto &[Rule, Def] : Lowerings) {
    if (Rule.When.Types.empty() && Family.Returns != TypeKind::Fixed)
      L.Diags.error(Family.Def, "an overloaded family's lowerings need types",
                    Def, "this one has none");
    for (ValueType Type : Rule.When.Types) {
      if (is_contained(Types, Type))
        continue;
      if (!isOfKind(Type, Family.Returns) ||
          (Family.Returns == TypeKind::Fixed && !Types.empty()))
        L.Diags.error(Family.Def,
                      formatv("{0} is outside the family's return kind, '{1}'",
                              Type.getMangling(), nameOf(Family.Returns)),
                      Def, "the type is listed here");
      Types.push_back(Type);
    }
  }
  if (Types.empty())
    Types.emplace_back();
  return Types;
}

std::optional<Signature> FamilyLoader::getSignature(const Record *Form,
                                                    const DataKind &Data) {
  auto [Entry, IsNew] =
      Signatures.try_emplace({Form, Data.Op, Data.Returns, Data.Fixed});
  if (IsNew)
    Entry->second = readSignature(L, Form, Data);
  return Entry->second;
}

void FamilyLoader::name(Signature &S, const Record *Def, StringRef Stem) {
  std::string Name = "llvm." + M.Targets[S.Row.Target].IntrinsicPrefix.str() +
                     "." + replaceAll(S.NameTemplate, "{stem}", Stem);
  if (StringRef(Name).contains("..") || Name.back() == '.' ||
      !all_of(Name, [](char C) { return isAlnum(C) || C == '_' || C == '.'; }))
    L.Diags.error(Def, quote(Name) + " is no name for an intrinsic: write "
                                     "words between single dots");
  S.Row.Name = M.saveText(Name);
  S.Info.Stem = Stem;
  S.Info.Identifier = M.saveText(toIdentifier(S.Row.Name.split('.').second));
}

bool FamilyLoader::load(const Record *Def) {
  Fields F = L.read(Def);
  SmallVector<const Record *, 8> Forms = F.defs("Forms");
  std::optional<unsigned> Target = findTarget(Def, Forms);
  auto GetReleases = [&](const Record *Form) -> ReleaseRange {
    ReleaseRange A = L.Has.Intrinsics.lookup(Def);
    ReleaseRange B = L.Has.Intrinsics.lookup(Form);
    return {std::max(A.First, B.First), std::min(A.Last, B.Last)};
  };
  erase_if(Forms, [&](const Record *Form) {
    return none_of(M.Releases, [&](unsigned Each) {
      return GetReleases(Form).contains(Each);
    });
  });
  if (!Target || Forms.empty())
    return true;
  size_t Errors = L.Diags.count();
  M.Families.push_back({Def,
                        "",
                        F.string("Title", Text::Prose),
                        *Target,
                        F.word<TypeKind>("Returns"),
                        F.string("SettledBy", Text::Prose),
                        {}});
  FamilyInfo &Family = M.Families.back();

  std::vector<Located<Lowering>> Lowerings;
  for (const Record *Each : F.defs("Lowerings"))
    Lowerings.push_back({readLowering(L, Each, *Target), Each});
  if (Lowerings.size() > MaxLowerings) {
    L.Diags.error(
        Def, formatv("a family may have {0} lowerings at most", MaxLowerings));
    return false;
  }
  checkDisjoint<Lowering>(L, M.Targets[*Target], Lowerings, "lowerings", Def);
  SmallVector<ValueType, 8> Types = getDataTypes(Family, Lowerings);
  if (auto Earlier = L.Has.EarlierKinds.find(Def);
      Earlier != L.Has.EarlierKinds.end() &&
      Earlier->second.first.contains(M.Releases.back()))
    Family.Returns = Earlier->second.second;

  DataKind Data{
      *Target, F.optionalWord<Operation>("Op").value_or(Operation::Other),
      Family.Returns,
      Family.Returns == TypeKind::Fixed ? Types.front() : ValueType()};
  StringRef Stem = F.string("Stem", Text::NameOrEmpty);
  Expansion Overloads(L, Lowerings, Types, Def);
  for (const Record *Form : Forms) {
    std::optional<Signature> S = getSignature(Form, Data);
    if (!S) {
      // That error is enough: do not blame the lowerings too.
      for (const Located<Lowering> &Each : Lowerings)
        L.LoweringApplies[Each.Def] = true;
      continue;
    }
    NumOverloads = SaturatingAdd(NumOverloads, Overloads.count(*S));
    if (All.size() == MaxIntrinsics || NumOverloads > MaxOverloads) {
      L.Diags.error(Def, formatv("the families expand past the limit of {0} "
                                 "intrinsics and {1} overloads",
                                 MaxIntrinsics, MaxOverloads));
      return false;
    }
    S->Row.Title = Family.Title;
    S->Row.SettledBy = Family.SettledBy;
    ReleaseRange Releases = GetReleases(Form);
    S->Row.Releases = {std::max(S->Row.Releases.First, Releases.First),
                       Releases.Last};
    S->Info.Family = M.Families.size() - 1;
    name(*S, Def, Stem);
    All.push_back({*S, Overloads.expand(*S)});
    if (!All.back().Rows.empty() || L.Diags.count() != Errors)
      continue;
    // An older release may not lower it, or may lack its processors.
    if (L.IsChecked) {
      All.pop_back();
      if (L.isChosen(Def))
        M.Unusable.emplace_back(S->Row, S->Info);
    } else {
      L.Diags.error(Def, quote(S->Row.Name) + " works on no processor");
    }
  }
  if (L.IsChecked && (All.empty() || getFamily(All.back()) != Def))
    M.Families.pop_back();
  return true;
}

void FamilyLoader::checkNames() {
  StringMap<const Loaded *> ByIdentifier;
  for (const Loaded &Each : All) {
    auto [Entry, IsNew] =
        ByIdentifier.try_emplace(Each.S.Info.Identifier, &Each);
    StringRef Name = Each.S.Row.Name;
    StringRef Other = Entry->second->S.Row.Name;
    if (!IsNew)
      L.Diags.error(getFamily(Each),
                    Name == Other
                        ? "duplicate intrinsic " + quote(Name)
                        : "ambiguous name " + quote(Name) +
                              ": its identifier is that of " + quote(Other),
                    getFamily(*Entry->second), "the other is here");
  }

  for (const Loaded &Each : All)
    for (StringRef Base = Each.S.Row.Name;
         parseType(Base.rsplit('.').second);) {
      Base = Base.rsplit('.').first;
      const Loaded *Other =
          ByIdentifier.lookup(toIdentifier(Base.split('.').second));
      // Nobody can rename what only past releases have.
      if (Other && Other->S.Row.Name == Base && !Other->S.Row.Slots.empty() &&
          Each.S.Row.Releases.Last == ReleaseRange().Last)
        L.Diags.error(getFamily(Each),
                      "ambiguous name " + quote(Each.S.Row.Name) +
                          ": it reads as an overload of " + quote(Base),
                      getFamily(*Other), "the other is here");
    }
}

/// One without a name takes that of its first intrinsic.
void FamilyLoader::nameFamilies() {
  StringSet<> Taken;
  for (const Loaded &Each : All) {
    FamilyInfo &Family = M.Families[Each.S.Info.Family];
    if (!Family.Name.empty())
      continue;
    std::string Name =
        toIdentifier(Family.Def->isAnonymous() ? Each.S.Info.Identifier
                                               : Family.Def->getName());
    while (!Taken.insert(Name).second)
      Name += '_';
    Family.Name = M.saveText(Name);
  }
}

/// Every family is read first, so that --family hides no error.
void FamilyLoader::dropUnchosen() {
  erase_if(All,
           [&](const Loaded &Each) { return !L.isChosen(getFamily(Each)); });
  std::vector<FamilyInfo> Kept;
  for (Loaded &Each : All) {
    if (Kept.empty() || Kept.back().Def != getFamily(Each))
      Kept.push_back(M.Families[Each.S.Info.Family]);
    Each.S.Info.Family = Kept.size() - 1;
  }
  M.Families = std::move(Kept);
}

void FamilyLoader::finish() {
  checkNames();
  nameFamilies();
  if (!L.Chosen.empty())
    dropUnchosen();
  auto Order = to_vector(seq<unsigned>(All.size()));
  auto IsInDefault = [&](unsigned Index) {
    return All[Index].S.Row.Releases.contains(M.IntrinsicRoot.DefaultRelease);
  };
  sort(Order, [&](unsigned A, unsigned B) {
    return std::pair(!IsInDefault(A), All[A].S.Row.Name) <
           std::pair(!IsInDefault(B), All[B].S.Row.Name);
  });
  M.IntrinsicRoot.NumInDefault = count_if(Order, IsInDefault);
  std::vector<IntrinsicID> IDs(All.size());
  for (auto [ID, Index] : enumerate(Order)) {
    IDs[Index] = ID;
    M.Intrinsics.push_back(All[Index].S.Row);
    M.IntrinsicInfos.push_back(All[Index].S.Info);
    M.Overloads.push_back(All[Index].Rows);
  }

  std::vector<IntrinsicID> Portable;
  for (auto [Each, ID] : zip_equal(All, IDs)) {
    M.Families[Each.S.Info.Family].Intrinsics.push_back(ID);
    if (Each.S.Portable)
      Portable.push_back(ID);
  }
  M.OverloadRoot.Portable = M.save(Portable);
}

void loadFamilies(Loader &L) {
  FamilyLoader Families(L);
  for (const Record *Def : L.Defs.get("Family"))
    if (!Families.load(Def)) {
      L.LoweringApplies.clear();
      break;
    }
  Families.finish();
}

} // namespace atomic_tblgen::generator
