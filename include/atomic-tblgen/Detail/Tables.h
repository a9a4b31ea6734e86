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

/// Major versions of LLVM.
struct ReleaseRange {
  unsigned First = 0;
  unsigned Last = ~0U;

  constexpr bool contains(unsigned Release) const {
    return First <= Release && Release <= Last;
  }
};

/// Processors, at some ISA version, in some mode and under one release of LLVM,
/// that no rule tells apart. The generator turns features into sets of these.
struct Variant {
  unsigned Processor; ///< The one that stands for the rest.
  StringRef Features; ///< What makes it this variant, as llc's -mattr.
  unsigned Release;
};

constexpr unsigned MaxVariants = 1024;
using VariantSet = llvm::Bitset<MaxVariants>;

/// The variant that a processor is, from one ISA version on.
struct Setting {
  unsigned Release;
  unsigned Version;
  uint32_t Modes; ///< A bit for each of Target::Modes that must be on.
  unsigned Variant;
};

struct Processor {
  StringRef Name;
  unsigned Target;
  ArrayRef<StringRef> Aliases;
  /// The last one that fits applies. A release that lacks it has none.
  ArrayRef<Setting> Settings;
  unsigned LastVersion;
};

//===----------------------------------------------------------------------===//
// Rules
//===----------------------------------------------------------------------===//

enum class PathKind : uint8_t { Selected, Widened, Looped, Called };
enum class ResultUse : uint8_t { Used, Unused };
enum class TypeClass : uint8_t {
  Integer,
  Float,
  Pointer,
  Vector,
  OneLaneVector
};
enum class Circumstance : uint8_t {
  Volatile,
  Weak,
  OneAddressSpace,
  InLoop,
  IdentityOperand,
  TaggedFunction,
  UniformOperands,
  SpacesExcluded
};

using StorageSet = EnumSet<StorageKind>;

/// The operations of a rule that names none.
constexpr EnumSet<Operation> AnyAccess = [] {
  EnumSet<Operation> Set = EnumSet<Operation>::all();
  Set.erase(Operation::Fence);
  return Set;
}();

/// The cases that a rule is about. An empty array matches anything.
struct Condition {
  VariantSet Variants;
  EnumSet<Operation> Ops;
  ArrayRef<ValueType> Types;
  EnumSet<TypeClass> Classes;
  ArrayRef<unsigned> Widths;
  ArrayRef<unsigned> ElementWidths;
  StorageSet Storages;
  EnumSet<AtomicOrdering> Orderings;
  EnumSet<ScopeKind> Scopes;
  EnumSet<ResultUse> Results;
  EnumSet<PathKind> Paths;
  PromiseSet Promised;
  PromiseSet Unpromised;
  EnumSet<Circumstance> Given;
  EnumSet<Circumstance> Unless;
};

struct Lowering {
  Condition When;
  StringRef Instruction;
  StringRef Asm;
  unsigned AsmLanes;
  ArrayRef<StringRef> AsmOperands;
  StringRef AsmEnd;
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
};

struct Limit {
  Condition When;
  StringRef Why;
  FindingKind Finding;
};

struct PlatformRisk {
  Condition When;
  StringRef Shows;
  StringRef Why;
};

struct StorageReach {
  Condition When;
  ScopeKind Widest;
};

struct AddressTest {
  Condition When;
  StorageKind Tested;
  StringRef Intrinsic;
  StringRef Instruction;
  FindingKind Finding;
  StringRef Why;
};

struct OrderingCode {
  Condition When;
  ArrayRef<StringRef> Before;
  ArrayRef<StringRef> After;
};

/// A wait if it names an intrinsic, and otherwise a fence.
struct Guard {
  StringRef Intrinsic;
  ValueType Type;
  unsigned Operand;
  StringRef Instruction;

  AtomicOrdering Ordering;
  std::optional<ScopeKind> Scope;
  std::optional<StorageKind> Storage;

  bool isWait() const { return !Intrinsic.empty(); }
};

struct Sequence {
  Condition When;
  AtomicOrdering Access;
  AtomicOrdering Before;
  AtomicOrdering After;
  ArrayRef<Guard> Between;
};

struct CachePolicy {
  Condition When;
  unsigned Value;
};

//===----------------------------------------------------------------------===//
// Rules about LLVM
//===----------------------------------------------------------------------===//

struct Fault {
  Condition When;
  std::optional<FindingKind> Finding; ///< None if the code is only slower.
  StringRef What;
  ArrayRef<Guard> Before;
  ArrayRef<Guard> After;

  bool hasGuards() const { return !Before.empty() || !After.empty(); }
};

struct UnfoldedTest {
  Condition When;
};

struct MissingFromIR {
  Condition When;
};

struct Unselected {
  Condition When;
};

struct Unheeded {
  Condition When;
  PromiseSet LiftedBy;
  FindingKind Finding;
};

struct ExpandsTo {
  Condition When;
  PathKind Path;
  std::optional<Operation> Becomes;
};

struct LoopStorage {
  Condition When;
  StorageKind LoopsIn;
};

struct FoldsTo {
  Condition When;
  Operation Becomes;
  bool Identity;
};

struct Overhead {
  Condition When;
  Promise LiftedBy;
  StringRef What;
};

struct Tag {
  Condition When;
  StringRef Name;
};

struct FunctionTag {
  Condition When;
  StringRef Name;
  PromiseSet Promises;
};

struct FenceAssembly {
  Condition When;
  StringRef End;
};

struct KernelList {
  Condition When;
  StringRef Name;
  StringRef Key;
};

struct LaneSource {
  Condition When;
  StringRef Prefix;
};

struct ModuleLayout {
  Condition When;
  StringRef Text;
};

struct Respelling {
  ReleaseRange Releases;
  StringRef From;
  StringRef To;
};

struct FenceTag {
  Condition When;
  StringRef Prefix;
  StringRef Suffix;
};

/// What LLVM does with one target's atomics.
struct CompilerRules {
  ArrayRef<Fault> Faults;
  ArrayRef<Unselected> NeverSelected;
  ArrayRef<Unheeded> UnheededCaveats;
  ArrayRef<ExpandsTo> Expansions;
  ArrayRef<LoopStorage> LoopStorages;
  ArrayRef<FoldsTo> Folds;
  ArrayRef<Overhead> Overheads;
  ArrayRef<Tag> Tags;
  ArrayRef<FenceTag> FenceTags;
  ArrayRef<MissingFromIR> Missing;
  ArrayRef<UnfoldedTest> UnfoldedTests;
  ArrayRef<FunctionTag> FunctionTags;
  ArrayRef<FenceAssembly> FenceAssemblies;
  ArrayRef<KernelList> KernelLists;
  ArrayRef<LaneSource> LaneSources;
  ArrayRef<ModuleLayout> Layouts;
  ArrayRef<ReleaseRange> Versions; ///< Those that have each of the target's.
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
  StringRef IntrinsicPrefix;
  StringRef VersionPrefix;
  ArrayRef<unsigned> Versions;
  ArrayRef<StringRef> Modes;
  ArrayRef<AddressSpace> AddressSpaces;
  ArrayRef<SyncScope> SyncScopes;
  ScopeKind UnqualifiedScope;
  ArrayRef<AsmRegister> AsmRegisters;
  ArrayRef<StringRef> DeadAttributes;
  ArrayRef<Lowering> Natives;
  ArrayRef<Spelling> Spellings;
  ArrayRef<Caveat> Caveats;
  ArrayRef<Limit> Limits;
  ArrayRef<PlatformRisk> Risks;
  ArrayRef<StorageReach> Reaches;
  ArrayRef<AddressTest> AddressTests;
  ArrayRef<OrderingCode> OrderingCodes;
  ArrayRef<Sequence> Sequences;
  ArrayRef<CachePolicy> CachePolicies;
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
  /// Earlier releases take only Default, and leave it out of the name. Such
  /// slots come last.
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
  ReleaseRange Releases;
};

struct RemovedIntrinsic {
  StringRef Name;
  unsigned LastSeenIn;
  StringRef Replacement;
  StringRef Upgrade; ///< Empty if LLVM's reader leaves the call as it is.

  std::optional<Operation> Op;
  std::optional<AtomicOrdering> Ordering;
  ScopeKind Scope;
  PromiseSet Promises;

  StringRef Successor;
  StringRef SuccessorAtZero;
  unsigned FlagPolicy;
};

/// Where an overload works, and what it becomes there.
struct Support {
  VariantSet Variants;
  EnumSet<ResultUse> Results;
  StringRef Instruction;
  unsigned NameLength; ///< How much of the row's name these releases write.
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
