//===- Findings.h - Findings, gathered by source line -----------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_TOOLS_FINDINGS_H
#define ATOMIC_TBLGEN_TOOLS_FINDINGS_H

#include "Analysis/Reporter.h"
#include "SourceLines.h"
#include "llvm/Support/StringSaver.h"
#include <map>

namespace atomic_tblgen::tool {

/// A finding, for all the atomics that one line of source has become.
struct LineFinding : Finding {
  llvm::StringRef SourceLine = {}; ///< Empty if it is not known.
  unsigned Count = 1;
  bool InSource = false; ///< Its place is from debug info.
  /// The function that the line stands in, by a name that edits do not change.
  llvm::StringRef Routine = {};
  llvm::StringRef Operation = {}; ///< As in `atomicrmw fadd float`.
  /// Those after the first that the line has been compiled into. One that
  /// several modules define is here again for each.
  llvm::SmallVector<llvm::StringRef, 0> OtherFunctions = {};
  /// Those that it holds for, in a container.
  llvm::SmallVector<llvm::StringRef, 0> Processors = {};
  /// The library whose note is to stand for it. Empty if it is to be shown.
  llvm::StringRef Library = {};
};

llvm::json::Value toJSON(const LineFinding &Found);

/// Leaves out what the compiler makes up: a template's arguments, and in
/// OpenMP's `__omp_offloading_<device>_<file>_<name>_l<line>` all but the name.
llvm::StringRef getLastingName(llvm::StringRef Name);

/// Keeps findings beyond the life of their modules.
class FindingList {
public:
  void add(const Finding &Found, const detail::Subject &About,
           llvm::StringRef Processor = "");

  /// Puts one note for each Library in the place of its findings, at the end.
  void foldLibraries(bool WithNotes);

  std::vector<LineFinding> All;
  bool ShowsSystemCode = false;

private:
  LineFinding keep(const Finding &Found, const detail::Subject &About);

  llvm::BumpPtrAllocator Memory;
  llvm::UniqueStringSaver Strings{Memory};
  SourceLines Sources;
  /// Into All, by line, path, kind, message and library.
  std::map<std::tuple<unsigned, llvm::StringRef, FindingKind, llvm::StringRef,
                      llvm::StringRef>,
           size_t>
      Index;
};

} // namespace atomic_tblgen::tool

#endif
