//===- RuleTables.h - The layout of processors and rules --------*- C++ -*-===//
//
// Not public. Tables.h joins these into a catalog.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_DETAIL_RULETABLES_H
#define ATOMIC_TBLGEN_DETAIL_RULETABLES_H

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
  /// The last setting that fits applies. A release that lacks the processor has
  /// none.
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
  SpacesExcluded,
  ReadOnlyMemory,
  UniformAddress,
  LoadPrecedes,
  UniformLoadFollows,
  DecidesBranch,
  UniformLoadPrecedes,
  UniformBranch,
  UsedAfterFence,
  AbsorbsFence,
  AtBarrier,
  Unfenced,
  StrictFloats,
  FlushesF32,
  FlushesAll,
  ConvergenceTokens,
  Unoptimized,
  NoAliasInReach,
  InCallee,
  WaitKept,
  NothingInFlight,
  NoAccessExposed,
  LastRoundInFlight,
  LastRoundInShared
};

using CircumstanceSet = EnumSet<Circumstance>;
using StorageSet = EnumSet<StorageKind>;

/// The operations that a rule covers if its Ops is empty.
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
  CircumstanceSet Given;
  CircumstanceSet Unless;
};

/// For some rules in a row, and by the value of a case's field, a bit for each
/// rule that allows the value.
struct RuleMasks {
  static constexpr unsigned Rules = 64;

  ArrayRef<uint64_t> Ops;
  ArrayRef<uint64_t> Storages;
  ArrayRef<uint64_t> Orderings;
  ArrayRef<uint64_t> Scopes;
  ArrayRef<uint64_t> Paths;
};

/// Rules of a class that the planner searches often.
template <typename RuleT> struct RuleList : ArrayRef<RuleT> {
  ArrayRef<RuleMasks> Index; ///< Empty for a short list.
};

struct FactField {
  StringRef Name;
  StringRef Text;
};

/// A rule of one of the classes in td/Schema/Facts.td.
struct Fact {
  Condition When;
  ArrayRef<FactField> Fields;
  PromiseSet Promises; ///< Those that any of its fields name.

  StringRef get(StringRef Field) const {
    for (const FactField &Each : Fields)
      if (Each.Name == Field)
        return Each.Text;
    llvm_unreachable("the fact's class has no such field");
  }
};

struct FactGroup {
  StringRef Kind;
  RuleList<Fact> Facts;
};

struct AsmInput {
  StringRef Name;
  ValueType Type;
};

struct Lowering {
  Condition When;
  StringRef Instruction;
  StringRef Asm;
  unsigned AsmLanes;
  ArrayRef<StringRef> AsmOperands;
  StringRef AsmEnd;
  ArrayRef<AsmInput> AsmInputs; ///< The pointers first.
};

struct NamedInstruction {
  StringRef Name;
  ArrayRef<Lowering> Lowerings;
  StringRef Unordered;
  unsigned Align;
};

struct Spelling {
  Condition When;
  StringRef Slot;
  StringRef Text;
};

struct InlineImage {
  Condition When;
  StringRef Dim;
  ArrayRef<StringRef> Coordinates;
  StringRef Syntax;
  ValueType HandleType;
  ValueType CoordinateType;
  bool InBytes;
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

struct StorageReach {
  Condition When;
  ScopeKind Widest;
};

struct AddressTest {
  Condition When;
  StorageKind Tested;
  StringRef Intrinsic;
  StringRef Instruction;
  std::optional<FindingKind> Finding; ///< None if it is only for speed.
  StringRef Why;
};

struct OrderingCode {
  Condition When;
  ArrayRef<StringRef> Before;
  ArrayRef<StringRef> After;
};

enum class GuardKind : uint8_t {
  Fence,
  Wait,
  CompilerBarrier,
  BackEndBarrier,
  Lanes,
  Separator
};

struct Guard {
  GuardKind Kind;
  /// A wait's intrinsic or assembly, or a lane guard's constraint.
  StringRef Name;

  // Of a wait.
  ValueType Type; ///< Void for assembly.
  unsigned Operand;
  StringRef Instruction;

  // Of a fence.
  AtomicOrdering Ordering;
  std::optional<ScopeKind> Scope;
  std::optional<StorageKind> Storage;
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
// Rules about speed
//===----------------------------------------------------------------------===//

enum class ShortcutKind : uint8_t { LargeAddend, IntegerExtremum, PackedPair };

struct Shortcut {
  Condition When;
  ShortcutKind Kind;
};

struct LaneCall {
  StringRef Callee;
  ArrayRef<StringRef> Operands;
};

struct JointRetry {
  Condition When;
  LaneCall Self;
  LaneCall Active;
  LaneCall Match;
  LaneCall Broadcast;
  LaneCall Sync; ///< With no Callee if the lanes need none.
};

struct SpeedRules {
  ArrayRef<Shortcut> Shortcuts;
  ArrayRef<JointRetry> JointRetries;
  ArrayRef<AddressTest> FasterStorages;
};

//===----------------------------------------------------------------------===//
// Rules about LLVM
//===----------------------------------------------------------------------===//

struct Fault {
  Condition When;
  std::optional<FindingKind> Finding; ///< None if the code is only slower.
  StringRef What;
  StringRef IfUnsure;
  StringRef Name;
  ArrayRef<Guard> Before;
  ArrayRef<Guard> After;
  ArrayRef<StringRef> Families; ///< By their titles.
  bool Uncertain;
  bool InArithmetic;

  bool hasGuards() const { return !Before.empty() || !After.empty(); }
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

struct Respelling {
  ReleaseRange Releases;
  StringRef From;
  StringRef To;
};

/// What LLVM does with one target's atomics.
struct CompilerRules {
  RuleList<Fault> Faults;
  ArrayRef<Unheeded> UnheededCaveats;
  ArrayRef<ExpandsTo> Expansions;
  ArrayRef<LoopStorage> LoopStorages;
  ArrayRef<FoldsTo> Folds;
  ArrayRef<ReleaseRange> Versions; ///< The releases with each ISA version.
};

} // namespace atomic_tblgen::detail

#endif
