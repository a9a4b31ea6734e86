//===- LoadLowerings.cpp - Instructions and their templates ---------------===//

#include "Core/Catalog/Rules.h"
#include "Model/RuleReader.h"
#include "Model/Slots.h"

using namespace llvm;

namespace atomic_tblgen::generator {

static ArrayRef<AsmInput> readAsmInputs(Loader &L, const Record *Def) {
  SmallVector<AsmInput, 4> Inputs;
  size_t Pointers = 0;
  for (const Record *Each : L.read(Def).defs("AsmInputs")) {
    Fields F = L.read(Each);
    ValueType Type = F.type("Type");
    if (Type.isVector() || !(Type.holdsPointers() || Type.holdsIntegers()))
      L.Diags.error(Each, "an input must be a pointer or an integer");
    Inputs.insert(Type.holdsPointers() ? Inputs.begin() + Pointers++
                                       : Inputs.end(),
                  {F.string("Name", Text::Name), Type});
  }
  return L.M.save(Inputs);
}

static Lowering readNewLowering(Loader &L, const Record *Def, unsigned Target) {
  Fields F = L.read(Def);
  Lowering Rule{readCondition(L, Def, Target),
                F.string("Instruction", Text::Template),
                F.string("Asm", Text::Template),
                F.number("AsmLanes"),
                {},
                "",
                {}};
  if (!Rule.Asm.empty()) {
    Rule.AsmOperands = L.M.save(F.strings("AsmOperands", Text::Operand));
    Rule.AsmEnd = F.string("AsmEnd", Text::Operand);
    Rule.AsmInputs = readAsmInputs(L, Def);
  }
  if (L.LoweringApplies.try_emplace(Def, false).second) {
    if (Rule.Instruction.empty())
      L.Diags.error(Def, "a lowering needs an instruction");
    checkSlots(L, Def, Rule.Instruction, Target);
    checkSlots(L, Def, Rule.Asm, Target);
  }
  return Rule;
}

Lowering readLowering(Loader &L, const Record *Def, unsigned Target) {
  return L.readOnce(L.KnownLowerings, {Def, Target},
                    [&] { return readNewLowering(L, Def, Target); });
}

static void checkAsmOperands(Loader &L, const Record *Def,
                             const Lowering &Rule) {
  SmallVector<StringRef, 8> Known = {"result", "address", "expected", "value"};
  for (const AsmInput &Input : Rule.AsmInputs) {
    if (is_contained(Known, Input.Name))
      L.Diags.error(Def, "duplicate operand " + quote(Input.Name));
    Known.push_back(Input.Name);
  }
  for (StringRef Template : Rule.AsmOperands) {
    StringRef Slot = Template.split('$').second.take_while(isAlnum);
    if (Template.count('$') > 1)
      L.Diags.error(Def, "an operand may have one $slot at most");
    else if (Template.contains('$') && !is_contained(Known, Slot))
      L.Diags.error(Def, toString(unknownWord("operand", Slot, Known)));
  }
  if (Rule.AsmEnd.contains('$'))
    L.Diags.error(Def, "'AsmEnd' may have no $slot");
}

static void requireRegister(Loader &L, const Target &Arch, const Record *Def,
                            unsigned Bits) {
  if (none_of(Arch.AsmRegisters,
              [&](const AsmRegister &Each) { return Each.Bits == Bits; }))
    L.Diags.error(Def, formatv("inline assembly needs a register of {0} bits, "
                               "and {1} has none",
                               Bits, Arch.Name));
}

static void checkAsmRegisters(Loader &L, const Target &Arch, const Record *Def,
                              const Lowering &Rule) {
  auto Require = [&](unsigned Bits) { requireRegister(L, Arch, Def, Bits); };
  if (Rule.When.Types.empty())
    L.Diags.error(Def, "inline assembly needs a list of types");
  for (ValueType Type : Rule.When.Types) {
    unsigned Bits = getBits(Arch, Type);
    if (Rule.AsmLanes == 0 || Bits % Rule.AsmLanes)
      L.Diags.error(Def, formatv("{0} does not divide into {1} registers",
                                 Type.getMangling(), Rule.AsmLanes));
    else
      Require(Bits / Rule.AsmLanes);
  }
  for (const AsmInput &Input : Rule.AsmInputs)
    Require(getBits(Arch, Input.Type));
  for (const AddressSpace &Space : Arch.AddressSpaces)
    if ((Space.Storage && Rule.When.Storages.contains(*Space.Storage)) ||
        !(Space.InAssembly & Rule.When.Storages).empty() ||
        any_of(Rule.AsmInputs, [&](const AsmInput &Input) {
          return Input.Type == ValueType::getPointer(Space.Number);
        })) {
      Require(Space.Bits);
      for_each(Space.OtherBits, Require);
    }
}

static void checkInlineImage(Loader &L, const Target &Arch, const Record *Def,
                             const InlineImage &Rule) {
  SmallVector<StringRef, 4> Known = {"image"};
  append_range(Known, Rule.Coordinates);
  for (StringRef Rest : drop_begin(split(Rule.Syntax, '$')))
    if (StringRef Name = Rest.take_while(isAlnum); !is_contained(Known, Name))
      L.Diags.error(Def, toString(unknownWord("operand", Name, Known)));
  if (Rule.Coordinates.empty() || !Rule.CoordinateType.holdsIntegers() ||
      Rule.CoordinateType.isVector())
    L.Diags.error(Def,
                  "an image needs one or more coordinates of an integer type");
  for (ValueType Type : {Rule.HandleType, Rule.CoordinateType})
    requireRegister(L, Arch, Def, getBits(Arch, Type));
}

void loadInlineImages(RuleReader &R) {
  auto Rules =
      R.read<InlineImage>("InlineImage", [&](const Condition &When, Fields F) {
        return InlineImage{When,
                           F.string("Dim", Text::Name),
                           R.L.M.save(F.strings("Coordinates", Text::Name)),
                           F.string("Syntax", Text::Prose),
                           F.type("HandleType"),
                           F.type("CoordinateType"),
                           F.bit("InBytes")};
      });
  for (const auto &[Rule, Def] : Rules)
    checkInlineImage(R.L, R.Arch, Def, Rule);
  R.Arch.InlineImages = R.save(Rules);
}

/// The lowerings of \p Owner, narrowed to its conditions, \p When.
static std::vector<Located<Lowering>>
readLowerings(RuleReader &R, const Record *Owner, const Condition &When) {
  Loader &L = R.L;
  std::vector<Located<Lowering>> Rules;
  for (const Record *Def : L.read(Owner).defs("Lowerings")) {
    Lowering Rule = readLowering(L, Def, R.Index);
    std::optional<Condition> Both = intersect(L.M, R.Arch, When, Rule.When);
    if (!Both)
      continue;
    L.LoweringApplies[Def] = true;
    Rule.When = *Both;
    if (!Rule.Asm.empty()) {
      checkAsmOperands(L, Def, Rule);
      checkAsmRegisters(L, R.Arch, Def, Rule);
    }
    for (StringRef Template : {Rule.Instruction, Rule.Asm})
      checkFilled(L, Def, Template, R.Arch, Rule.When);
    Rules.push_back({Rule, Def});
  }
  return Rules;
}

void loadNatives(RuleReader &R) {
  std::vector<Located<Lowering>> ByNative;
  for (const auto &[When, Native] : R.readConditions("Native"))
    for (const auto &[Rule, Def] : readLowerings(R, Native, When)) {
      if (!Rule.AsmInputs.empty())
        R.L.Diags.error(Def, "only a NamedInstruction can take AsmInputs");
      ByNative.push_back({Rule, Native});
    }
  checkDisjoint<Lowering>(R.L, R.Arch, ByNative, "native instructions");
  R.Arch.Natives = indexRules(R.L.M, R.save(ByNative));
}

/// The builder finds a named lowering's pointer by its storage.
static void checkNamed(RuleReader &R, const Record *Def, const Lowering &Rule) {
  if (Rule.Asm.empty())
    R.L.Diags.error(Def, "a lowering of a NamedInstruction needs an Asm");
  for (StorageKind Storage : toList(Rule.When.Storages))
    if (!findPointerSpace(R.Arch, Storage))
      return R.L.Diags.error(
          Def, formatv("a lowering of a NamedInstruction needs Storages that a "
                       "pointer leads to, and {0} is none",
                       quote(getName(Storage))));
}

void loadNamedInstructions(RuleReader &R) {
  NameClaims Names("instruction", R.L.Diags);
  std::vector<NamedInstruction> All;
  for (const auto &[When, Owner] : R.readConditions("NamedInstruction")) {
    Fields F = R.L.read(Owner);
    std::vector<Located<Lowering>> Rules = readLowerings(R, Owner, When);
    for (const auto &[Rule, Def] : Rules)
      checkNamed(R, Def, Rule);
    checkDisjoint<Lowering>(R.L, R.Arch, Rules, "lowerings");
    NamedInstruction Named{F.string("Name", Text::Template), R.save(Rules),
                           F.string("Unordered", Text::Prose),
                           F.number("Align")};
    if (!isPowerOf2_32(Named.Align))
      R.L.Diags.error(Owner, "'Align' must be a power of two");
    if (Names.claim(Named.Name, Owner) && !Rules.empty())
      All.push_back(Named);
  }
  R.Arch.NamedInstructions = R.L.M.save(All);
}

} // namespace atomic_tblgen::generator
