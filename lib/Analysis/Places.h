//===- Places.h - The user's line for an instruction ------------*- C++ -*-===//
//
// Debug info does not say which headers are the system's, so that is told from
// their paths. docs/check.md has the rule.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_PLACES_H
#define ATOMIC_TBLGEN_ANALYSIS_PLACES_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Instruction.h"

namespace atomic_tblgen::detail {

/// A file's name, joined to the directory that it is relative to.
std::string getFullPath(llvm::StringRef Directory, llvm::StringRef File);

/// The name of \p Place's file, as seen from where the compiler ran.
std::string getFileName(const llvm::DILocation &Place);

/// Where the compiler ran.
llvm::StringRef getDirectory(const llvm::DILocation &Place);

class PlaceFinder {
public:
  explicit PlaceFinder(llvm::ArrayRef<std::string> SystemDirectories)
      : SystemDirectories(SystemDirectories) {}

  /// The innermost line that debug info gives \p I. Null if there is none.
  static const llvm::DILocation *getOwnLine(const llvm::Instruction &I);

  bool isSystem(const llvm::DILocalScope &Scope);
  bool isInSystemHeader(const llvm::Instruction &I);

  /// The user's lines that lead to \p I, through inlining and calls. If there
  /// is none, its own line, which may be null. The list lasts until the next
  /// use.
  llvm::ArrayRef<const llvm::DILocation *> find(const llvm::Instruction &I);

  /// The user's lines that call \p F, directly or through system code.
  llvm::ArrayRef<const llvm::DILocation *> findCalls(const llvm::Function &F);

private:
  bool isSystem(const llvm::DILocation &Place) {
    return isSystem(*Place.getScope());
  }
  const llvm::DILocation *findInlinedAt(const llvm::Instruction &I);

  llvm::ArrayRef<std::string> SystemDirectories;
  llvm::DenseMap<std::pair<const llvm::DIFile *, const llvm::DICompileUnit *>,
                 bool>
      IsSystem;
  llvm::DenseMap<const llvm::Function *,
                 llvm::SmallVector<const llvm::DILocation *, 1>>
      Calls;
  const llvm::DILocation *OnlyPlace = nullptr;
};

} // namespace atomic_tblgen::detail

#endif
