//===- Expansion.cpp - From a family's lowerings to overloads -------------===//

#include "Model/Expansion.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Catalog/Overloads.h"
#include "Core/Catalog/Subtarget.h"
#include "Model/Slots.h"

using namespace llvm;

namespace atomic_tblgen::generator {

uint64_t Expansion::count(const Signature &S) const {
  uint64_t Count = DataTypes.size();
  for (ArrayRef<Choice> Choices : S.Info.Choices)
    Count = SaturatingMultiply<uint64_t>(Count,
                                         std::max<size_t>(Choices.size(), 1));
  return Count;
}

std::optional<StorageKind>
Expansion::getStorage(const Signature &S, ArrayRef<ValueType> Types) const {
  if (S.Info.Storage)
    return S.Info.Storage;
  ValueType Address = findOperand(S.Row, Role::Address)->Type.get(Types);
  const AddressSpace *Space =
      findAddressSpace(L.M.Targets[S.Row.Target], Address.getAddressSpace());
  if (Address.holdsPointers() && Space && Space->Storage)
    return Space->Storage;
  L.Diags.error(S.Info.Form, "this form needs a Storage: its address, " +
                                 Address.getMangling() + ", implies none");
  return std::nullopt;
}

/// The variants under whose release the family may return \p Data.
VariantSet Expansion::findTaking(ValueType Data) const {
  auto Earlier = L.Has.EarlierKinds.find(Family);
  if (Earlier == L.Has.EarlierKinds.end() ||
      isOfKind(Data, Earlier->second.second))
    return ~VariantSet();
  return ~L.getVariants(Earlier->second.first);
}

/// Reports a family's first empty slot, which its other forms would repeat.
void Expansion::checkFilled(const Record *Source, StringRef Template,
                            const Case &C, const VariantSet &Variants) {
  AllFilled = AllFilled &&
              generator::checkFilled(L, Family, Source, Template, C, Variants);
}

void Expansion::addSupports(const Signature &S, Case C,
                            const OperationCode *Code,
                            SmallVectorImpl<Support> &Supports) {
  struct Where {
    VariantSet Used;
    VariantSet Unused;
  };
  std::map<std::string, Where> ByInstruction;
  for (const auto &[Rule, Def] : Lowerings) {
    if (!Rule.When.Storages.contains(C.Storage))
      continue;
    std::string Template = Rule.Instruction.str();
    if (!S.Mode.empty())
      Template = replaceAll(Template, "{mode}", S.Mode);
    if (Code)
      Template = replaceAll(Template, ("{" + S.Row.OpField.Name + "}").str(),
                            Code->Text);
    for (bool Used : {true, false}) {
      C.Used = Used && S.Row.HasResult;
      if (!matchesOnSomeVariant(Rule.When, C))
        continue;
      // Spelt once for each group of variants that no Spelling tells apart.
      unsigned First = 0;
      for (VariantSet Left = Rule.When.Variants; Left.any();) {
        First = findMember(Left, First);
        VariantSet Alike = Left;
        Case Probed = C;
        Probed.Variant = {First, &Alike};
        Where &Found = ByInstruction[spell(Template, Probed)];
        (Used ? Found.Used : Found.Unused) |= Alike;
        Left &= ~Alike;
        L.LoweringApplies[Def] = true;
      }
      checkFilled(Def, Template, C, Rule.When.Variants);
      checkFilled(S.Info.Form, S.Info.Shows, C, Rule.When.Variants);
    }
  }

  unsigned Number = Code ? Code->Number : 0;
  for (const auto &[Instruction, Found] : ByInstruction) {
    StringRef Saved = L.M.saveText(Instruction);
    Supports.push_back({Found.Used & Found.Unused, EnumSet<ResultUse>::all(),
                        Saved, 0, Number});
    Supports.push_back(
        {Found.Used & ~Found.Unused, {ResultUse::Used}, Saved, 0, Number});
    Supports.push_back(
        {~Found.Used & Found.Unused, {ResultUse::Unused}, Saved, 0, Number});
  }
}

ArrayRef<Support> Expansion::findSupports(const Signature &S, Case C) {
  SmallVector<Support, 8> Supports;
  if (S.CodeConditions.empty())
    addSupports(S, C, nullptr, Supports);
  for (auto [Code, When] : zip_equal(S.Row.OpField.Codes, S.CodeConditions)) {
    if (!When.Types.empty() && !is_contained(When.Types, C.Type))
      continue;
    size_t Earlier = Supports.size();
    addSupports(S, C.with(Code.Op), &Code, Supports);
    for (Support &Each : drop_begin(Supports, Earlier))
      Each.Variants &= When.Variants;
  }
  erase_if(Supports, [](const Support &Each) { return Each.Variants.none(); });
  return L.M.save(Supports);
}

ArrayRef<Support> Expansion::getSupports(const Signature &S, ValueType Data,
                                         StorageKind Storage) {
  Case C;
  C.Arch = &L.M.Targets[S.Row.Target];
  C.Op = S.Row.Op;
  C.Type = Data;
  C.Storage = Storage;
  C.Dim = S.Row.Dim;
  C.Scope = S.Row.Scope.value_or(ScopeKind::System);
  C.Path = PathKind::Called;
  bool ShowsDim = S.Info.Shows.contains("{dim}") ||
                  any_of(Lowerings, [](const Located<Lowering> &Each) {
                    return Each.Rule.Instruction.contains("{dim}");
                  });
  // Only its slots can make a difference.
  StringRef Shows = S.Info.Shows.take_front(S.Info.Shows.rfind('}') + 1);
  auto [Entry, IsNew] = Cache.try_emplace(
      {Data, Storage, C.Scope, S.Row.HasResult, ShowsDim ? C.Dim : "", S.Mode,
       Shows, listCodes(S.Row).front()});
  if (IsNew)
    Entry->second = findSupports(S, C);
  return Entry->second;
}

static ArrayRef<ChosenField> saveFields(Model &M, const Signature &S,
                                        ValueType Data) {
  SmallVector<ChosenField, 4> Own;
  for (const auto &[Field, Types] : S.Fields)
    if (Field.Variants.any() && (Types.empty() || is_contained(Types, Data)))
      Own.push_back(Field);
  return M.save(Own);
}

ArrayRef<OverloadRow> Expansion::expand(const Signature &S) {
  SmallVector<OverloadRow, 32> Rows;
  SmallVector<ValueType, 4> Types(S.Row.Slots.size());
  uint64_t PerType = count(S) / DataTypes.size();
  // The variants of the form's releases, by the number of types in their names.
  std::map<size_t, VariantSet> ByNamed;
  auto Unlowered = L.Has.Unlowered.find({Family, S.Info.Form});
  for (unsigned Release : L.M.Releases)
    if (S.Row.Releases.contains(Release) &&
        (Unlowered == L.Has.Unlowered.end() ||
         !Unlowered->second.contains(Release)))
      ByNamed[countNamedSlots(S.Row, Release)] |=
          L.getVariants({Release, Release});

  for (ValueType Data : DataTypes)
    for (uint64_t Number = 0; Number < PerType; ++Number) {
      // The digits of Number pick a choice for each slot.
      VariantSet Allowed = findTaking(Data);
      uint64_t Digits = Number;
      for (auto [Type, Choices] : zip_equal(Types, S.Info.Choices)) {
        Type = Data;
        if (Choices.empty())
          continue;
        const Choice &Picked = Choices[Digits % Choices.size()];
        Digits /= Choices.size();
        Type = Picked.Type;
        Allowed &= Picked.Variants;
      }

      std::optional<StorageKind> Storage = getStorage(S, Types);
      if (!Storage)
        continue;
      SmallVector<Support, 8> Supports;
      std::string Name = mangle(S.Row, Types);
      for (const auto &[Named, Variants] : ByNamed) {
        if (any_of(drop_begin(zip_equal(S.Row.Slots, Types), Named),
                   [](auto Pair) {
                     return std::get<0>(Pair).Default != std::get<1>(Pair);
                   }))
          continue;
        unsigned Length =
            Named == Types.size()
                ? Name.size()
                : mangle(S.Row, ArrayRef(Types).take_front(Named)).size();
        for (Support Each : getSupports(S, Data, *Storage)) {
          Each.Variants &= Allowed & Variants;
          Each.NameLength = Length;
          if (Each.Variants.any())
            Supports.push_back(Each);
        }
      }
      if (!Supports.empty())
        Rows.push_back({L.M.saveText(Name), L.M.save(Types), *Storage,
                        L.M.save(Supports), saveFields(L.M, S, Data)});
    }
  return L.M.save(Rows);
}

} // namespace atomic_tblgen::generator
