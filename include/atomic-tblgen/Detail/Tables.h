//===- Tables.h - The layout of generated tables ----------------*- C++ -*-===//
//
// Not public: only generated code names these types, and it must come from the
// generator of the same release. td/Schema says what the fields mean.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_DETAIL_TABLES_H
#define ATOMIC_TBLGEN_DETAIL_TABLES_H

#include "atomic-tblgen/ValueType.h"
#include "atomic-tblgen/Words.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Bitset.h"
#include <optional>

namespace atomic_tblgen::detail {

using llvm::ArrayRef;
using llvm::AtomicOrdering;
using llvm::StringRef;

//===----------------------------------------------------------------------===//
// Processors
//===----------------------------------------------------------------------===//

/// Processors, at some ISA version and in some mode, that no rule tells apart.
/// The generator turns features into sets of these.
struct Variant {
  unsigned Processor; ///< The one that stands for the rest.
  StringRef Features; ///< What makes it this variant, as llc's -mattr.
};

constexpr unsigned MaxVariants = 256;
using VariantSet = llvm::Bitset<MaxVariants>;

/// The variant that a processor is, from one ISA version on.
struct Setting {
  unsigned Version;
  uint32_t Modes; ///< A bit for each of Target::Modes that must be on.
  unsigned Variant;
};

struct Processor {
  StringRef Name;
  unsigned Target;
  ArrayRef<StringRef> Aliases;
  ArrayRef<Setting> Settings; ///< The last one that fits applies.
  unsigned LastVersion;
};

//===----------------------------------------------------------------------===//
// Rules
//===----------------------------------------------------------------------===//

enum class Path : uint8_t { Selected, Widened, Looped, Called };
enum class ResultUse : uint8_t { Used, Unused };
enum class TypeClass : uint8_t {
  Integer,
  Float,
  Pointer,
  Vector,
  OneLaneVector
};

/// The cases that a rule is about. An empty array matches anything.
struct Condition {
  VariantSet Variants;
  EnumSet<Operation> Ops;
  ArrayRef<ValueType> Types;
  EnumSet<TypeClass> Classes;
  ArrayRef<unsigned> Widths;
  EnumSet<StorageKind> Storages;
  EnumSet<AtomicOrdering> Orderings;
  EnumSet<ScopeKind> Scopes;
  EnumSet<ResultUse> Results;
  EnumSet<Path> Paths;
  PromiseSet Promised;
};

struct Lowering {
  Condition When;
  StringRef Instruction;
  bool Selected;
  StringRef Asm;
  unsigned AsmLanes;
  std::optional<StorageKind> LoopsIn;
};

struct Spelling {
  Condition When;
  StringRef Slot;
  StringRef Text;
};

struct Caveat {
  Condition When;
  PromiseSet LiftedBy;
  StringRef Why;
  std::optional<FindingKind> Unchecked;
};

struct Tag {
  Condition When;
  StringRef Name;
};

struct Limit {
  Condition When;
  StringRef Why;
  FindingKind Finding;
};

struct Fault {
  Condition When;
  std::optional<FindingKind> Finding; ///< None if the code is only slower.
  StringRef What;
  bool UnlessVolatile;
};

struct Sequence {
  Condition When;
  AtomicOrdering Access;
  AtomicOrdering Before;
  AtomicOrdering After;
};

struct CachePolicy {
  Condition When;
  unsigned Value;
};

//===----------------------------------------------------------------------===//
// Targets
//===----------------------------------------------------------------------===//

struct AddressSpace {
  unsigned Number;
  unsigned Bits;
  std::optional<StorageKind> Storage;
  Condition When;
};

struct SyncScope {
  ScopeKind Scope;
  ArrayRef<StringRef> Names;
  ArrayRef<StringRef> Aliases;
  VariantSet Usable;
};

struct AsmRegister {
  unsigned Bits;
  StringRef Constraint;
};

struct Target {
  StringRef Name;
  StringRef Triple;
  StringRef IntrinsicPrefix;
  StringRef VersionPrefix;
  ArrayRef<unsigned> Versions;
  ArrayRef<StringRef> Modes;
  ArrayRef<AddressSpace> AddressSpaces;
  ArrayRef<SyncScope> SyncScopes;
  ArrayRef<AsmRegister> AsmRegisters;
  ArrayRef<StringRef> DeadAttributes;
  ArrayRef<Lowering> Natives;
  ArrayRef<Spelling> Spellings;
  ArrayRef<Caveat> Caveats;
  ArrayRef<Tag> Tags;
  ArrayRef<Limit> Limits;
  ArrayRef<Fault> Faults;
  ArrayRef<Sequence> Sequences;
  ArrayRef<CachePolicy> CachePolicies;
};

//===----------------------------------------------------------------------===//
// Intrinsics
//===----------------------------------------------------------------------===//

enum class TypeKind : uint8_t { Int, Float, Pointer, Any, Fixed };

enum class Role : uint8_t {
  Data,
  Compare,
  Address,
  Index,
  OptionalIndex,
  Immediate,
  CachePolicy,
  Ordering,
  Scope,
};

/// One of the types in a mangled name.
struct TypeSlot {
  TypeKind Kind;
  Role Use;
  ValueType Default;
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
};

struct RemovedIntrinsic {
  StringRef Name;
  unsigned LastSeenIn;
  StringRef Replacement;
  StringRef Upgrade; ///< Empty if LLVM's reader leaves the call as it is.
};

/// Where an overload works, and what it becomes there.
struct Support {
  VariantSet Variants;
  EnumSet<ResultUse> Results;
  StringRef Instruction;
};

struct OverloadRow {
  StringRef MangledName;
  ArrayRef<ValueType> Types;
  StorageKind Storage;
  ArrayRef<Support> Supports;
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
};

//===----------------------------------------------------------------------===//
// Roots
//===----------------------------------------------------------------------===//

/// What --gen-intrinsic-tables defines.
struct IntrinsicTables {
  ArrayRef<Intrinsic> Intrinsics;
  /// Open addressing on hashName(): an index into Intrinsics plus one, or zero.
  /// Its size is a power of two, and it is never full.
  ArrayRef<uint32_t> NameHash;
  /// Bit N % 64 is set if some name is N characters long.
  uint64_t NameLengths;
  ArrayRef<RemovedIntrinsic> Removed;
};

/// What --gen-overloads defines.
struct OverloadTables {
  ArrayRef<Target> Targets;
  ArrayRef<Processor> Processors;
  ArrayRef<Variant> Variants;
  ArrayRef<ArrayRef<OverloadRow>> Overloads; ///< By intrinsic.
  ArrayRef<unsigned> Portable; ///< The intrinsics that serve `op` requests.
  ArrayRef<Frontend> Frontends;
};

uint64_t hashName(StringRef Name);

} // namespace atomic_tblgen::detail

#endif
