//===- TableLayout.h - The fields of each row, for printing -----*- C++ -*-===//
//
// A structured binding names every field or fails to compile, so a field added
// to Tables.h cannot be forgotten here.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_GENERATOR_TABLELAYOUT_H
#define ATOMIC_TBLGEN_GENERATOR_TABLELAYOUT_H

#include "Model/Model.h"

namespace atomic_tblgen::generator {

/// Gives a type's name in generated code, where `at` is our namespace and `td`
/// that of the tables; a stem for naming arrays of it; and a row's fields.
template <typename T> struct Layout;

#define NAMED(Type, Spelling, ArrayStem)                                       \
  template <> struct Layout<Type> {                                            \
    static constexpr StringRef Name = Spelling;                                \
    static constexpr StringRef Stem = ArrayStem;                               \
  }
#define ENUM(Space, Type) NAMED(Type, #Space "::" #Type, "")
#define ROW(Type, ...)                                                         \
  template <> struct Layout<Type> {                                            \
    static constexpr StringRef Name = "td::" #Type;                            \
    static constexpr StringRef Stem = #Type "List";                            \
    template <typename VisitT>                                                 \
    static void visit(const Type &Row, VisitT Visit) {                         \
      const auto &[__VA_ARGS__] = Row;                                         \
      Visit(__VA_ARGS__);                                                      \
    }                                                                          \
  }

NAMED(unsigned, "unsigned", "Numbers");
NAMED(uint64_t, "uint64_t", "Masks");
NAMED(StringRef, "td::StringRef", "Strings");
NAMED(ValueType, "at::ValueType", "Types");
NAMED(ArrayRef<OverloadRow>, "td::ArrayRef<td::OverloadRow>", "ByIntrinsic");

ENUM(at, Operation);
ENUM(at, StorageKind);
ENUM(at, ScopeKind);
ENUM(at, Promise);
ENUM(at, FindingKind);
ENUM(td, AtomicOrdering);
ENUM(td, PathKind);
ENUM(td, Circumstance);
ENUM(td, GuardKind);
ENUM(td, ShortcutKind);
ENUM(td, ResultUse);
ENUM(td, TypeClass);
ENUM(td, TypeKind);
ENUM(td, Role);

ROW(ReleaseRange, First, Last);
ROW(Variant, CPU, Features, Release);
ROW(Setting, Release, Version, Modes, Which);
ROW(Processor, Name, Arch, Aliases, Settings, LastVersion);
ROW(Condition, Variants, Ops, Types, Classes, Widths, ElementWidths, Storages,
    Orderings, Scopes, Results, Paths, Promised, Unpromised, Given, Unless);
ROW(RuleMasks, Ops, Storages, Orderings, Scopes, Paths);
ROW(FactField, Name, Text);
ROW(Fact, When, Fields, Promises);
ROW(FactGroup, Kind, Facts);
ROW(AsmInput, Name, Type);
ROW(Lowering, When, Instruction, Asm, AsmLanes, AsmOperands, AsmEnd, AsmInputs);
ROW(NamedInstruction, Name, Lowerings, Unordered, Align);
ROW(Spelling, When, Slot, Text);
ROW(InlineImage, When, Dim, Coordinates, Syntax, HandleType, CoordinateType,
    InBytes);
ROW(Caveat, When, LiftedBy, Why);
ROW(Limit, When, Why, Finding);
ROW(StorageReach, When, Widest);
ROW(AddressTest, When, Tested, Callee, Instruction, Finding, Why);
ROW(OrderingCode, When, Before, After);
ROW(Guard, Kind, Name, Type, Argument, Instruction, Ordering, Scope, Storage);
ROW(Sequence, When, Access, Before, After, Between);
ROW(CachePolicy, When, Value);
ROW(Shortcut, When, Kind);
ROW(LaneCall, Callee, Operands);
ROW(JointRetry, When, Self, Active, Match, Broadcast, Sync);
ROW(SpeedRules, Shortcuts, JointRetries, FasterStorages);
ROW(Fault, When, Finding, What, IfUnsure, Name, Before, After, Families,
    Uncertain, InArithmetic);
ROW(Unheeded, When, LiftedBy, Finding);
ROW(ExpandsTo, When, Path, Becomes);
ROW(LoopStorage, When, LoopsIn);
ROW(FoldsTo, When, Becomes, Identity);
ROW(Respelling, Releases, From, To);
ROW(CompilerRules, Faults, UnheededCaveats, Expansions, LoopStorages, Folds,
    Versions);
ROW(AddressSpace, Number, Bits, OtherBits, OffsetBits, Storage, InAssembly,
    When);
ROW(SyncScope, Scope, Names, Aliases, OneAddressSpace, Usable);
ROW(AsmRegister, Bits, Constraint);
ROW(OperationInfo, Op, Name, Arithmetic);
ROW(Target, Name, Triple, Operations, IntrinsicPrefix, VersionPrefix, Versions,
    Modes, AddressSpaces, SyncScopes, UnqualifiedScope, AsmRegisters,
    DeadAttributes, Natives, NamedInstructions, Spellings, InlineImages,
    Caveats, Limits, Reaches, AddressTests, OrderingCodes, Sequences,
    CachePolicies, Facts, Speed, LLVM);
ROW(TypeSlot, Kind, Use, Default, NamedFrom);
ROW(TypeRef, Fixed, Slot);
ROW(Operand, Name, Use, Type, Uniform);
ROW(OperationCode, Number, Text, Op);
ROW(OperationField, Name, Operand, Codes);
ROW(Intrinsic, Name, Title, Arch, Op, Slots, Data, HasResult, Operands,
    Properties, Dim, Scope, Ordering, Unordered, Releases, OpField, SettledBy);
ROW(RemovedIntrinsic, Name, LastSeenIn, Replacement, Upgrade, Readers, Op,
    Ordering, Scope, Promises, ReaderAgrees, Successor, SuccessorAtZero,
    FlagPolicy);
ROW(Support, Variants, Results, Instruction, NameLength, Code);
ROW(ChosenField, Variants, Operand, Name, Lowest, Highest, Step, Default, Shift,
    Needs, Adds);
ROW(OverloadRow, MangledName, Types, Storage, Supports, Fields);
ROW(Option, Word, Concerns, Makes);
ROW(Call, Generic, Specific, Op, Type, Ordering, FailureOrdering, Scope,
    Promises, Tags, Assumes);
ROW(Frontend, Name, Promises, Options, Calls, KeepsOperation, TakesArrays,
    HasWrappers, WrapperTargets, WrapperHeader);
ROW(IntrinsicTables, DefaultRelease, Intrinsics, NumInDefault, NameHash,
    NameLengths, Removed);
ROW(OverloadTables, Releases, Operations, Targets, Processors, Variants,
    Overloads, Portable, Frontends, Respellings);

#undef ROW
#undef ENUM
#undef NAMED

} // namespace atomic_tblgen::generator

#endif
