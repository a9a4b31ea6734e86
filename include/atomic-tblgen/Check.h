//===- Check.h - Finding the faults of atomics in existing IR ---*- C++ -*-===//
//
// Public. docs/check.md describes each finding.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_CHECK_H
#define ATOMIC_TBLGEN_CHECK_H

#include "atomic-tblgen/Catalog.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace llvm {
class Module;
} // namespace llvm

namespace atomic_tblgen {

/// The atomics and fences that were seen.
struct AtomicCounts {
  uint64_t Judged = 0;
  uint64_t Unread = 0; ///< In inline assembly that no record describes.

  AtomicCounts &operator+=(const AtomicCounts &More) {
    Judged += More.Judged;
    Unread += More.Unread;
    return *this;
  }
};

/// Later releases add fields, so set them by name.
struct CheckOptions {
  std::string CPU; ///< If empty, each function's "target-cpu".
  std::string Features;
  bool RequireNative = false; ///< A retry loop is an error.
  EnumSet<FindingKind> Ignored;
  /// The release that will compile the module, if not the default.
  std::optional<unsigned> LLVM = std::nullopt;
  /// Full paths of directories that hold system headers, beside the usual ones.
  std::vector<std::string> SystemHeaders = {};
  /// Reports each finding in a library's code that no line of the user leads
  /// to. Otherwise each library gets one note, after the other findings.
  bool SystemCode = false;
  /// Kinds that are reported only on request, such as Reassociated.
  EnumSet<FindingKind> Enabled = {};
  AtomicCounts *Counts = nullptr; ///< If given, a check adds to it.
};

/// A finding's strings are valid only during the call that reports it.
struct Finding {
  FindingKind ID = FindingKind::Unsupported;
  SeverityKind Severity = SeverityKind::Error;
  llvm::StringRef Function;
  llvm::StringRef Instruction;
  llvm::StringRef Message; ///< What will happen.
  llvm::StringRef Fix;     ///< Empty if nothing helps.
  /// The user's line from debug info, else the line in the text of the IR. Zero
  /// if neither says.
  llvm::StringRef File;
  unsigned Line = 0;
  unsigned Column = 0;
  llvm::StringRef Directory = {}; ///< Where the compiler ran, if that is known.
  /// Where the atomic stands, if that is in a system header and not at File.
  llvm::StringRef HeaderFile = {};
  unsigned HeaderLine = 0;
  unsigned HeaderColumn = 0;
  /// The name of the fault in LLVM that causes it, or empty.
  llvm::StringRef Fault = {};
};

llvm::json::Value toJSON(const Finding &Found);

using FindingHandler = llvm::function_ref<void(const Finding &)>;

/// Reports on textual IR or bitcode, with intrinsics' names as they are
/// written. Text must be followed by a NUL, as in a MemoryBuffer. An error
/// means that the IR is malformed, or that it is for no processor of the
/// catalog's. LLVM's reader can crash on damaged input; that is an error too
/// once the program has called llvm::CrashRecoveryContext::Enable.
llvm::Error checkIR(llvm::MemoryBufferRef IR, const CheckOptions &Options,
                    FindingHandler Report,
                    Catalog Records = Catalog::builtin());

/// The same for a module in memory. If LLVM's reader made it, removed and
/// misspelt names have been upgraded already.
llvm::Error checkModule(const llvm::Module &M, const CheckOptions &Options,
                        FindingHandler Report,
                        Catalog Records = Catalog::builtin());

} // namespace atomic_tblgen

#endif
