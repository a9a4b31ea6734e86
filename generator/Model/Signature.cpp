//===- Signature.cpp - One form of a family as an intrinsic ---------------===//

#include "Model/Signature.h"
#include "Core/Catalog/Rules.h"

using namespace llvm;

namespace atomic_tblgen::generator {

bool isOfKind(ValueType Type, TypeKind Kind) {
  switch (Kind) {
  case TypeKind::Int:
    return Type.holdsIntegers();
  case TypeKind::Float:
    return Type.holdsFloats();
  case TypeKind::Pointer:
    return Type.holdsPointers() && !Type.isVector();
  case TypeKind::Any:
  case TypeKind::Fixed:
    return !Type.isVoid() && Type != ValueType::Metadata;
  }
  llvm_unreachable("every kind is handled");
}

namespace {

class SignatureReader {
public:
  SignatureReader(Loader &L, const Record *Form, const DataKind &Data)
      : L(L), Form(Form), Data(Data) {}
  Signature read();

private:
  TypeRef addSlot(const TypeSlot &Slot, ArrayRef<Choice> SlotChoices);
  TypeRef getDataType();
  ArrayRef<Choice> readChoices(const Record *Def, TypeKind Kind);
  TypeRef getOverloaded(const Record *Def, Role Use);
  TypeRef getType(const OperandFields &Op);
  void readOperand(const Record *Def);
  void checkOperand(const Record *Def, const Operand &Op, bool IsData);
  void checkRoles(bool HasResult, bool Portable);

  Loader &L;
  const Record *Form;
  const DataKind &Data;
  SmallVector<TypeSlot, 4> Slots;
  SmallVector<ArrayRef<Choice>, 4> Choices;
  SmallDenseMap<const Record *, TypeRef> SlotOfRecord;
  std::optional<TypeRef> DataType;
  SmallVector<Operand, 12> Operands;
  SmallVector<StringRef, 12> Properties;
};

} // namespace

TypeRef SignatureReader::addSlot(const TypeSlot &Slot,
                                 ArrayRef<Choice> SlotChoices) {
  Slots.push_back(Slot);
  Choices.push_back(SlotChoices);
  return {{}, int(Slots.size() - 1)};
}

TypeRef SignatureReader::getDataType() {
  if (DataType)
    return *DataType;
  if (Data.Returns != TypeKind::Fixed)
    return DataType.emplace(addSlot({Data.Returns, Role::Data, {}, 0}, {}));
  if (Data.Fixed.isVoid())
    L.Diags.error(Form, "this form has data, and its family gives it no type");
  return DataType.emplace(TypeRef{Data.Fixed});
}

ArrayRef<Choice> SignatureReader::readChoices(const Record *Def,
                                              TypeKind Kind) {
  SmallVector<Choice, 4> All;
  for (const Record *Each : L.read(Def).defs("Choices")) {
    Fields F = L.read(Each);
    ValueType Type = F.type("Type");
    if (!isOfKind(Type, Kind) || Kind == TypeKind::Fixed)
      L.Diags.error(Def, formatv("{0} is outside the operand's kind, '{1}'",
                                 Type.getMangling(), nameOf(Kind)));
    if (any_of(All, [&](const Choice &Old) { return Old.Type == Type; }))
      L.Diags.error(Def, "duplicate choice " + quote(Type.getMangling()));
    All.push_back({Type, L.readFeatures(Each, "Requires", Data.Target),
                   F.string("Shows", Text::Template)});
  }
  if (All.empty())
    L.Diags.error(Def, "an overloaded operand needs a choice");
  return L.M.save(All);
}

TypeRef SignatureReader::getOverloaded(const Record *Def, Role Use) {
  if (auto Found = SlotOfRecord.find(Def); Found != SlotOfRecord.end())
    return Found->second;
  auto Kind = L.read(Def).word<TypeKind>("Kind");
  ArrayRef<Choice> All = L.readOnce(L.KnownChoices, {Def, Data.Target},
                                    [&] { return readChoices(Def, Kind); });
  ValueType Default = All.empty() ? ValueType() : All.front().Type;
  unsigned NamedFrom = L.Has.OverloadedFrom.lookup(Def);
  if (NamedFrom > L.M.Releases.back())
    return {Default};
  return SlotOfRecord[Def] = addSlot({Kind, Use, Default, NamedFrom}, All);
}

static bool isDataType(const Record *Type) {
  return Type->getName() == "DataType" || Type->getName() == "DataTypeAgain";
}

TypeRef SignatureReader::getType(const OperandFields &Op) {
  if (Op.Type->isSubClassOf("Overloaded"))
    return getOverloaded(Op.Type, Op.Use);
  if (Op.Type->getName() == "DataTypeAgain" && DataType &&
      DataType->isOverloaded())
    return addSlot({Data.Returns, Role::Data, {}, 0}, {});
  return isDataType(Op.Type) ? getDataType() : TypeRef{Op.Fixed};
}

/// The builder makes up the operands of some roles, so it relies on their
/// types.
void SignatureReader::checkOperand(const Record *Def, const Operand &Op,
                                   bool IsData) {
  bool Fits = !IsData;
  auto All = [&](auto Test) {
    if (!Op.Type.isOverloaded())
      return Test(Op.Type.Fixed);
    return all_of(Choices[Op.Type.Slot],
                  [&](const Choice &Each) { return Test(Each.Type); });
  };
  if (Op.Use == Role::Data || Op.Use == Role::Compare)
    Fits = IsData;
  else if (Op.Use == Role::Scope)
    Fits &= All([](ValueType Type) { return Type == ValueType::Metadata; });
  else if (Op.Use == Role::Address)
    Fits &= All([](ValueType Type) { return isOfKind(Type, TypeKind::Any); });
  else
    Fits &= All([](ValueType Type) {
      return Type.holdsIntegers() && !Type.isVector();
    });
  if (!Fits)
    L.Diags.error(Def, formatv("operand '{0}' has a type that its role, '{1}', "
                               "cannot take",
                               Op.Name, nameOf(Op.Use)));
  if (any_of(Operands, [&](const Operand &Old) { return Old.Name == Op.Name; }))
    L.Diags.error(Form, "duplicate operand " + quote(Op.Name));
}

static OperandFields readOperandFields(Loader &L, const Record *Def) {
  Fields F = L.read(Def);
  const Record *Type = F.def("Type");
  bool IsFixed = Type && !isDataType(Type) && !Type->isSubClassOf("Overloaded");
  return {F.string("Name", Text::Name),
          F.word<Role>("Role"),
          Type,
          IsFixed ? F.toType(Type) : ValueType(),
          F.bit("Uniform"),
          L.M.save(F.strings("Properties", Text::Property))};
}

void SignatureReader::readOperand(const Record *Def) {
  OperandFields Read = L.readOnce(L.KnownOperands, Def,
                                  [&] { return readOperandFields(L, Def); });
  if (!Read.Type ||
      (Read.Use == Role::Compare && Data.Op != Operation::CmpXchg))
    return;
  Operand Op{Read.Name, Read.Use, getType(Read), Read.Uniform};
  checkOperand(Def, Op, isDataType(Read.Type));

  for (StringRef Property : Read.Properties) {
    SmallVector<StringRef, 2> Parts;
    Property.split(Parts, "{arg}");
    Properties.push_back(
        L.M.saveText(join(Parts, "ArgIndex<" + utostr(Operands.size()) + ">")));
  }
  Operands.push_back(Op);
}

void SignatureReader::checkRoles(bool HasResult, bool Portable) {
  auto Require = [&](Role Use, bool Wanted) {
    auto Count =
        count_if(Operands, [&](const Operand &Op) { return Op.Use == Use; });
    if (Count != Wanted)
      L.Diags.error(Form, formatv("a form of {0} needs {1} {2} operand",
                                  getName(Data.Op), Wanted ? "one" : "no",
                                  nameOf(Use)));
  };
  Require(Role::Address, true);
  if (Data.Op == Operation::Other)
    return;
  Require(Role::Data, Data.Op != Operation::Load);
  Require(Role::Compare, Data.Op == Operation::CmpXchg);
  if (!HasResult && Data.Op != Operation::Store &&
      (Portable || !isRMWOp(Data.Op)))
    L.Diags.error(Form, "this form of " + getName(Data.Op) + " needs a result");
}

Signature SignatureReader::read() {
  Fields F = L.read(Form);
  bool HasResult = F.bit("HasResult");
  if (HasResult)
    getDataType();
  append_range(Properties, F.strings("Properties", Text::Property));
  for (const Record *Def : F.defs("Operands"))
    readOperand(Def);

  Signature S{};
  S.NameTemplate = F.string("Name", Text::Template);
  S.Storage = F.optionalWord<StorageKind>("Storage");
  S.Portable = F.bit("Portable");
  checkRoles(HasResult, S.Portable);
  if (!DataType && Data.Returns != TypeKind::Fixed)
    L.Diags.error(Form, "this form has no data, so its family must be Fixed");

  // With an overloaded operand after it, the older releases lose this form.
  for (size_t Index = Slots.size(); Index-- > 1;)
    if (Slots[Index - 1].NamedFrom > Slots[Index].NamedFrom) {
      S.Row.Releases.First =
          std::max(S.Row.Releases.First, Slots[Index - 1].NamedFrom);
      Slots[Index - 1].NamedFrom = Slots[Index].NamedFrom;
    }

  S.Row.Target = Data.Target;
  S.Row.Op = Data.Op;
  S.Row.Slots = L.M.save(Slots);
  S.Row.Data = DataType.value_or(TypeRef{});
  S.Row.HasResult = HasResult;
  S.Row.Operands = L.M.save(Operands);
  S.Row.Properties = L.M.save(Properties);
  S.Row.Dim = F.string("Dim", Text::NameOrEmpty);
  S.Row.Scope = F.optionalWord<ScopeKind>("Scope");

  S.Info.Form = Form;
  S.Info.Choices = L.M.save(Choices);
  S.Info.Shows = F.string("Shows", Text::Template);
  checkSlots(L, Form, S.Info.Shows, Data.Target);
  S.Info.NodeProperties = L.M.save(F.strings("NodeProperties", Text::Name));
  S.Info.DefaultAttributes = F.bit("DefaultAttributes");
  S.Info.ClangBuiltin = F.string("ClangBuiltin", Text::NameOrEmpty);
  return S;
}

std::optional<Signature> readSignature(Loader &L, const Record *Form,
                                       const DataKind &Data) {
  size_t Errors = L.Diags.count();
  Signature S = SignatureReader(L, Form, Data).read();
  return L.Diags.count() == Errors ? std::optional(S) : std::nullopt;
}

} // namespace atomic_tblgen::generator
