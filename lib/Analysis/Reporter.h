//===- Reporter.h - From a problem to a finding -----------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_REPORTER_H
#define ATOMIC_TBLGEN_ANALYSIS_REPORTER_H

#include "Analysis/InstructionText.h"
#include "Analysis/Places.h"
#include "Analysis/Verdicts.h"
#include "Input/ModuleReader.h"
#include "atomic-tblgen/Check.h"
#include <map>

namespace atomic_tblgen::detail {

/// One of the atomics that a finding stands for.
struct Occurrence {
  std::string Instruction;
  const llvm::DILocation *Own;
};

/// What a finding was made of, and what it is about in its module.
struct Subject {
  const Problem *Found = nullptr;
  const llvm::Instruction *I = nullptr; ///< Null if the IR could not be read.
  const llvm::DILocation *Place = nullptr; ///< If the finding's place is this.
  StringRef WrittenLine = {}; ///< If its place is in the text of the IR.
  /// Further atomics of I's function that have the same problem and callers.
  ArrayRef<Occurrence> Repeats = {};
  unsigned Tag = 0; ///< The one that was given to Reporter::report.
  /// The library that it is in, if no line of the user leads there.
  StringRef Library = {};
};

using SiteHandler = llvm::function_ref<void(const Finding &, const Subject &)>;

/// The public form of \p Found, as yet with no place. \p Message gets its text.
Finding toFinding(const Problem &Found, std::string &Message);

/// Passes \p Found on once for each atomic that it stands for.
void reportEach(Finding Found, const Subject &About, FindingHandler Report);

class Reporter {
public:
  Reporter(const llvm::Module &M, SiteHandler Report,
           ArrayRef<std::string> SystemDirectories = {})
      : Places(SystemDirectories), Report(Report), Printed(M) {}
  Reporter(const Reporter &) = delete;
  Reporter &operator=(const Reporter &) = delete;
  ~Reporter() { flush(); }

  /// Reports once for each of the user's lines that lead to \p I. Printing an
  /// instruction is slow: without \p Print the finding shows one only if its
  /// text is known.
  ///
  /// Where several lines call \p I's function, its atomics with one problem and
  /// \p Tag wait, and are reported together. Otherwise the work would grow as
  /// atomics times callers.
  void report(const Problem &Found, const llvm::Instruction &I,
              const Site &Written, bool Print = true, unsigned Tag = 0);

  /// Reports what waits. That must happen before an instruction is erased.
  void flush();

  PlaceFinder Places;

private:
  struct Group {
    Problem Found;
    const llvm::Instruction *First;
    unsigned Tag;
    std::vector<Occurrence> Atomics = {};
  };

  void reportAtPlaces(Finding Out, Subject About);

  SiteHandler Report;
  InstructionText Printed;
  std::vector<Group> Waiting;
  /// Into Waiting, by tag, kind, severity, message and advice.
  std::map<
      std::tuple<unsigned, FindingKind, SeverityKind, std::string, std::string>,
      size_t>
      Index;
};

} // namespace atomic_tblgen::detail

#endif
