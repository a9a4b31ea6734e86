//===- Alternatives.h - What would make a request native --------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CORE_PLAN_ALTERNATIVES_H
#define ATOMIC_TBLGEN_CORE_PLAN_ALTERNATIVES_H

#include "Core/Plan/Plan.h"

namespace atomic_tblgen::detail {

/// The promises that can change a verdict. not_private only saves a test, and
/// single_device does what a change of scope does.
constexpr Promise VerdictPromises[] = {
    Promise::NoFineGrainedMemory, Promise::NoRemoteMemory,
    Promise::IgnoreDenormalMode, Promise::Elementwise};

/// A part of a request that an alternative may change.
enum class Aspect : uint8_t {
  CPU,
  Features,
  Release,
  Type,
  CoordType,
  Storage,
  Ordering,
  Scope,
  Used,
  Align,
  Plain,
  Promises,
  Elementwise,
};

/// A request near the one that was made, and native.
struct Alternative {
  Request Asked; ///< Its processor, features and release are those of ST.
  Subtarget ST;
  llvm::SmallVector<Aspect, 4> Changed = {};

  bool changes(Aspect Which) const {
    return llvm::is_contained(Changed, Which);
  }
};

/// The native requests near \p Asked, with the smallest change first.
std::vector<Alternative> findAlternatives(const Request &Asked,
                                          const Subtarget &ST);

} // namespace atomic_tblgen::detail

#endif
