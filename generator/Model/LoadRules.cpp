//===- LoadRules.cpp - The rules about hardware ---------------------------===//

#include "Core/Catalog/Rules.h"
#include "Model/RuleReader.h"
#include "Model/Slots.h"

using namespace llvm;

namespace atomic_tblgen::generator {

bool RuleReader::mayBeIdle(const Record *Def) const {
  return L.mayApplyElsewhere(Def) || L.read(Def).bit("EveryTarget");
}

static StringRef readIntrinsicName(Loader &L, const Record *Def) {
  StringRef Name = L.read(Def).string("Intrinsic", Text::Name);
  if (!Name.starts_with("llvm."))
    L.Diags.error(Def, "an intrinsic's name begins with 'llvm.'");
  return Name;
}

ArrayRef<Guard> RuleReader::readGuards(const Fields &Owner, StringRef Field) {
  SmallVector<Guard, 4> Guards;
  for (const Record *Def : Owner.defs(Field)) {
    Fields F = L.read(Def);
    Guard &Each = Guards.emplace_back();
    Each.Ordering = AtomicOrdering::Monotonic;
    if (Def->isSubClassOf("WaitGuard")) {
      Each.Kind = GuardKind::Wait;
      Each.Name = readIntrinsicName(L, Def);
      Each.Type = F.type("Type");
      Each.Operand = F.number("Operand");
      Each.Instruction = F.string("Instruction", Text::Name);
      if (getClass(Each.Type) != TypeClass::Integer ||
          !Each.Type.holdsIntegers() ||
          !isUIntN(Each.Type.getElementBits(), Each.Operand))
        L.Diags.error(
            Def, "a wait's type must be an integer that holds its operand");
    } else if (Def->isSubClassOf("AsmWaitGuard")) {
      Each.Kind = GuardKind::Wait;
      Each.Name = F.string("Text", Text::Prose);
      Each.Instruction = Each.Name.split(' ').first;
    } else if (Def->isSubClassOf("LaneGuard")) {
      Each.Kind = GuardKind::Lanes;
      Each.Name = F.string("Constraint", Text::Name);
      if (Field == "Between")
        L.Diags.error(Def, "a lane guard cannot stand between fences");
    } else if (Def->isSubClassOf("SilentGuard")) {
      Each.Kind = F.toWord<GuardKind>(Def).value_or(GuardKind::Separator);
      if (is_contained({GuardKind::Fence, GuardKind::Wait, GuardKind::Lanes},
                       Each.Kind))
        L.Diags.error(Def, "this kind of guard has a class of its own");
    } else {
      Each.Kind = GuardKind::Fence;
      Each.Ordering = F.word<AtomicOrdering>("Ordering");
      Each.Scope = F.soleWord<ScopeKind>("Scope");
      Each.Storage = F.soleWord<StorageKind>("Storage");
      if (Each.Ordering == AtomicOrdering::Monotonic)
        L.Diags.error(Def, "a fence cannot be monotonic");
    }
  }
  return L.M.save(Guards);
}

ArrayRef<AddressTest> RuleReader::loadAddressTests(StringRef Class) {
  auto Tests = read<AddressTest>(Class, [](const Condition &When, Fields F) {
    return AddressTest{When,         F.word<StorageKind>("Tested"),
                       "",           F.string("Instruction", Text::NameOrEmpty),
                       std::nullopt, F.string("Why", Text::Prose)};
  });
  for (auto &[Rule, Def] : Tests) {
    Rule.Intrinsic = readIntrinsicName(L, Def);
    if (Def->isSubClassOf("AddressTest"))
      Rule.Finding = L.read(Def).word<FindingKind>("Finding");
    if (Rule.Tested == StorageKind::Generic ||
        !findAddressSpace(Arch, Rule.Tested))
      L.Diags.error(Def, "a generic pointer cannot be tested for this storage");
  }
  return save(Tests);
}

static void loadSpellings(RuleReader &R) {
  auto Rules =
      R.read<Spelling>("Spelling", [](const Condition &When, Fields F) {
        return Spelling{When, F.string("Slot", Text::Name),
                        F.string("Text", Text::Template)};
      });
  MapVector<StringRef, std::vector<Located<Spelling>>> BySlot;
  for (const Located<Spelling> &Each : Rules)
    BySlot[Each.Rule.Slot].push_back(Each);
  for (const auto &[Slot, OfSlot] : BySlot)
    checkDisjoint<Spelling>(R.L, R.Arch, OfSlot, "spellings");
  R.Arch.Spellings = indexRules(R.L.M, R.save(Rules));

  auto &Slots = R.L.M.TargetInfos[R.Index].Slots;
  for (const Spelling &Rule : R.Arch.Spellings)
    Slots[Rule.Slot].Filled.push_back(Rule.When);
  for (const auto &[When, Def] : R.readConditions("RequiredSlot"))
    Slots[R.L.read(Def).string("Slot", Text::Name)].Required.push_back(When);
}

static void loadOrderingRules(RuleReader &R) {
  Loader &L = R.L;
  auto Codes = R.read<OrderingCode>(
      "OrderingCode", [&](const Condition &When, Fields F) {
        return OrderingCode{When, L.M.save(F.strings("Before", Text::Template)),
                            L.M.save(F.strings("After", Text::Template))};
      });
  for (const auto &[Rule, Def] : Codes)
    for (StringRef Template :
         concat<const StringRef>(Rule.Before, Rule.After)) {
      checkSlots(L, Def, Template, R.Index);
      checkFilled(L, Def, Template, R.Arch, Rule.When);
    }
  R.Arch.OrderingCodes = R.save(Codes);

  auto Sequences =
      R.read<Sequence>("Sequence", [&](const Condition &When, Fields F) {
        return Sequence{When, F.word<AtomicOrdering>("Access"),
                        F.word<AtomicOrdering>("Before"),
                        F.word<AtomicOrdering>("After"),
                        R.readGuards(F, "Between")};
      });
  checkDisjoint<Sequence>(L, R.Arch, Sequences, "sequences");
  R.Arch.Sequences = indexRules(R.L.M, R.save(Sequences));

  auto Policies =
      R.read<CachePolicy>("CachePolicy", [](const Condition &When, Fields F) {
        return CachePolicy{When, F.number("Value")};
      });
  checkDisjoint<CachePolicy>(L, R.Arch, Policies, "cache policies");
  R.Arch.CachePolicies = R.save(Policies);
  R.Arch.UnqualifiedScope =
      L.read(L.M.TargetInfos[R.Index].Def)
          .optionalWord<ScopeKind>("UnqualifiedScope")
          .value_or(Policies.empty() ? ScopeKind::Block : ScopeKind::System);
}

static void loadTargetRules(RuleReader &R) {
  loadSpellings(R);
  loadInlineImages(R);
  loadNatives(R);
  loadNamedInstructions(R);
  R.Arch.Caveats =
      indexRules(R.L.M, R.loadFields<Caveat>("Caveat", "LiftedBy", "Why"));
  R.Arch.Limits =
      indexRules(R.L.M, R.loadFields<Limit>("Limit", "Why", "Finding"));
  loadFacts(R);
  R.Arch.Reaches = R.loadFields<StorageReach>("StorageReach", "Widest");
  R.Arch.AddressTests = R.loadAddressTests("AddressTest");
  loadOrderingRules(R);
  loadSpeedRules(R);
  loadUpstreamRules(R);
  loadCompilerRules(R);
}

void loadRules(Loader &L) {
  std::vector<std::vector<const Record *>> ByTarget(L.M.Targets.size());
  std::vector<const Record *> Common;
  for (const Record *Def : L.Defs.get("TargetRule"))
    if (L.read(Def).bit("EveryTarget"))
      Common.push_back(Def);
    else if (std::optional<unsigned> Index =
                 L.findTarget(L.read(Def).def("Target")))
      ByTarget[*Index].push_back(Def);
  for (auto [Index, Defs] : enumerate(ByTarget)) {
    RuleReader R{L, unsigned(Index), L.M.Targets[Index]};
    for (const Record *Def : Defs)
      R.Own.add(Def);
    for (const Record *Def : Common)
      R.Common.add(Def);
    loadTargetRules(R);
  }
}

} // namespace atomic_tblgen::generator
