//===- Fix.h - Repairing the atomics in existing IR -------------*- C++ -*-===//
//
// Public. docs/pass.md says what is replaced, and with what.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_FIX_H
#define ATOMIC_TBLGEN_FIX_H

#include "atomic-tblgen/Check.h"

namespace atomic_tblgen {

/// Later releases add fields, so set them by name.
struct FixOptions {
  std::string CPU; ///< If empty, each function's "target-cpu".
  std::string Features;
  PromiseSet Promises; ///< Added to those in each atomic's metadata.
  /// The release that will compile the module, if not the default.
  std::optional<unsigned> LLVM = std::nullopt;
  /// The findings that are no reason to change an atomic, nor to fail.
  EnumSet<FindingKind> Ignored = {};
};

struct FixResult {
  unsigned Changed = 0;  ///< The atomics that were replaced.
  unsigned Unmended = 0; ///< Those that llc will still get wrong.

  /// Retry loops on the common path. One behind a shortcut does not count.
  unsigned LoopsRemoved = 0;
  unsigned LoopsAdded = 0;
  unsigned FencesAdded = 0;
  unsigned WaitsAdded = 0;
  unsigned AddressTestsAdded = 0;
  unsigned ScopesNarrowed = 0; ///< By the promise single_device.

  AtomicCounts Atomics = {}; ///< Those that the module had.

  FixResult &operator+=(const FixResult &More);
};

/// Replaces each atomic and fence that llc would get wrong. Run it after the
/// optimizer, on a module that verifies.
///
/// \p Report, which may be null, gets a note for each change and an error for
/// each atomic that cannot be mended, and the warning sign-lost. It must not
/// change the module. Each change is also a remark of the pass "atomic-fix", to
/// the module's context.
///
/// An Error means that the module is for no processor of the catalog's, and
/// it is then as it was. Or it says that the changed module does not verify.
llvm::Expected<FixResult> fixModule(llvm::Module &M,
                                    const FixOptions &Options = {},
                                    FindingHandler Report = nullptr,
                                    Catalog Records = Catalog::builtin());

} // namespace atomic_tblgen

#endif
