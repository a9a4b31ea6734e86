//===- Reporter.h - From a problem to a finding -----------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CHECK_REPORTER_H
#define ATOMIC_TBLGEN_CHECK_REPORTER_H

#include "Check/ModuleReader.h"
#include "Check/Verdicts.h"
#include "atomic-tblgen/Check.h"
#include "llvm/IR/ModuleSlotTracker.h"

namespace atomic_tblgen::detail {

/// A FindingHandler that is told the instruction too.
using SiteHandler =
    llvm::function_ref<void(const Finding &, const llvm::Instruction &)>;

class Reporter {
public:
  Reporter(const llvm::Module &M, SiteHandler Report)
      : Report(Report), Slots(&M) {}

  /// Printing an instruction is slow. Without \p Print the finding shows one
  /// only if its text is known.
  void report(const Problem &Found, const llvm::Instruction &I,
              const Site &Written, bool Print = true);

private:
  SiteHandler Report;
  llvm::ModuleSlotTracker Slots;
};

/// checkModule, for a caller that needs the instructions.
llvm::Error checkSites(const llvm::Module &M, ArrayRef<WrittenFunction> Written,
                       const CheckOptions &Options, SiteHandler Report,
                       Catalog Records);

} // namespace atomic_tblgen::detail

#endif
