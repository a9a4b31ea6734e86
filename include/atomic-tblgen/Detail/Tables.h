//===- Tables.h - The layout of generated tables ----------------*- C++ -*-===//
//
// Not public: only generated code names these types, and it must come from the
// generator of the same release. td/Schema says what the fields mean.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_DETAIL_TABLES_H
#define ATOMIC_TBLGEN_DETAIL_TABLES_H

#include "atomic-tblgen/Detail/RuleTables.h"

namespace atomic_tblgen::detail {

struct OperationInfo {
  Operation Op;
  StringRef Name;
  StringRef Arithmetic; ///< An intrinsic's base name, or empty.
};

//===----------------------------------------------------------------------===//
// Targets
//===----------------------------------------------------------------------===//

struct AddressSpace {
  unsigned Number;
  unsigned Bits;
  ArrayRef<unsigned> OtherBits;
  unsigned OffsetBits;
  std::optional<StorageKind> Storage;
  StorageSet InAssembly;
  Condition When;
};

struct SyncScope {
  ScopeKind Scope;
  ArrayRef<StringRef> Names;
  ArrayRef<StringRef> Aliases;
  StringRef OneAddressSpace;
  VariantSet Usable;
};

struct AsmRegister {
  unsigned Bits;
  StringRef Constraint;
};

struct Target {
  StringRef Name;
  StringRef Triple;
  ArrayRef<OperationInfo> Operations; ///< The catalog's.
  StringRef IntrinsicPrefix;
  StringRef VersionPrefix;
  ArrayRef<unsigned> Versions;
  ArrayRef<StringRef> Modes;
  ArrayRef<AddressSpace> AddressSpaces;
  ArrayRef<SyncScope> SyncScopes;
  ScopeKind UnqualifiedScope;
  ArrayRef<AsmRegister> AsmRegisters;
  ArrayRef<StringRef> DeadAttributes;
  RuleList<Lowering> Natives;
  ArrayRef<NamedInstruction> NamedInstructions;
  RuleList<Spelling> Spellings;
  ArrayRef<InlineImage> InlineImages;
  RuleList<Caveat> Caveats;
  RuleList<Limit> Limits;
  ArrayRef<StorageReach> Reaches;
  ArrayRef<AddressTest> AddressTests;
  ArrayRef<OrderingCode> OrderingCodes;
  RuleList<Sequence> Sequences;
  ArrayRef<CachePolicy> CachePolicies;
  ArrayRef<FactGroup> Facts; ///< By the length of their kinds.
  SpeedRules Speed;
  CompilerRules LLVM;
};

//===----------------------------------------------------------------------===//
// Intrinsics
//===----------------------------------------------------------------------===//

enum class TypeKind : uint8_t { Int, Float, Pointer, Any, Fixed };

enum class Role : uint8_t {
  Data,
  Compare,
  Address,
  Pointer,
  Index,
  OptionalIndex,
  Immediate,
  CachePolicy,
  Ordering,
  Scope,
  Volatile,
  Chosen,
};

/// One of the types in a mangled name.
struct TypeSlot {
  TypeKind Kind;
  Role Use;
  ValueType Default;
  /// The first release whose names have this type. Earlier ones take only
  /// Default. Such slots come last.
  unsigned NamedFrom;
};

struct TypeRef {
  ValueType Fixed;
  int Slot = -1;

  constexpr bool isOverloaded() const { return Slot >= 0; }
  ValueType get(ArrayRef<ValueType> SlotTypes) const {
    return isOverloaded() ? SlotTypes[Slot] : Fixed;
  }
};

struct Operand {
  StringRef Name;
  Role Use;
  TypeRef Type;
  bool Uniform;
};

struct OperationCode {
  unsigned Number;
  StringRef Text;
  Operation Op;
};

/// It has no codes unless an immediate chooses what the intrinsic does.
struct OperationField {
  StringRef Name;
  unsigned Operand;              ///< An index into the intrinsic's operands.
  ArrayRef<OperationCode> Codes; ///< The default first.
};

struct Intrinsic {
  StringRef Name;
  StringRef Title;
  unsigned Target;
  Operation Op;
  ArrayRef<TypeSlot> Slots;
  TypeRef Data;
  bool HasResult;
  ArrayRef<Operand> Operands;
  ArrayRef<StringRef> Properties;
  StringRef Dim;
  std::optional<ScopeKind> Scope;
  AtomicOrdering Ordering;
  StringRef Unordered;
  ReleaseRange Releases;
  OperationField OpField;
  StringRef SettledBy;
};

struct RemovedIntrinsic {
  StringRef Name;
  unsigned LastSeenIn;
  StringRef Replacement;
  StringRef Upgrade; ///< Empty if LLVM's reader leaves the call as it is.
  ReleaseRange Readers;

  std::optional<Operation> Op;
  std::optional<AtomicOrdering> Ordering;
  ScopeKind Scope;
  PromiseSet Promises;
  bool ReaderAgrees;

  StringRef Successor;
  StringRef SuccessorAtZero;
  unsigned FlagPolicy;
};

/// Where an overload works, and what it becomes there.
struct Support {
  VariantSet Variants;
  EnumSet<ResultUse> Results;
  StringRef Instruction;
  unsigned NameLength; ///< The mangled name's length in these releases.
  unsigned Code;       ///< The number of its OperationCode, if it has one.
};

struct ChosenField {
  VariantSet Variants;
  unsigned Operand; ///< An index into the intrinsic's operands.
  StringRef Name;
  unsigned Lowest;
  unsigned Highest;
  unsigned Step;
  unsigned Default;
  unsigned Shift;
  StringRef Needs;
  StringRef Adds;
};

struct OverloadRow {
  StringRef MangledName;
  ArrayRef<ValueType> Types;
  StorageKind Storage;
  ArrayRef<Support> Supports;
  ArrayRef<ChosenField> Fields;
};

//===----------------------------------------------------------------------===//
// Front ends
//===----------------------------------------------------------------------===//

struct Option {
  StringRef Word;
  Promise Concerns;
  bool Makes;
};

struct Call {
  StringRef Generic;
  StringRef Specific;
  Operation Op;
  ValueType Type;
  AtomicOrdering Ordering;
  std::optional<AtomicOrdering> FailureOrdering;
  ScopeKind Scope;
  PromiseSet Promises;
  ArrayRef<StringRef> Tags;
  std::optional<StorageKind> Assumes;
};

struct Frontend {
  StringRef Name;
  PromiseSet Promises;
  ArrayRef<Option> Options;
  ArrayRef<Call> Calls;
  bool KeepsOperation;
  bool TakesArrays;
  bool HasWrappers;
  ArrayRef<StringRef> WrapperTargets;
  StringRef WrapperHeader;
};

//===----------------------------------------------------------------------===//
// Roots
//===----------------------------------------------------------------------===//

/// What --gen-intrinsic-tables defines.
struct IntrinsicTables {
  unsigned DefaultRelease;
  /// The default release's come first, and there are NumInDefault of them.
  ArrayRef<Intrinsic> Intrinsics;
  unsigned NumInDefault;
  /// Open addressing on hashName(): an index into Intrinsics plus one, or zero.
  /// Its size is a power of two, and it is never full.
  ArrayRef<uint32_t> NameHash;
  /// Bit N % 64 is set if some name is N characters long.
  uint64_t NameLengths;
  ArrayRef<RemovedIntrinsic> Removed;
};

/// What --gen-overloads defines.
struct OverloadTables {
  ArrayRef<unsigned> Releases;
  ArrayRef<OperationInfo> Operations; ///< Those of atomicrmw come first.
  ArrayRef<Target> Targets;
  ArrayRef<Processor> Processors;
  ArrayRef<Variant> Variants;
  ArrayRef<ArrayRef<OverloadRow>> Overloads; ///< By intrinsic.
  ArrayRef<unsigned> Portable; ///< The intrinsics that serve `op` requests.
  ArrayRef<Frontend> Frontends;
  ArrayRef<Respelling> Respellings;
};

uint64_t hashName(StringRef Name);

} // namespace atomic_tblgen::detail

#endif
