//===- Words.cpp - The words of requests, answers and records -------------===//

#include "atomic-tblgen/Words.h"
#include "Core/Words/WordTable.h"

using namespace llvm;

namespace atomic_tblgen {
namespace detail {

#define WORD(Enumerator, Name) {Enum::Enumerator, Name, #Enumerator}
#define WORDS(Type, ...)                                                       \
  template <> ArrayRef<Word<Type>> words<Type>() {                             \
    using Enum = Type;                                                         \
    static constexpr Word<Enum> All[] = {__VA_ARGS__};                         \
    return All;                                                                \
  }

WORDS(Operation, WORD(Xchg, "xchg"), WORD(Add, "add"), WORD(Sub, "sub"),
      WORD(And, "and"), WORD(Nand, "nand"), WORD(Or, "or"), WORD(Xor, "xor"),
      WORD(Max, "max"), WORD(Min, "min"), WORD(UMax, "umax"),
      WORD(UMin, "umin"), WORD(FAdd, "fadd"), WORD(FSub, "fsub"),
      WORD(FMax, "fmax"), WORD(FMin, "fmin"), WORD(FMaximum, "fmaximum"),
      WORD(FMinimum, "fminimum"), WORD(UIncWrap, "uinc_wrap"),
      WORD(UDecWrap, "udec_wrap"), WORD(USubCond, "usub_cond"),
      WORD(USubSat, "usub_sat"), WORD(CmpXchg, "cmpxchg"), WORD(Load, "load"),
      WORD(Store, "store"), WORD(Fence, "fence"))
WORDS(StorageKind, WORD(Generic, "generic"), WORD(Global, "global"),
      WORD(Shared, "shared"), WORD(Private, "private"), WORD(Buffer, "buffer"),
      WORD(Image, "image"), WORD(ClusterShared, "cluster_shared"),
      WORD(Multimem, "multimem"))
WORDS(ScopeKind, WORD(Thread, "thread"), WORD(Subgroup, "subgroup"),
      WORD(Block, "block"), WORD(Cluster, "cluster"), WORD(Device, "device"),
      WORD(System, "system"))
WORDS(AtomicOrdering, WORD(Monotonic, "monotonic"), WORD(Acquire, "acquire"),
      WORD(Release, "release"), WORD(AcquireRelease, "acq_rel"),
      WORD(SequentiallyConsistent, "seq_cst"))
WORDS(Promise, WORD(NoFineGrainedMemory, "no_fine_grained_memory"),
      WORD(NoRemoteMemory, "no_remote_memory"),
      WORD(IgnoreDenormalMode, "ignore_denormal_mode"),
      WORD(Elementwise, "elementwise"), WORD(NotPrivate, "not_private"),
      WORD(SameTypeInWord, "same_type_in_word"),
      WORD(SingleDevice, "single_device"))
WORDS(AddressKind, WORD(Scalar, "scalar"), WORD(Element, "element"),
      WORD(Array, "array"), WORD(ArrayPointer, "array_pointer"))
WORDS(VerdictKind, WORD(Native, "native"), WORD(Emulated, "emulated"),
      WORD(Unsupported, "unsupported"))
WORDS(SeverityKind, WORD(Error, "error"), WORD(Warning, "warning"),
      WORD(Note, "note"))
WORDS(Circumstance, WORD(Volatile, "volatile_access"),
      WORD(Weak, "weak_exchange"), WORD(OneAddressSpace, "one_address_space"),
      WORD(InLoop, "in_loop"), WORD(IdentityOperand, "identity_operand"),
      WORD(TaggedFunction, "tagged_function"),
      WORD(UniformOperands, "uniform_operands"),
      WORD(SpacesExcluded, "spaces_excluded"),
      WORD(ReadOnlyMemory, "read_only_memory"),
      WORD(UniformAddress, "uniform_address"),
      WORD(LoadPrecedes, "load_precedes"),
      WORD(UniformLoadFollows, "uniform_load_follows"),
      WORD(DecidesBranch, "decides_branch"),
      WORD(UniformLoadPrecedes, "uniform_load_precedes"),
      WORD(UniformBranch, "uniform_branch"),
      WORD(UsedAfterFence, "used_after_fence"),
      WORD(AbsorbsFence, "absorbs_fence"), WORD(AtBarrier, "at_barrier"),
      WORD(Unfenced, "unfenced"), WORD(StrictFloats, "strict_floats"),
      WORD(FlushesF32, "flushes_f32"), WORD(FlushesAll, "flushes_all"),
      WORD(ConvergenceTokens, "convergence_tokens"),
      WORD(Unoptimized, "unoptimized"),
      WORD(NoAliasInReach, "noalias_in_reach"), WORD(InCallee, "in_callee"),
      WORD(WaitKept, "wait_kept"), WORD(NothingInFlight, "nothing_in_flight"),
      WORD(NoAccessExposed, "no_access_exposed"),
      WORD(LastRoundInFlight, "last_round_in_flight"),
      WORD(LastRoundInShared, "last_round_in_shared"))
WORDS(GuardKind, WORD(Fence, "fence"), WORD(Wait, "wait"),
      WORD(CompilerBarrier, "compiler_barrier"),
      WORD(BackEndBarrier, "back_end_barrier"), WORD(Separator, "separator"),
      WORD(Lanes, "lanes"))
WORDS(PathKind, WORD(Selected, "selected"), WORD(Widened, "widened"),
      WORD(Looped, "looped"), WORD(Called, "called"))
WORDS(ShortcutKind, WORD(LargeAddend, "large_addend"),
      WORD(IntegerExtremum, "integer_extremum"),
      WORD(PackedPair, "packed_pair"))
WORDS(ResultUse, WORD(Used, "used"), WORD(Unused, "unused"))
WORDS(TypeClass, WORD(Integer, "integer"), WORD(Float, "float"),
      WORD(Pointer, "pointer"), WORD(Vector, "vector"),
      WORD(OneLaneVector, "one_lane_vector"))
WORDS(TypeKind, WORD(Int, "int"), WORD(Float, "float"),
      WORD(Pointer, "pointer"), WORD(Any, "any"), WORD(Fixed, "fixed"))
WORDS(Role, WORD(Data, "data"), WORD(Compare, "compare"),
      WORD(Address, "address"), WORD(Pointer, "pointer"), WORD(Index, "index"),
      WORD(OptionalIndex, "optional_index"), WORD(Immediate, "immediate"),
      WORD(CachePolicy, "cache_policy"), WORD(Ordering, "ordering"),
      WORD(Scope, "scope"), WORD(Volatile, "volatile"), WORD(Chosen, "chosen"))

#undef WORDS
#undef WORD

} // namespace detail

StringRef getName(StorageKind Storage) { return detail::nameOf(Storage); }
StringRef getName(ScopeKind Scope) { return detail::nameOf(Scope); }
StringRef getName(Promise Promised) { return detail::nameOf(Promised); }
StringRef getName(AddressKind Address) { return detail::nameOf(Address); }
StringRef getName(VerdictKind Verdict) { return detail::nameOf(Verdict); }
StringRef getName(SeverityKind Severity) { return detail::nameOf(Severity); }
StringRef getName(FindingKind Finding) { return detail::nameOf(Finding); }
StringRef getName(AtomicOrdering Ordering) { return detail::nameOf(Ordering); }

} // namespace atomic_tblgen
