//===- Backend.cpp - Read the selection records ---------------------------===//

#include "ISel/Backend.h"
#include "Model/Conditions.h"
#include "Model/Slots.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace atomic_tblgen::generator {
namespace {

class BackendLoader {
public:
  BackendLoader(Loader &L, Backend &B) : L(L), B(B) {}
  void load();

private:
  std::vector<const Record *> getOwnDefs(StringRef Class) const;
  StringRef checkName(const Record *Def, StringRef Name) const;
  StringRef readDefName(const Record *Def) const;
  StringRef readTemplate(const Record *Def, StringRef Field, Text Allowed,
                         bool MayUseName) const;
  Condition readRule(const Record *Def) const;

  void readHead();
  const RegisterClass *readClass(const Record *Def);
  RegisterFile readFile(const Record *Def);
  BitField readField(const Record *Def) const;
  OffsetField readOffsetField(const Record *Def) const;
  MachineOperand readOperand(const Record *Def);
  void checkOperands(const Encoding &E) const;
  const Encoding *readEncoding(const Record *Def);
  Selection readSelection(const Record *Def);
  void readFamilies();
  void readNodes();
  void readSpelling(const Record *Def);
  std::string readDagArgument(const Record *Def, const Init *Value);
  std::string readDag(const Record *Def, const Init *Value);
  void readPacking(const Record *Def);

  Loader &L;
  Backend &B;
  DenseMap<const Record *, const RegisterClass *> Classes;
  DenseMap<const Record *, const Encoding *> Encodings;
};

} // namespace

bool isIdentifier(StringRef Name) {
  return !Name.empty() && !isDigit(Name[0]) && toIdentifier(Name) == Name;
}

std::vector<const Record *> BackendLoader::getOwnDefs(StringRef Class) const {
  std::vector<const Record *> Defs = L.Defs.get(Class);
  erase_if(Defs, [&](const Record *Def) {
    return !L.findTarget(L.read(Def).def("Target"));
  });
  return Defs;
}

StringRef BackendLoader::checkName(const Record *Def, StringRef Name) const {
  if (!isIdentifier(Name))
    L.Diags.error(Def, quote(Name) + " is not an identifier");
  return Name;
}

StringRef BackendLoader::readDefName(const Record *Def) const {
  if (Def->isAnonymous())
    L.Diags.error(Def, "this record needs a name, which the patterns use");
  return checkName(Def, Def->getName());
}

StringRef BackendLoader::readTemplate(const Record *Def, StringRef Field,
                                      Text Allowed, bool MayUseName) const {
  StringRef Template = L.read(Def).string(Field, Allowed);
  SmallVector<StringRef, 16> Slots(make_first_range(B.Spellings));
  if (MayUseName)
    Slots.push_back("name");
  checkSlots(L, Def, Template, /*Target=*/0, Slots);
  return Template;
}

Condition BackendLoader::readRule(const Record *Def) const {
  return readCondition(L, Def, /*Target=*/0);
}

void BackendLoader::readHead() {
  Fields F = L.read(B.Def);
  B.Name = checkName(B.Def, F.string("Name", Text::Prose));
  B.Version = F.string("Version", Text::Prose);
  if (B.Version.contains("}]"))
    L.Diags.error(B.Def, "'Version' cannot hold '}]'");
  if (B.Version.empty() && !L.M.Targets[0].Versions.empty())
    L.Diags.error(B.Def, "the target has ISA versions, so 'Version' must say "
                         "how to read a subtarget's");
  for (const Record *Def : F.defs("SubRegisters"))
    B.SubRegisters.push_back({readDefName(Def), L.read(Def).number("Bits"),
                              L.read(Def).number("Offset")});
}

const RegisterClass *BackendLoader::readClass(const Record *Def) {
  if (!Def)
    return nullptr;
  if (auto [Known, IsNew] = Classes.try_emplace(Def); !IsNew)
    return Known->second;

  RegisterClass Class{readDefName(Def), L.read(Def).number("Bits"), {}, {}};
  if (Class.Bits == 0 || Class.Bits > MaxRegisterBits)
    L.Diags.error(Def, formatv("a register has from 1 to {0} bits, not {1}",
                               MaxRegisterBits, Class.Bits));
  if (Def->isSubClassOf("TupleClass")) {
    Class.Part = readClass(L.read(Def).def("Part"));
    unsigned Step = Class.Part ? Class.Part->Bits : 0;
    if (Step == 0 || Step >= Class.Bits || Class.Bits % Step)
      L.Diags.error(Def, "a tuple must be two or more whole parts wide");
    for (unsigned Offset = 0; Step && Offset < Class.Bits; Offset += Step) {
      const SubRegister *Sub = B.findSubRegister(Step, Offset);
      if (!Sub) {
        L.Diags.error(Def, describeMissingSubRegister(Step, Offset), B.Def,
                      "it would be listed here");
        break;
      }
      Class.PartIndices.push_back(Sub->Name);
    }
  }
  return Classes[Def] = &B.Classes.emplace_back(std::move(Class));
}

RegisterFile BackendLoader::readFile(const Record *Def) {
  RegisterFile File{readRule(Def), {}};
  for (const Record *Class : L.read(Def).defs("RegisterClasses"))
    File.Classes.push_back(readClass(Class));
  if (!is_contained(B.FileVariants, File.When.Variants))
    B.FileVariants.push_back(File.When.Variants);
  return File;
}

BitField BackendLoader::readField(const Record *Def) const {
  Fields F = L.read(Def);
  BitField Field{readRule(Def), readDefName(Def), F.number("Mask"),
                 F.number("Shift"), F.number("Set")};
  if (Field.Shift >= WordBits)
    L.Diags.error(Def, formatv("'Shift' must be less than {0}", WordBits));
  return Field;
}

OffsetField BackendLoader::readOffsetField(const Record *Def) const {
  Fields F = L.read(Def);
  unsigned Bits = F.number("Bits");
  if (Bits == 0 || Bits > WordBits) {
    L.Diags.error(Def, formatv("an offset has from 1 to {0} bits, not {1}",
                               WordBits, Bits));
    Bits = WordBits;
  }
  bool Signed = F.bit("Signed");
  return {Def, readRule(Def), Signed ? minIntN(Bits) : 0,
          Signed ? maxIntN(Bits) : int64_t(maxUIntN(Bits)), F.bit("InBounds")};
}

MachineOperand BackendLoader::readOperand(const Record *Def) {
  Fields F = L.read(Def);
  MachineOperand Op;
  Op.Def = Def;
  Op.Name = checkName(Def, F.string("Name", Text::Prose));
  if (Def->isSubClassOf("Output")) {
    Op.Kind = MachineOperand::Output;
    Op.TiedTo = F.string("TiedTo", Text::NameOrEmpty);
    Op.Bits = F.number("Bits");
    SmallVector<unsigned, 4> Releases = F.numbers("OptionalIn");
    Op.Optional =
        F.bit("Optional") &&
        (Releases.empty() || is_contained(Releases, L.M.Releases.front()));
  } else if (Def->isSubClassOf("Input")) {
    Op.Kind = MachineOperand::Input;
    Op.Separate = F.bit("Separate");
    Op.SeparateFrom = F.number("SeparateFrom");
    for (const Record *Each : F.defs("Roles"))
      Op.Roles.push_back(F.toWord<Role>(Each).value_or(Role::Data));
  } else if (Def->isSubClassOf("Immediate")) {
    Op.Kind = MachineOperand::Immediate;
    Op.Roles = {F.word<Role>("Role")};
    for (const Record *Each : F.defs("Fields"))
      Op.Fields.push_back(readField(Each));
  } else if (Def->isSubClassOf("ConstantInput")) {
    Op.Kind = MachineOperand::Literal;
    Op.Roles = {F.word<Role>("Role")};
    if (Op.Roles[0] != Role::Data && Op.Roles[0] != Role::Compare)
      L.Diags.error(Def,
                    "a ConstantInput takes the data or the compared value");
    return Op;
  } else if (Def->isSubClassOf("AddressOffset")) {
    Op.Kind = MachineOperand::Offset;
    for (const Record *Each : F.defs("Fields"))
      Op.Offsets.push_back(readOffsetField(Each));
  } else {
    Op.Value = readTemplate(Def, "Value", Text::Prose, /*MayUseName=*/false);
  }

  if (Op.Kind == MachineOperand::Output || Op.Kind == MachineOperand::Input)
    for (const Record *Each : F.defs("Files"))
      if (L.readReleases(Each).any())
        Op.Files.push_back(readFile(Each));
  for (Role Each : Op.Roles)
    if (isImmediate(Each) != (Op.Kind == MachineOperand::Immediate) ||
        Each == Role::Scope)
      L.Diags.error(Def,
                    formatv("{0} cannot take an operand whose role is '{1}'",
                            Op.Kind == MachineOperand::Input ? "an Input"
                                                             : "an Immediate",
                            nameOf(Each)));
  return Op;
}

void BackendLoader::checkOperands(const Encoding &E) const {
  StringSet<> Names;
  bool HasOffset = false;
  for (const MachineOperand &Op : E.Operands) {
    auto Fail = [&](const Twine &Message) { L.Diags.error(E.Def, Message); };
    if (!Names.insert(Op.Name).second)
      Fail("duplicate machine operand " + quote(Op.Name));
    if (Op.Kind == MachineOperand::Offset && std::exchange(HasOffset, true))
      Fail("an encoding has one AddressOffset at most");
    if (Op.Kind != MachineOperand::Output)
      continue;
    if (&Op != &E.Operands.front())
      Fail("only the first machine operand can be an Output");
    if (Op.Files.empty())
      Fail("an Output needs a register file");
    auto IsTied = [&](const MachineOperand &Other) {
      return Other.Name == Op.TiedTo && Other.Kind == MachineOperand::Input &&
             !Other.Separate;
    };
    if (!Op.TiedTo.empty() && none_of(E.Operands, IsTied))
      Fail(quote(Op.Name) + " is tied to " + quote(Op.TiedTo) +
           ", which is no single Input of this encoding");
  }
}

const Encoding *BackendLoader::readEncoding(const Record *Def) {
  if (const Encoding *Known = Encodings.lookup(Def))
    return Known;
  Encoding E{Def,
             readRule(Def),
             readTemplate(Def, "Opcode", Text::Template, /*MayUseName=*/true),
             {},
             L.read(Def).strings("Flags", Text::Name),
             L.read(Def).words<Role>("Ignores")};
  for (const Record *Each : L.read(Def).defs("Operands"))
    E.Operands.push_back(readOperand(Each));
  for (const MachineOperand &Op : E.Operands)
    if (Op.Kind == MachineOperand::Literal)
      E.Literals.insert(Op.Roles[0]);
  checkOperands(E);
  return Encodings[Def] = &B.Encodings.emplace_back(std::move(E));
}

Selection BackendLoader::readSelection(const Record *Def) {
  Selection S{Def,
              readRule(Def),
              readTemplate(Def, "Name", Text::Template, /*MayUseName=*/false),
              {}};
  for (const Record *Each : L.read(Def).defs("Encodings"))
    S.Encodings.push_back(readEncoding(Each));
  return S;
}

void BackendLoader::readSpelling(const Record *Def) {
  Fields F = L.read(Def);
  StringRef Slot = F.string("Slot", Text::Name);
  if (Slot == "name" || Slot == "bits" ||
      any_of(L.M.Targets[0].Spellings,
             [&](const Spelling &Other) { return Other.Slot == Slot; }))
    L.Diags.error(Def, "the slot " + quote(Slot) + " is taken");
  B.Spellings[Slot].push_back(
      {Def, readRule(Def), F.string("Text", Text::NameOrEmpty), F.defs("Forms"),
       F.numbers("IndexWidths"), F.numbers("IndexWords")});
}

std::string BackendLoader::readDagArgument(const Record *Def,
                                           const Init *Value) {
  if (isa<DagInit>(Value))
    return readDag(Def, Value);
  if (isa<IntInit>(Value))
    return Value->getAsString();

  const auto *Named = dyn_cast<DefInit>(Value);
  const Record *Leaf = Named ? Named->getDef() : nullptr;
  if (!Leaf || none_of(ArrayRef<StringRef>({"Type", "PackingOpcode",
                                            "RegisterClass", "SubRegister"}),
                       [&](StringRef C) { return Leaf->isSubClassOf(C); })) {
    L.Diags.error(Def, "a packing cannot hold " + quote(Value->getAsString()));
    return "";
  }

  StringRef Name = readDefName(Leaf);
  if (Leaf->isSubClassOf("RegisterClass"))
    readClass(Leaf);
  if (Leaf->isSubClassOf("PackingInstruction")) {
    auto &Operands = B.PackingInstructions[Name];
    Operands.clear();
    for (const Record *Each : L.read(Leaf).defs("Operands"))
      Operands.push_back(readClass(Each));
    if (Operands.empty())
      L.Diags.error(Leaf, "a packing instruction needs a result");
  }
  return Name.str();
}

std::string BackendLoader::readDag(const Record *Def, const Init *Value) {
  const auto *Dag = dyn_cast<DagInit>(Value);
  if (!Dag) {
    L.Diags.error(Def, "a packing needs both of its dags");
    return "";
  }
  std::string Out = "(" + readDagArgument(Def, Dag->getOperator());
  for (unsigned Index : seq(Dag->getNumArgs())) {
    StringRef Name = Dag->getArgNameStr(Index);
    Out += Index ? ", " : " ";
    Out += Name.empty() ? readDagArgument(Def, Dag->getArg(Index))
                        : ("{" + Name + "}").str();
  }
  return Out + ")";
}

void BackendLoader::readPacking(const Record *Def) {
  auto Read = [&](StringRef Field, ArrayRef<StringRef> Names) {
    std::string Dag = readDag(Def, Def->getValue(Field)->getValue());
    StringRef Chars = Dag;
    if (Chars.count('{') != Names.size() || any_of(Names, [&](StringRef Name) {
          return !Chars.contains(("{" + Name + "}").str());
        }))
      L.Diags.error(Def, formatv("'{0}' must use ${1} once, and no other name",
                                 Field, join(Names, " and $")));
    return Dag;
  };
  B.Packings.push_back(
      {Def, readRule(Def), Read("Pair", {"lo", "hi"}), Read("Single", {"lo"})});
}

void BackendLoader::load() {
  std::vector<const Record *> Heads = getOwnDefs("Backend");
  if (Heads.empty())
    return L.Diags.error(L.M.TargetInfos[0].Def,
                         "this target needs a Backend to have patterns");
  if (Heads.size() > 1)
    L.Diags.error(Heads[1], "a target has one Backend", Heads[0],
                  "the other is here");
  B.Def = Heads[0];
  readHead();

  for (const Record *Def : getOwnDefs("OpcodeSpelling"))
    readSpelling(Def);
  for (const Record *Def : getOwnDefs("Packing"))
    readPacking(Def);
  MapVector<StringRef, VariantSet> Predicates;
  for (const Record *Def : getOwnDefs("BackendPredicate"))
    // That of another release may name features that this one lacks.
    if (L.readReleases(Def).any())
      Predicates[checkName(Def, L.read(Def).string("Name", Text::Prose))] |=
          readRule(Def).Variants;
  for (const auto &[Name, Variants] : Predicates)
    if (Variants.any())
      B.Predicates.push_back({Name, Variants});
  readFamilies();
  readNodes();
}

void BackendLoader::readFamilies() {
  for (const FamilyInfo &Family : L.M.Families)
    B.Selections[Family.Def];
  StringRef WhyNone;
  for (const Record *Def : getOwnDefs("NoSelection"))
    if (L.readReleases(Def).any())
      WhyNone = L.read(Def).string("Why", Text::Prose);
  if (WhyNone.empty())
    for (const Record *Def : L.Defs.get("Selection")) {
      // Another target's families have no entry.
      auto Family = B.Selections.find(L.read(Def).def("Family"));
      if (Family == B.Selections.end() || L.readReleases(Def).none())
        continue;
      const Selection &S = Family->second.emplace_back(readSelection(Def));
      for (const Encoding *E : S.Encodings)
        if (!E->Literals.empty())
          L.Diags.error(Def, "only a NodeSelection can have a ConstantInput",
                        E->Def, "this encoding has one");
    }

  for (const FamilyInfo &Family : L.M.Families) {
    StringRef Why = L.read(Family.Def).string("NoPattern", Text::Prose);
    if (Why.empty())
      Why = WhyNone;
    ArrayRef<Selection> Own = B.Selections[Family.Def];
    B.NoPattern[Family.Def] = Why;
    if (Why.empty() && Own.empty())
      L.Diags.error(Family.Def, Family.Title + " needs a Selection, or a "
                                               "reason in 'NoPattern'");
    if (!Why.empty() && !Own.empty())
      L.Diags.error(Own[0].Def, Family.Title + " cannot have a Selection",
                    Family.Def, "it sets 'NoPattern' here");
  }
}

void BackendLoader::readNodes() {
  for (const Record *Def : getOwnDefs("NodeSelection")) {
    if (L.readReleases(Def).none())
      continue;
    Fields F = L.read(Def);
    Selection &S = B.NodeSelections.emplace_back(readSelection(Def));
    S.Node = readTemplate(Def, "Node", Text::Template, /*MayUseName=*/false);
    if (const Record *Type = F.optionalDef("HeldIn"))
      S.HeldIn = F.toType(Type);
  }
  for (const Record *Def : getOwnDefs("NoNodePattern"))
    if (L.readReleases(Def).any())
      B.NoNodePatterns.push_back(
          {readRule(Def), L.read(Def).string("Why", Text::Prose)});
}

std::string describeMissingSubRegister(unsigned Bits, unsigned Offset) {
  return formatv("the back end has no SubRegister of {0} bits at bit {1}", Bits,
                 Offset);
}

std::unique_ptr<Backend> loadBackend(Loader &L) {
  auto B = std::make_unique<Backend>();
  BackendLoader(L, *B).load();
  return L.Diags.count() ? nullptr : std::move(B);
}

} // namespace atomic_tblgen::generator
