//===- Slots.cpp - Checks of the {slots} in templates ---------------------===//

#include "Model/Slots.h"
#include "Model/Conditions.h"

using namespace llvm;

namespace atomic_tblgen::generator {

/// Each is a part of \p Template, without its braces.
static SmallVector<StringRef, 8> listSlots(StringRef Template) {
  SmallVector<StringRef, 8> Slots;
  for (size_t Open = Template.find('{'); Open != StringRef::npos;
       Open = Template.find('{', Open + 1))
    Slots.push_back(Template.slice(Open + 1, Template.find('}', Open)));
  return Slots;
}

/// Counts the Spellings of releases that the model leaves out.
static bool isEverSpelled(const Loader &L, StringRef Slot, unsigned Target) {
  return any_of(L.Defs.get("Spelling"), [&](const Record *Def) {
    Fields F = L.read(Def);
    return F.string("Slot", Text::Name) == Slot && L.mayApplyElsewhere(Def) &&
           (F.bit("EveryTarget") || L.findTarget(F.def("Target")) == Target);
  });
}

/// The ChosenField that \p Slot names, or an OperationField if one does.
static const Record *findField(const Loader &L, StringRef Slot) {
  for (StringRef Class : {"OperationField", "ChosenField"})
    for (const Record *Def : L.Defs.get(Class))
      if (L.read(Def).string("Name", Text::Name) == Slot)
        return Def;
  return nullptr;
}

void checkSlots(Loader &L, const Record *Def, StringRef Template,
                unsigned Target, ArrayRef<StringRef> Others) {
  SmallVector<StringRef, 32> Known = {"bits", "dim", "mode"};
  append_range(Known, Others);
  size_t Own = Known.size();
  for (const auto &[Slot, Rules] : L.M.TargetInfos[Target].Slots)
    if (!Rules.Filled.empty() &&
        !is_contained(ArrayRef(Known).take_front(Own), Slot))
      Known.push_back(Slot);
  for (StringRef Slot : listSlots(Template)) {
    if (is_contained(Known, Slot) || isEverSpelled(L, Slot, Target))
      continue;
    const Record *Field = findField(L, Slot);
    if (!Field)
      L.Diags.error(Def, toString(unknownWord("slot", Slot, Known)));
    else if (!Field->isSubClassOf("OperationField"))
      L.Diags.error(
          Def, "nothing fills the slot " + quote(Slot), Field,
          "this field has no text for its numbers; make it an OperationField");
  }
}

void checkOwnSlots(Loader &L, const Record *Def, StringRef Template,
                   ArrayRef<StringRef> Known) {
  for (StringRef Rest : drop_begin(split(Template, '{')))
    if (StringRef Slot = Rest.split('}').first;
        !is_contained(Known, Slot) || Slot == Rest)
      L.Diags.error(Def, toString(unknownWord("slot", Slot, Known)));
}

static bool standsAlone(StringRef Template, StringRef Slot) {
  if (Slot.empty())
    return false;
  size_t Start = Slot.data() - Template.data();
  StringRef Before = Template.take_front(Start - 1).take_back();
  StringRef After = Template.substr(Start + Slot.size() + 1).take_front();
  return !Before.empty() && StringRef("_.:").contains(Before) &&
         StringRef("_.: ").contains(After);
}

static const SlotRules &getRules(const Model &M, const Target &Arch,
                                 StringRef Slot) {
  static const SlotRules None;
  const auto &Slots = M.TargetInfos[&Arch - M.Targets.data()].Slots;
  const auto *Found = Slots.find(Slot);
  return Found == Slots.end() ? None : Found->second;
}

/// The variants on which \p C meets one of \p Conditions.
static VariantSet findVariants(ArrayRef<Condition> Conditions, const Case &C) {
  VariantSet Found;
  for (const Condition &When : Conditions)
    if (matchesOnSomeVariant(When, C))
      Found |= When.Variants;
  return Found;
}

bool isRequired(const Model &M, StringRef Template, StringRef Slot,
                const Case &C) {
  return standsAlone(Template, Slot) ||
         findVariants(getRules(M, *C.Arch, Slot).Required, C)[C.Variant];
}

namespace {

/// One slot of a template.
class SlotCheck {
public:
  SlotCheck(Loader &L, const Target &Arch, StringRef Template, StringRef Slot)
      : L(L), Template(Template), Slot(Slot), Rules(getRules(L.M, Arch, Slot)),
        AlwaysRequired(Slot == "bits" || standsAlone(Template, Slot)) {}

  bool mayBeRequired() const {
    return AlwaysRequired || !Rules.Required.empty();
  }

  /// Whether its rules are alike for all that \p When allows in \p Field.
  template <typename SetT>
  bool ignores(SetT Condition::*Field, const Condition &When) const {
    return all_of(concat<const Condition>(Rules.Filled, Rules.Required),
                  [&](const Condition &Each) {
                    return (Each.*Field).includes(When.*Field);
                  });
  }

  bool run(const Record *Def, const Record *Source, const Case &C,
           const VariantSet &Variants) const;

private:
  Loader &L;
  StringRef Template;
  StringRef Slot;
  const SlotRules &Rules;
  bool AlwaysRequired;
};

} // namespace

bool SlotCheck::run(const Record *Def, const Record *Source, const Case &C,
                    const VariantSet &Variants) const {
  if (!mayBeRequired() || (Slot == "bits" && C.bits()) ||
      (Slot == "dim" && !C.Dim.empty()))
    return true;
  VariantSet Empty = Variants & ~findVariants(Rules.Filled, C);
  if (!AlwaysRequired)
    Empty &= findVariants(Rules.Required, C);
  if (Empty.none())
    return true;
  Condition Where{};
  Where.Variants = Empty;
  if (!C.Type.isVoid())
    Where.Types = C.Type;
  L.Diags.error(Def,
                formatv("nothing fills the slot {0} of {1}, for {2}",
                        quote(Slot), quote(Template),
                        describeExample(L.M, Where)),
                Source, "the slot is here");
  return false;
}

bool checkFilled(Loader &L, const Record *Def, const Record *Source,
                 StringRef Template, const Case &C,
                 const VariantSet &Variants) {
  return all_of(listSlots(Template), [&](StringRef Slot) {
    return SlotCheck(L, *C.Arch, Template, Slot).run(Def, Source, C, Variants);
  });
}

/// Multiplies \p Cases by the values that \p When allows for a field. The first
/// value speaks for all if no rule of the slot asks about the field.
template <typename EnumT>
static void vary(SmallVectorImpl<Case> &Cases, EnumT Case::*Field,
                 EnumSet<EnumT> Condition::*Allowed, const Condition &When,
                 const SlotCheck &Check) {
  if (Check.ignores(Allowed, When))
    return;
  SmallVector<EnumT, 8> Values;
  if constexpr (std::is_same_v<EnumT, Operation>)
    Values = toList(When.*Allowed, *Cases.front().Arch);
  else
    Values = toList(When.*Allowed);
  size_t Count = Cases.size();
  for (EnumT Value : drop_begin(Values))
    for (size_t Index = 0; Index < Count; ++Index) {
      Case Other = Cases[Index];
      Other.*Field = Value;
      Cases.push_back(Other);
    }
}

void checkFilled(Loader &L, const Record *Def, StringRef Template,
                 const Target &Arch, const Condition &When) {
  SmallVector<StringRef, 8> Slots = listSlots(Template);
  SmallVector<Operation, 8> Ops = toList(When.Ops, Arch);
  if (Slots.empty() || Ops.empty())
    return;

  Case First;
  First.Arch = &Arch;
  First.Op = Ops.front();
  First.Storage = toList(When.Storages).front();
  First.Ordering = toList(When.Orderings).front();
  First.Scope = toList(When.Scopes).front();
  First.Used = When.Results.contains(ResultUse::Used);
  First.Path = toList(When.Paths).front();
  First.Promises = When.Promised;
  First.Circumstances = When.Given;
  if (When.Storages == StorageSet{StorageKind::Image} &&
      !Arch.InlineImages.empty())
    First.Dim = Arch.InlineImages.front().Dim;
  for (StringRef Slot : Slots) {
    SlotCheck Check(L, Arch, Template, Slot);
    if (!Check.mayBeRequired())
      continue;
    SmallVector<Case, 16> Cases;
    for (ValueType Type : When.Types)
      Cases.push_back(First.with(Type));
    if (Cases.empty())
      Cases = {First.with(ValueType::getInteger(32))};
    vary(Cases, &Case::Op, &Condition::Ops, When, Check);
    vary(Cases, &Case::Storage, &Condition::Storages, When, Check);
    vary(Cases, &Case::Ordering, &Condition::Orderings, When, Check);
    vary(Cases, &Case::Scope, &Condition::Scopes, When, Check);
    for (const Case &C : Cases)
      if (matchesOnSomeVariant(When, C) &&
          !Check.run(Def, nullptr, C, When.Variants))
        return;
  }
}

} // namespace atomic_tblgen::generator
