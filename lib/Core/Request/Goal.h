//===- Goal.h - A request with nothing left unsaid --------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CORE_REQUEST_GOAL_H
#define ATOMIC_TBLGEN_CORE_REQUEST_GOAL_H

#include "Core/Catalog/Rules.h"
#include "Core/Request/Immediates.h"
#include "Core/Request/Refusal.h"

namespace atomic_tblgen::detail {

/// What a front end's profile adds to a request.
struct Profile {
  const Call *Called = nullptr;
  PromiseSet Promises;
  bool KeepsOperation = false;
};

llvm::Expected<Profile> applyFrontend(const Request &Asked, Catalog Records);

/// The circumstances that the builder assumes, since inlining and the optimizer
/// may bring them about.
constexpr CircumstanceSet AssumedCircumstances = {
    Circumstance::InLoop,
    Circumstance::UniformOperands,
    Circumstance::UniformAddress,
    Circumstance::SpacesExcluded,
    Circumstance::LoadPrecedes,
    Circumstance::UniformLoadFollows,
    Circumstance::UniformLoadPrecedes,
    Circumstance::UniformBranch,
    Circumstance::UsedAfterFence,
    Circumstance::DecidesBranch,
    Circumstance::LastRoundInFlight,
    Circumstance::LastRoundInShared};

/// The circumstances of a place in the code, which carry over to any atomic
/// that is built there.
constexpr CircumstanceSet SurroundingCircumstances = {
    Circumstance::TaggedFunction, Circumstance::StrictFloats,
    Circumstance::FlushesF32,     Circumstance::FlushesAll,
    Circumstance::AtBarrier,      Circumstance::Unfenced,
    Circumstance::AbsorbsFence,   Circumstance::ConvergenceTokens,
    Circumstance::InCallee};

/// What the IR around an atomic shows of its operands. A request alone shows
/// nothing.
struct OperandFacts {
  StorageSet MayLeadTo = StorageSet::all(); ///< For a generic pointer.
  bool MayFold = true; ///< False for a constant that no pass treats specially.
  bool IsIdentity = false; ///< A constant that changes nothing, as in `or 0`.
  /// The names of the FunctionTags that its function has. None if it gets a
  /// function of its own, which the plan may then tag.
  std::optional<llvm::SmallVector<StringRef, 1>> Attributes = std::nullopt;
  CircumstanceSet Surroundings = {};
};

/// A request with its defaults filled in. Ordering covers both orderings of a
/// cmpxchg, and Scope is one that the processor can give.
struct Goal : Case {
  explicit Goal(Subtarget ST) : ST(std::move(ST)) {}

  Subtarget ST;
  AtomicOrdering Success = AtomicOrdering::Monotonic;
  AtomicOrdering Failure = AtomicOrdering::Monotonic;
  StringRef SyncScope;
  uint64_t Align = 1;
  std::optional<ValueType> CoordType;
  bool Plain = false;
  bool HoldsAccesses = false; ///< No pass may move another access across it.
  bool AsText =
      false; ///< Its IR is only printed, so it may be newer than our LLVM.
  Profile Source;
  OperandFacts Operands;

  const NamedInstruction *Named = nullptr; ///< If the request names one.

  // For a request that names an intrinsic.
  std::optional<IntrinsicID> Intrinsic;
  llvm::SmallVector<ValueType, 4> SlotTypes;
  NamedImmediates Chosen;
  const OperationCode *Code = nullptr; ///< If the intrinsic has codes.
  unsigned BarePolicy =
      0; ///< Its cache policy, unless it is asked for a scope.
  bool AsksOrdering = false;
  bool AsksScope = false;

  /// Sets Operands, and takes what they promise.
  void learn(const OperandFacts &Facts);

  /// Whether a generic pointer of this goal may lead to \p Where.
  bool mayLeadTo(StorageKind Where) const {
    return Operands.MayLeadTo.contains(Where) &&
           !(Where == StorageKind::Private &&
             Promises.contains(Promise::NotPrivate));
  }
};

/// Fails with an UnsupportedError if the request is well formed but has no
/// meaning, like fadd on an integer. After planning, \p Alike keeps only those
/// of the target's variants that get the same plan, but for the names of the
/// processor and the release.
llvm::Expected<Goal> makeGoal(const Request &Asked, const Subtarget &ST,
                              VariantSet *Alike = nullptr);

/// The subtarget that a request's own keys name.
llvm::Expected<Subtarget> getSubtarget(const Request &Asked, Catalog Records);

AtomicOrdering getStrongestFailure(AtomicOrdering Success);

/// \p Asked, or a narrower scope that \p Promises make as good.
ScopeKind getNeededScope(ScopeKind Asked, PromiseSet Promises);

} // namespace atomic_tblgen::detail

#endif
