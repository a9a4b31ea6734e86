//===- AtomicFacts.h - An IR atomic as a request ----------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_ATOMICFACTS_H
#define ATOMIC_TBLGEN_ANALYSIS_ATOMICFACTS_H

#include "Core/Plan/Prediction.h"
#include "Core/Request/Goal.h"
#include "IR/Origin.h"
#include "atomic-tblgen/Builder.h"
#include <unordered_map>

namespace atomic_tblgen::detail {

/// All that matters of an atomic instruction or a fence. A module repeats a few
/// of these many times, so verdicts and plans are kept by them.
struct AtomicFacts {
  const Subtarget *ST = nullptr;
  Operation Op = Operation::Fence;
  std::optional<ValueType> Type;
  unsigned Space = 0;
  /// That of Space, or the one that a fence is confined to.
  std::optional<StorageKind> Storage;
  AtomicOrdering Ordering = AtomicOrdering::Monotonic;
  AtomicOrdering Failure = AtomicOrdering::Monotonic;
  StringRef Scope;
  uint64_t Align = 1;
  bool Used = false;
  bool MayFold = true;
  bool AddsLargeConstant = false;
  bool HasRareConstant = false; ///< No shortcut serves it.
  bool IsFallback = false;      ///< A shortcut stands before it.
  bool Watched = false;         ///< Only a debugger reads its result.
  CircumstanceSet Circumstances;
  CircumstanceSet Risks;  ///< Those that the optimizer may yet bring about.
  CircumstanceSet Doubts; ///< Those that the checker cannot decide.
  const Call *Wrapped =
      nullptr; ///< Its meaning, if that is read from a wrapper.
  PromiseSet Promises;
  Origin From;
  FaultList Escaped; ///< Those whose guards stand beside it.
  StringRef DeadAttribute;

  /// Takes these as true, beside what the IR says.
  void promise(PromiseSet Added);

  /// Takes what these attributes of its function promise.
  void tag(ArrayRef<StringRef> Attributes);

  /// Takes the scope that its promises make enough. Returns whether that is a
  /// narrower one.
  bool narrow();

  bool operator==(const AtomicFacts &R) const;

  /// The bare instruction, as it is written. An error says why it is none.
  llvm::Expected<Request> toRequest() const;

  /// The goal of \p Asked, with what no request can say.
  llvm::Expected<Goal> toGoal(Request Asked) const;

  /// Both of the above, where the reason for a failure is of no interest.
  std::optional<Goal> toBareGoal() const;
};

struct HashOfFacts {
  size_t operator()(const AtomicFacts &Facts) const;
};

template <typename ValueT>
using FactsMap = std::unordered_map<AtomicFacts, ValueT, HashOfFacts>;

AtomicOperands getOperands(llvm::Instruction &I);

/// Null unless \p I is a load, a store or an atomic update.
const llvm::Value *getAddress(const llvm::Instruction &I);

/// NotAtomic for any other instruction. That of success, for a cmpxchg.
AtomicOrdering getOrdering(const llvm::Instruction &I);

} // namespace atomic_tblgen::detail

#endif
