//===- Baseline.h - Findings that a project has accepted --------*- C++ -*-===//
//
// docs/ci.md has the format, and the rule by which an entry matches.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_TOOLS_BASELINE_H
#define ATOMIC_TBLGEN_TOOLS_BASELINE_H

#include "Findings.h"

namespace atomic_tblgen::tool {

/// What tells a finding from others, wherever its line moves to.
struct Mark {
  std::string File;
  std::string Function;
  std::string ID;
  std::string Source; ///< Empty if it was not known.
  std::string Operation;
};

Mark getMark(const LineFinding &Found);

using Baseline = std::vector<Mark>;

Baseline makeBaseline(llvm::ArrayRef<LineFinding> Findings);
llvm::Expected<Baseline> readBaseline(llvm::StringRef Path);

/// Refuses to replace a file that is no baseline.
llvm::Error writeBaseline(llvm::StringRef Path, const Baseline &Entries);

/// Each entry removes the findings of one kind on one line. Returns how many
/// entries matched none.
size_t removeAccepted(const Baseline &Entries,
                      std::vector<LineFinding> &Findings);

} // namespace atomic_tblgen::tool

#endif
