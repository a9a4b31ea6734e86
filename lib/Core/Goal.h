//===- Goal.h - A request with nothing left unsaid --------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CORE_GOAL_H
#define ATOMIC_TBLGEN_CORE_GOAL_H

#include "Core/Rules.h"
#include "atomic-tblgen/Query.h"
#include "llvm/Support/FormatVariadic.h"

namespace atomic_tblgen::detail {

/// What a front end's profile adds to a request.
struct Profile {
  const Call *Called = nullptr;
  PromiseSet Promises;
  bool KeepsOperation = false;
};

llvm::Expected<Profile> applyFrontend(const Request &Asked, Catalog Records);

struct Goal {
  explicit Goal(Subtarget ST) : ST(std::move(ST)) {}

  Subtarget ST;
  /// Its ordering covers both of a cmpxchg's, and its scope is one that the
  /// processor can give.
  Case What;
  AtomicOrdering Success = AtomicOrdering::Monotonic;
  AtomicOrdering Failure = AtomicOrdering::Monotonic;
  StringRef SyncScope;
  uint64_t Align = 1;
  StringRef Dim;
  std::optional<ValueType> CoordType;
  bool Plain = false;
  Profile Source;

  // For a request that names an intrinsic.
  std::optional<IntrinsicID> Intrinsic;
  llvm::SmallVector<ValueType, 4> SlotTypes;
  bool AsksOrdering = false;
  bool AsksScope = false;
};

/// Fails with an UnsupportedError if the request is well formed but has no
/// meaning, like fadd on an integer.
llvm::Expected<Goal> makeGoal(const Request &Asked, const Subtarget &ST);

AtomicOrdering getStrongestFailure(AtomicOrdering Success);

template <typename... Ts>
llvm::Error refuse(const char *Format, Ts &&...Values) {
  return llvm::make_error<UnsupportedError>(
      llvm::formatv(Format, std::forward<Ts>(Values)...).str());
}

} // namespace atomic_tblgen::detail

#endif
