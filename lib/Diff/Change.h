//===- Change.h - What an upgrade of LLVM does to an atomic -----*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_DIFF_CHANGE_H
#define ATOMIC_TBLGEN_DIFF_CHANGE_H

#include "Check/Verdicts.h"

namespace atomic_tblgen::detail {

/// The worst first.
enum class ChangeKind : uint8_t {
  StopsCompiling,
  Removed,
  Weakened,
  BecomesLoop,
  Changed,
  Mended,
  BecomesNative,
  StartsCompiling,
};

StringRef getChangeName(ChangeKind Kind);

/// Whether a user may want to do something about it.
inline bool isForTheWorse(ChangeKind Kind) {
  return Kind <= ChangeKind::Changed;
}

/// What one release makes of an atomic.
struct Fate {
  std::vector<Problem> Problems;
  std::string Instruction; ///< Empty if there is none.
};

struct Change {
  ChangeKind Kind;
  Problem Cause; ///< The finding that comes or goes.
};

/// In a message, what begins the news that an atomic compiles, but wrongly.
constexpr StringRef StillWrong = "; it now compiles, but ";

std::vector<Change> compare(const Fate &Before, const Fate &After);

/// The instruction that llc gives a bare atomic, or the first of a fence's.
std::string predictInstruction(const AtomicFacts &Facts);

/// The two releases, and what chooses the processor under both.
struct Upgrade {
  unsigned From;
  unsigned To;
  StringRef CPU;
  StringRef Features;
  Catalog Records;
};

} // namespace atomic_tblgen::detail

#endif
