//===- SoloRun.h - A retry loop, run by one thread alone --------*- C++ -*-===//
//
// A thread may always run its loop with no other thread in between. So if every
// such run does one update, that update is among the loop's own behaviours, and
// may stand for it. This runs the loop on terms, whatever its shape.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_SOLORUN_H
#define ATOMIC_TBLGEN_ANALYSIS_SOLORUN_H

#include "Analysis/LoopRegion.h"
#include "Analysis/Terms.h"

namespace atomic_tblgen::detail {

/// How a value compares with the pivot. A union of these bits is an fcmp's
/// predicate.
enum Rank : uint8_t {
  Unranked = 0,
  Equal = llvm::CmpInst::FCMP_OEQ,
  Greater = llvm::CmpInst::FCMP_OGT,
  Less = llvm::CmpInst::FCMP_OLT,
  Unordered = llvm::CmpInst::FCMP_UNO,
};

/// The value that a loop compares memory with. A float is taken to be normal or
/// infinite, so that it equals only its own bits.
struct Pivot {
  const Term *Value;
  llvm::Type *ComparedAs;
  bool IsSigned;

  /// Holds for those values whose rank is in the union \p Ranks.
  llvm::CmpInst::Predicate getPredicate(unsigned Ranks) const;
};

/// What a run assumes.
struct Scenario {
  bool GuessIsRight;
  std::optional<Pivot> Against = std::nullopt;
  Rank OfGuess = Unranked;
  Rank OfHeld = Unranked;
};

/// How the code after the loop goes on.
struct Ending {
  const llvm::BasicBlock *Exit = nullptr;
  /// Those of the exit's phis, and then the region's escaping ones.
  llvm::SmallVector<const Term *, 2> Values;

  bool operator==(const Ending &R) const {
    return Exit == R.Exit && Values == R.Values;
  }
};

struct SoloRun {
  enum Status : uint8_t {
    Unknown,    ///< The scenario does not decide what the loop does.
    Impossible, ///< The code before the loop, or a flag, rules it out.
    Skipped,    ///< The loop ends before any swap.
    Swapped,
  };

  Status Result = Unknown;
  const Term *Memory = nullptr; ///< What it leaves there.
  Ending End;
  /// The first that it met, if the scenario has none.
  std::optional<Pivot> Candidate;
  bool EquatesFloats = false; ///< It took equal floats for equal bits.
  llvm::SmallVector<const Term *, 1> Loads; ///< Other than that of the guess.
};

SoloRun runAlone(const LoopRegion &Region, const Scenario &Given,
                 TermPool &Terms);

} // namespace atomic_tblgen::detail

#endif
