//===- Expansion.cpp - From a family's lowerings to overloads -------------===//

#include "Model/Expansion.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Catalog/Overloads.h"
#include "Core/Catalog/Subtarget.h"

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
  if (S.Storage)
    return S.Storage;
  ValueType Address = findOperand(S.Row, Role::Address)->Type.get(Types);
  const AddressSpace *Space =
      findAddressSpace(L.M.Targets[S.Row.Target], Address.getAddressSpace());
  if (Address.holdsPointers() && Space && Space->Storage)
    return Space->Storage;
  L.Diags.error(S.Info.Form, "this form needs a Storage: its address, " +
                                 Address.getMangling() + ", implies none");
  return std::nullopt;
}

ArrayRef<Support> Expansion::findSupports(const Signature &S, Case C) {
  struct Where {
    VariantSet Used;
    VariantSet Unused;
  };
  std::map<std::string, Where> ByInstruction;
  for (const auto &[Rule, Def] : Lowerings) {
    if (!Rule.When.Storages.contains(C.Storage))
      continue;
    for (unsigned Variant : getMembers(L.M, Rule.When.Variants))
      for (bool Used : {true, false}) {
        C.Variant = Variant;
        C.Used = Used && S.Row.HasResult;
        if (!matches(Rule.When, C))
          continue;
        L.LoweringApplies[Def] = true;
        Where &Found = ByInstruction[spell(Rule.Instruction, C)];
        (Used ? Found.Used : Found.Unused).set(Variant);
      }
  }

  SmallVector<Support, 8> Supports;
  for (const auto &[Instruction, Found] : ByInstruction) {
    StringRef Saved = L.M.saveText(Instruction);
    Supports.push_back(
        {Found.Used & Found.Unused, EnumSet<ResultUse>::all(), Saved});
    Supports.push_back({Found.Used & ~Found.Unused, {ResultUse::Used}, Saved});
    Supports.push_back(
        {~Found.Used & Found.Unused, {ResultUse::Unused}, Saved});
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
  C.Scope = S.Row.Scope.value_or(ScopeKind::System);
  C.Path = PathKind::Called;
  auto [Entry, IsNew] =
      Cache.try_emplace({Data, Storage, C.Scope, S.Row.HasResult});
  if (IsNew)
    Entry->second = findSupports(S, C);
  return Entry->second;
}

ArrayRef<OverloadRow> Expansion::expand(const Signature &S) {
  SmallVector<OverloadRow, 32> Rows;
  SmallVector<ValueType, 4> Types(S.Row.Slots.size());
  uint64_t PerType = count(S) / DataTypes.size();
  for (ValueType Data : DataTypes)
    for (uint64_t Number = 0; Number < PerType; ++Number) {
      // The digits of Number pick a choice for each slot.
      VariantSet Allowed = L.M.TargetInfos[S.Row.Target].Variants;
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
      for (Support Each : getSupports(S, Data, *Storage)) {
        Each.Variants &= Allowed;
        if (Each.Variants.any())
          Supports.push_back(Each);
      }
      if (!Supports.empty())
        Rows.push_back({L.M.saveText(mangle(S.Row.Name, Types)),
                        L.M.save(Types), *Storage, L.M.save(Supports)});
    }
  return L.M.save(Rows);
}

} // namespace atomic_tblgen::generator
