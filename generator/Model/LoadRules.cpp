//===- LoadRules.cpp - The rules that stand alone under a target ----------===//

#include "Core/Rules.h"
#include "Model/Conditions.h"
#include "llvm/Config/llvm-config.h"

using namespace llvm;

namespace atomic_tblgen::generator {

void checkSlots(Loader &L, const Record *Def, StringRef Template,
                unsigned Target, ArrayRef<StringRef> Others) {
  SmallVector<StringRef, 32> Known = {"bits"};
  append_range(Known, Others);
  for (const Spelling &Rule : L.M.Targets[Target].Spellings)
    if (!is_contained(Known, Rule.Slot))
      Known.push_back(Rule.Slot);
  while (Template.contains('{')) {
    StringRef Slot;
    std::tie(Slot, Template) = Template.split('{').second.split('}');
    if (!is_contained(Known, Slot))
      L.Diags.error(Def, toString(unknownWord("slot", Slot, Known)));
  }
}

Lowering readLowering(Loader &L, const Record *Def, unsigned Target) {
  Fields F = L.read(Def);
  Lowering Rule{readCondition(L, Def, Target),
                F.string("Instruction", Text::Template),
                F.bit("Selected"),
                F.string("Asm", Text::Template),
                F.number("AsmLanes"),
                F.optionalWord<StorageKind>("LoopsIn")};
  if (L.LoweringApplies.try_emplace(Def, false).second) {
    if (Rule.Instruction.empty())
      L.Diags.error(Def, "a lowering needs an instruction");
    checkSlots(L, Def, Rule.Instruction, Target);
    checkSlots(L, Def, Rule.Asm, Target);
  }
  return Rule;
}

namespace {

class RuleLoader {
public:
  RuleLoader(Loader &L, unsigned Index, ArrayRef<const Record *> Defs)
      : L(L), Index(Index), Arch(L.M.Targets[Index]), Defs(Defs) {}
  void load();

private:
  template <typename RuleT, typename ReadT>
  std::vector<Located<RuleT>> readAll(StringRef Class, ReadT Read);
  template <typename RuleT>
  ArrayRef<RuleT> save(const std::vector<Located<RuleT>> &Rules);

  void loadSpellings();
  void loadNatives();
  void checkAsm(const Record *Def, const Lowering &Rule);

  Loader &L;
  unsigned Index;
  Target &Arch;
  ArrayRef<const Record *> Defs;
};

} // namespace

template <typename RuleT, typename ReadT>
std::vector<Located<RuleT>> RuleLoader::readAll(StringRef Class, ReadT Read) {
  std::vector<Located<RuleT>> Rules;
  const Record *Base = L.Records.getClass(Class);
  for (const Record *Def : Defs) {
    if (!Def->isSubClassOf(Base))
      continue;
    Condition When = readCondition(L, Def, Index);
    if (!canApply(Arch, When))
      L.Diags.error(Def, "this rule can never apply: no processor, operation "
                         "and type meets all of its conditions");
    Rules.push_back({Read(When, L.read(Def)), Def});
  }
  return Rules;
}

template <typename RuleT>
ArrayRef<RuleT> RuleLoader::save(const std::vector<Located<RuleT>> &Rules) {
  std::vector<RuleT> Bare;
  Bare.reserve(Rules.size());
  for (const Located<RuleT> &Each : Rules)
    Bare.push_back(Each.Rule);
  return L.M.save(Bare);
}

void RuleLoader::loadSpellings() {
  auto Rules =
      readAll<Spelling>("Spelling", [](const Condition &When, Fields F) {
        return Spelling{When, F.string("Slot", Text::Name),
                        F.string("Text", Text::Template)};
      });
  MapVector<StringRef, std::vector<Located<Spelling>>> BySlot;
  for (const Located<Spelling> &Each : Rules)
    BySlot[Each.Rule.Slot].push_back(Each);
  for (const auto &[Slot, OfSlot] : BySlot)
    checkDisjoint<Spelling>(L, Arch, OfSlot, "spellings");
  Arch.Spellings = save(Rules);
}

void RuleLoader::checkAsm(const Record *Def, const Lowering &Rule) {
  auto Require = [&](unsigned Bits) {
    if (none_of(Arch.AsmRegisters,
                [&](const AsmRegister &Each) { return Each.Bits == Bits; }))
      L.Diags.error(Def,
                    formatv("inline assembly needs a register of {0} bits, "
                            "and {1} has none",
                            Bits, Arch.Name));
  };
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
  for (const AddressSpace &Space : Arch.AddressSpaces)
    if (Space.Storage && Rule.When.Storages.contains(*Space.Storage))
      Require(Space.Bits);
}

void RuleLoader::loadNatives() {
  std::vector<Located<Lowering>> Rules;
  auto Natives = readAll<Condition>(
      "Native", [](const Condition &When, Fields) { return When; });
  for (const auto &[When, Native] : Natives)
    for (const Record *Def : L.read(Native).defs("Lowerings")) {
      Lowering Rule = readLowering(L, Def, Index);
      std::optional<Condition> Both = intersect(L.M, Arch, When, Rule.When);
      if (!Both)
        continue;
      L.LoweringApplies[Def] = true;
      Rule.When = *Both;
      if (!Rule.Asm.empty())
        checkAsm(Def, Rule);
      Rules.push_back({Rule, Native});
    }
  checkDisjoint<Lowering>(L, Arch, Rules, "native instructions");
  Arch.Natives = save(Rules);
}

static std::optional<FindingKind> readFaultFinding(const Fields &F) {
  const Record *Finding = F.def("Finding");
  if (Finding && Finding->getName() == "Slower")
    return std::nullopt;
  return F.toWord<FindingKind>(Finding);
}

void RuleLoader::load() {
  loadSpellings();
  loadNatives();

  Arch.Caveats =
      save(readAll<Caveat>("Caveat", [](const Condition &When, Fields F) {
        return Caveat{When, F.words<Promise>("LiftedBy"),
                      F.string("Why", Text::Prose),
                      F.optionalWord<FindingKind>("Unchecked")};
      }));
  Arch.Tags = save(readAll<Tag>("Tag", [](const Condition &When, Fields F) {
    return Tag{When, F.string("Name", Text::Name)};
  }));
  Arch.Limits =
      save(readAll<Limit>("Limit", [](const Condition &When, Fields F) {
        return Limit{When, F.string("Why", Text::Prose),
                     F.word<FindingKind>("Finding")};
      }));

  auto Faults = readAll<Fault>("Fault", [](const Condition &When, Fields F) {
    return Fault{When, readFaultFinding(F), F.string("What", Text::Prose),
                 F.bit("UnlessVolatile")};
  });
  erase_if(Faults, [&](const Located<Fault> &Each) {
    return !is_contained(L.read(Each.Def).numbers("LLVM"), LLVM_VERSION_MAJOR);
  });
  Arch.Faults = save(Faults);

  auto Sequences =
      readAll<Sequence>("Sequence", [](const Condition &When, Fields F) {
        return Sequence{When, F.word<AtomicOrdering>("Access"),
                        F.word<AtomicOrdering>("Before"),
                        F.word<AtomicOrdering>("After")};
      });
  checkDisjoint<Sequence>(L, Arch, Sequences, "sequences");
  Arch.Sequences = save(Sequences);

  auto Policies =
      readAll<CachePolicy>("CachePolicy", [](const Condition &When, Fields F) {
        return CachePolicy{When, F.number("Value")};
      });
  checkDisjoint<CachePolicy>(L, Arch, Policies, "cache policies");
  Arch.CachePolicies = save(Policies);
}

void loadRules(Loader &L) {
  std::vector<std::vector<const Record *>> ByTarget(L.M.Targets.size());
  for (const Record *Def : getDefs(L.Records, "TargetRule"))
    if (std::optional<unsigned> Index = L.findTarget(L.read(Def).def("Target")))
      ByTarget[*Index].push_back(Def);
  for (auto [Index, Defs] : enumerate(ByTarget))
    RuleLoader(L, Index, Defs).load();
}

} // namespace atomic_tblgen::generator
