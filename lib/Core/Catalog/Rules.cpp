//===- Rules.cpp - Matching a target's rules ------------------------------===//

#include "Core/Catalog/Rules.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace atomic_tblgen::detail {

const AddressSpace *findAddressSpace(const Target &Arch, unsigned Number) {
  for (const AddressSpace &Space : Arch.AddressSpaces)
    if (Space.Number == Number)
      return &Space;
  return nullptr;
}

const AddressSpace *findAddressSpace(const Target &Arch, StorageKind Storage) {
  for (const AddressSpace &Space : Arch.AddressSpaces)
    if (Space.Storage == Storage)
      return &Space;
  return nullptr;
}

const AddressSpace *findPointerSpace(const Target &Arch, StorageKind Storage) {
  for (const AddressSpace &Space : Arch.AddressSpaces)
    if (Space.Storage == Storage || Space.InAssembly.contains(Storage))
      return &Space;
  return nullptr;
}

unsigned getBits(const Target &Arch, ValueType Type) {
  unsigned Bits = Type.getElementBits();
  if (Type.holdsPointers()) {
    // As in a data layout, an unlisted address space is like the first.
    const AddressSpace *Space = findAddressSpace(Arch, Type.getAddressSpace());
    Bits = (Space ? *Space : Arch.AddressSpaces.front()).Bits;
  }
  return SaturatingMultiply(Bits, std::max(Type.getLanes(), 1U));
}

TypeClass getClass(ValueType Type) {
  if (Type.isVector())
    return Type.getLanes() == 1 ? TypeClass::OneLaneVector : TypeClass::Vector;
  if (Type.holdsPointers())
    return TypeClass::Pointer;
  return Type.holdsFloats() ? TypeClass::Float : TypeClass::Integer;
}

bool matchesBeyondOperation(const Condition &When, const Case &C) {
  return When.Scopes.contains(C.Scope) && When.Orderings.contains(C.Ordering) &&
         When.Paths.contains(C.Path) &&
         When.Results.contains(toResultUse(C.Used)) &&
         C.Promises.includes(When.Promised) &&
         (C.Promises & When.Unpromised).empty() &&
         C.Circumstances.includes(When.Given) &&
         (C.Circumstances & When.Unless).empty() &&
         When.Classes.contains(getClass(C.Type)) &&
         (When.Types.empty() || is_contained(When.Types, C.Type)) &&
         (When.Widths.empty() || is_contained(When.Widths, C.bits())) &&
         (When.ElementWidths.empty() ||
          is_contained(When.ElementWidths,
                       getBits(*C.Arch, C.Type.getElement())));
}

const RuleList<Fact> &getFacts(StringRef Kind, const Target &Arch) {
  static constexpr RuleList<Fact> None{};
  const FactGroup *Group =
      partition_point(Arch.Facts, [&](const FactGroup &Each) {
        return Each.Kind.size() < Kind.size();
      });
  for (; Group != Arch.Facts.end() && Group->Kind.size() == Kind.size();
       ++Group)
    if (Group->Kind.front() == Kind.front() && Group->Kind == Kind)
      return Group->Facts;
  return None;
}

const Lowering *findNative(const Case &C) {
  return findRule(C.Arch->Natives, treatsAsBits(C.Op) ? C.asInteger() : C);
}

const NamedInstruction *findNamed(const Target &Arch, StringRef Name) {
  for (const NamedInstruction &Named : Arch.NamedInstructions)
    if (Named.Name.equals_insensitive(Name))
      return &Named;
  return nullptr;
}

const Lowering *findLowering(const NamedInstruction &Named, const Case &C) {
  const Lowering *Rule = findRule(Named.Lowerings, C);
  return Rule || !treatsAsBits(C.Op) ? Rule
                                     : findRule(Named.Lowerings, C.asInteger());
}

bool hasAsmOperand(const Lowering &Rule, StringRef Slot) {
  return any_of(Rule.AsmOperands,
                [&](StringRef Each) { return Each.contains(Slot); });
}

const InlineImage *findInlineImage(const Case &C) {
  for (const InlineImage &Rule : C.Arch->InlineImages)
    if (Rule.Dim == C.Dim && matches(Rule.When, C))
      return &Rule;
  return nullptr;
}

SmallVector<const Caveat *, 2> findCaveats(const Case &C) {
  SmallVector<const Caveat *, 2> Standing;
  forEachCandidate(C.Arch->Caveats, C, [&](const Caveat &Rule) {
    if ((Rule.LiftedBy & C.Promises).empty() && matches(Rule.When, C))
      Standing.push_back(&Rule);
  });
  return Standing;
}

ScopeKind getReach(const Case &C) {
  const StorageReach *Rule = findRule(C.Arch->Reaches, C);
  return Rule ? Rule->Widest : ScopeKind::System;
}

std::string spell(StringRef Template, const Case &C) {
  std::string Text;
  while (!Template.empty()) {
    auto [Literal, Rest] = Template.split('{');
    StringRef Slot;
    std::tie(Slot, Template) = Rest.split('}');
    Text += Literal;
    if (Slot == "bits")
      Text += std::to_string(C.bits());
    StringRef Filling = Slot == "dim" ? C.Dim : "";
    // The generator has checked that no two apply.
    if (const Spelling *Rule =
            findCandidate(C.Arch->Spellings, C, [&](const Spelling &Each) {
              return Each.Slot == Slot && matches(Each.When, C);
            }))
      Filling = Rule->Text;
    Text += Filling;
  }
  return Text;
}

const SyncScope *findSyncScope(const Target &Arch, VariantProbe Variant,
                               ScopeKind Scope) {
  const SyncScope *Best = nullptr;
  for (const SyncScope &Candidate : Arch.SyncScopes)
    if (Candidate.Scope >= Scope && (!Best || Candidate.Scope < Best->Scope) &&
        Variant.isIn(Candidate.Usable))
      Best = &Candidate;
  return Best;
}

const SyncScope *findSyncScope(const Target &Arch, StringRef Name) {
  for (const SyncScope &Each : Arch.SyncScopes)
    if (is_contained(Each.Names, Name) ||
        (!Name.empty() && Name == Each.OneAddressSpace))
      return &Each;
  return nullptr;
}

std::string describe(const Case &C) {
  if (C.Op == Operation::Fence)
    return "a fence";
  bool IsResource =
      C.Storage == StorageKind::Buffer || C.Storage == StorageKind::Image;
  return (C.Type.getMangling() + " " + C.getOpName() + " on " +
          getName(C.Storage) + (IsResource ? "s" : " memory"))
      .str();
}

} // namespace atomic_tblgen::detail
