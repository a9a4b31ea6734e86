//===- Sarif.h - Findings as SARIF 2.1.0 ------------------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_TOOLS_SARIF_H
#define ATOMIC_TBLGEN_TOOLS_SARIF_H

#include "Findings.h"

namespace atomic_tblgen::tool {

/// What the run has to say of its inputs. An error means that it is incomplete.
struct Notice {
  SeverityKind Severity;
  std::string Message;
};

void printSarif(llvm::raw_ostream &OS, llvm::ArrayRef<LineFinding> Findings,
                llvm::ArrayRef<Notice> Notices, const AtomicCounts &Atomics);

} // namespace atomic_tblgen::tool

#endif
