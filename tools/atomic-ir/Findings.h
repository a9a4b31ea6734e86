//===- Findings.h - What check and fix share --------------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_TOOLS_FINDINGS_H
#define ATOMIC_TBLGEN_TOOLS_FINDINGS_H

#include "atomic-tblgen/Check.h"
#include "llvm/Support/MemoryBuffer.h"

namespace atomic_tblgen::tool {

/// Bitcode as it is, and text as LLVM's parser takes it.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readModuleFile(llvm::StringRef Path);

/// \p Label, if given, stands in place of the severity.
void print(llvm::raw_ostream &OS, const Finding &Found,
           llvm::StringRef Label = "");

} // namespace atomic_tblgen::tool

#endif
