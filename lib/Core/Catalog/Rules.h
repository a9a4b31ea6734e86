//===- Rules.h - Matching a target's rules ----------------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CORE_CATALOG_RULES_H
#define ATOMIC_TBLGEN_CORE_CATALOG_RULES_H

#include "Core/Catalog/VariantProbe.h"
#include "Core/Words/Operations.h"
#include "Core/Words/Sentence.h"
#include "atomic-tblgen/Detail/Tables.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"
#include <string>

namespace atomic_tblgen::detail {

const AddressSpace *findAddressSpace(const Target &Arch, unsigned Number);
const AddressSpace *findAddressSpace(const Target &Arch, StorageKind Storage);
/// That of the pointers to \p Storage, be it one that only assembly reaches.
const AddressSpace *findPointerSpace(const Target &Arch, StorageKind Storage);
unsigned getBits(const Target &Arch, ValueType Type);
TypeClass getClass(ValueType Type);

/// One atomic access or fence on one variant: everything that a rule may ask
/// about.
struct Case {
  const Target *Arch = nullptr;
  VariantProbe Variant;
  Operation Op = Operation::Other;
  ValueType Type;
  StorageKind Storage = StorageKind::Generic;
  StringRef Dim;
  StringRef Family; ///< The title of the intrinsic that is called, if one is.
  AtomicOrdering Ordering = AtomicOrdering::Monotonic;
  ScopeKind Scope = ScopeKind::System;
  bool Used = true;
  PathKind Path = PathKind::Selected;
  PromiseSet Promises;
  CircumstanceSet Circumstances;

  const OperationInfo &getOpInfo() const {
    return getInfo(Arch->Operations, Op);
  }
  StringRef getOpName() const { return getOpInfo().Name; }
  unsigned bits() const { return getBits(*Arch, Type); }
  Case asInteger() const { return with(ValueType::getInteger(bits())); }

  Case with(Operation Value) const { return change(&Case::Op, Value); }
  Case with(ValueType Value) const { return change(&Case::Type, Value); }
  Case with(AtomicOrdering Value) const {
    return change(&Case::Ordering, Value);
  }
  Case with(PathKind Value) const { return change(&Case::Path, Value); }
  Case with(StorageKind Value) const { return change(&Case::Storage, Value); }
  Case with(Circumstance Added) const {
    return change(&Case::Circumstances, Circumstances | CircumstanceSet{Added});
  }

  bool has(Circumstance Which) const { return Circumstances.contains(Which); }

private:
  template <typename T> Case change(T Case::*Field, T Value) const {
    Case Changed = *this;
    Changed.*Field = Value;
    return Changed;
  }
};

inline ResultUse toResultUse(bool Used) {
  return Used ? ResultUse::Used : ResultUse::Unused;
}

bool matchesBeyondOperation(const Condition &When, const Case &C);

/// Inline, since most rules are about other operations.
inline bool matchesOnSomeVariant(const Condition &When, const Case &C) {
  return When.Ops.contains(C.Op) && When.Storages.contains(C.Storage) &&
         matchesBeyondOperation(When, C);
}

inline bool matches(const Condition &When, const Case &C) {
  return !C.Variant.isQuietlyOutside(When.Variants) &&
         matchesOnSomeVariant(When, C) && C.Variant.isIn(When.Variants);
}

/// A bit for each of the rules of \p Masks that may match \p C.
inline uint64_t getCandidates(const RuleMasks &Masks, const Case &C) {
  // No rule is about an operation of another catalog.
  auto Get = [](ArrayRef<uint64_t> All, auto Value) {
    return size_t(Value) < All.size() ? All[size_t(Value)] : 0;
  };
  return Get(Masks.Ops, C.Op) & Get(Masks.Storages, C.Storage) &
         Get(Masks.Orderings, C.Ordering) & Get(Masks.Scopes, C.Scope) &
         Get(Masks.Paths, C.Path);
}

template <typename RuleT>
const RuleT *findRule(ArrayRef<RuleT> Rules, const Case &C) {
  const RuleT *Found = llvm::find_if(
      Rules, [&](const RuleT &Rule) { return matches(Rule.When, C); });
  return Found == Rules.end() ? nullptr : Found;
}

/// The first of \p Rules that \p Accepts. It is spared most of those that do
/// not match \p C.
template <typename RuleT, typename AcceptT>
const RuleT *findCandidate(const RuleList<RuleT> &Rules, const Case &C,
                           AcceptT Accepts) {
  if (Rules.Index.empty()) {
    const RuleT *Found = llvm::find_if(Rules, Accepts);
    return Found == Rules.end() ? nullptr : Found;
  }
  const RuleT *First = Rules.begin();
  for (const RuleMasks &Masks : Rules.Index) {
    for (uint64_t Left = getCandidates(Masks, C); Left; Left &= Left - 1)
      if (const RuleT *Rule = First + llvm::countr_zero(Left); Accepts(*Rule))
        return Rule;
    First += std::min<size_t>(RuleMasks::Rules, Rules.end() - First);
  }
  return nullptr;
}

/// Calls \p Visit on each of \p Rules that may match \p C.
template <typename RuleT, typename VisitT>
void forEachCandidate(const RuleList<RuleT> &Rules, const Case &C,
                      VisitT Visit) {
  findCandidate(Rules, C, [&](const RuleT &Rule) {
    Visit(Rule);
    return false;
  });
}

template <typename RuleT>
const RuleT *findRule(const RuleList<RuleT> &Rules, const Case &C) {
  return findCandidate(
      Rules, C, [&](const RuleT &Rule) { return matches(Rule.When, C); });
}

/// The facts of the class \p Kind, whatever their conditions.
const RuleList<Fact> &getFacts(StringRef Kind, const Target &Arch);

/// The first fact of the class \p Kind that holds for \p C.
inline const Fact *findFact(StringRef Kind, const Case &C) {
  return findRule(getFacts(Kind, *C.Arch), C);
}

/// The facts of the class \p Kind that hold for \p C.
inline auto listFacts(StringRef Kind, const Case &C) {
  return llvm::make_filter_range(
      getFacts(Kind, *C.Arch),
      [&C](const Fact &Rule) { return matches(Rule.When, C); });
}

/// Whether a fact of the class \p Kind holds for some atomic on \p C's variant.
inline bool hasFact(StringRef Kind, const Case &C) {
  return llvm::any_of(getFacts(Kind, *C.Arch), [&](const Fact &Rule) {
    return C.Variant.isIn(Rule.When.Variants);
  });
}

/// The instruction that does \p C in one step, caveats aside.
const Lowering *findNative(const Case &C);

/// The instruction that a request can ask for as \p Name.
const NamedInstruction *findNamed(const Target &Arch, StringRef Name);

/// The form of \p Named that does exactly \p C.
const Lowering *findLowering(const NamedInstruction &Named, const Case &C);

/// Whether \p Rule's inline assembly mentions \p Slot, such as "$value".
bool hasAsmOperand(const Lowering &Rule, StringRef Slot);

/// Whether inline assembly alone reaches \p C's storage, through a pointer.
inline bool needsAssembly(const Case &C) {
  return !findAddressSpace(*C.Arch, C.Storage) &&
         findPointerSpace(*C.Arch, C.Storage);
}

/// How inline assembly addresses \p C's image, if it can.
const InlineImage *findInlineImage(const Case &C);

/// The caveats on \p C that none of its promises lifts.
llvm::SmallVector<const Caveat *, 2> findCaveats(const Case &C);

/// The widest scope of the threads that can reach \p C's storage.
ScopeKind getReach(const Case &C);

/// Fills the {slots} of \p Template.
std::string spell(StringRef Template, const Case &C);

/// The narrowest scope that the variant can give and that includes \p Scope.
const SyncScope *findSyncScope(const Target &Arch, VariantProbe Variant,
                               ScopeKind Scope);

/// The scope that IR calls \p Name.
const SyncScope *findSyncScope(const Target &Arch, StringRef Name);

/// "f32 fadd on global memory".
std::string describe(const Case &C);

inline Sentence mention(const Case &C,
                        StringRef General = "instruction for it") {
  return {Topic::Atomic, describe(C), General};
}

} // namespace atomic_tblgen::detail

#endif
