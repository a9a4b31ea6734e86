//===- Checker.h - The checker, for our own tools ---------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CHECK_CHECKER_H
#define ATOMIC_TBLGEN_CHECK_CHECKER_H

#include "Analysis/Reporter.h"

namespace atomic_tblgen::detail {

/// checkModule and checkIR, for a caller that needs the instructions.
llvm::Error checkSites(const llvm::Module &M, ArrayRef<WrittenFunction> Written,
                       const CheckOptions &Options, SiteHandler Report,
                       Catalog Records, bool InPlugin = false);

/// With \p IsLast, the program is about to end, and the module is not freed.
llvm::Error checkSites(llvm::MemoryBufferRef IR, const CheckOptions &Options,
                       SiteHandler Report, Catalog Records,
                       bool IsLast = false);

} // namespace atomic_tblgen::detail

#endif
