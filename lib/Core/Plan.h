//===- Plan.h - The best correct code for a request -------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CORE_PLAN_H
#define ATOMIC_TBLGEN_CORE_PLAN_H

#include "Core/Access.h"

namespace atomic_tblgen::detail {

enum class Strategy : uint8_t {
  Single,  ///< Main, once. A load may be a cmpxchg there, and a store an xchg.
  Widened, ///< Main on the enclosing word, with an operand that spares the
           ///< rest.
  Loop,    ///< Seed, and then Main, a cmpxchg, until it succeeds.
  Private, ///< An ordinary load and store.
};

struct Plan {
  explicit Plan(Goal G) : G(std::move(G)), Piece(this->G.What.Type) {}

  Goal G;
  Strategy How = Strategy::Single;
  /// A vector may be done in equal pieces, each by the same strategy.
  unsigned Pieces = 1;
  ValueType Piece;
  bool Negate = false; ///< Main adds where the request subtracts.
  Access Main;         ///< Its fences go around everything.
  std::optional<Access> Seed;

  VerdictKind Verdict = VerdictKind::Native;
  std::string Reason;
  std::vector<Warning> Warnings;
};

/// Fails with an UnsupportedError, as yet without fixes.
llvm::Expected<Plan> makePlan(const Goal &G);

/// Whether makePlan's verdict would be native, found at less cost.
bool isNative(const Goal &G);

/// The smallest changes that make a request native.
std::vector<Fix> findFixes(const Request &Asked, const Subtarget &ST);

/// makeGoal and makePlan, with fixes in a refusal.
llvm::Expected<Plan> makePlan(const Request &Asked, const Subtarget &ST);

} // namespace atomic_tblgen::detail

#endif
