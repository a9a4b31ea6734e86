//===- FindingText.h - Findings for people ----------------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_TOOLS_FINDINGTEXT_H
#define ATOMIC_TBLGEN_TOOLS_FINDINGTEXT_H

#include "Findings.h"

namespace atomic_tblgen::tool {

/// \p Label, if given, stands in place of the severity.
void print(llvm::raw_ostream &OS, const LineFinding &Found,
           llvm::StringRef Label = "");

/// "1 note", "2 notes".
std::string countOf(size_t Count, llvm::StringRef Noun);

/// "1 error and 2 warnings", or "no findings".
std::string summarize(llvm::ArrayRef<LineFinding> Findings);

/// "Judged 12 atomics, and could not read 1."
std::string summarize(const AtomicCounts &Atomics);

} // namespace atomic_tblgen::tool

#endif
