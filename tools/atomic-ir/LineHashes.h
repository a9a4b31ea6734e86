//===- LineHashes.h - GitHub's fingerprint of a line ------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_TOOLS_LINEHASHES_H
#define ATOMIC_TBLGEN_TOOLS_LINEHASHES_H

#include "llvm/ADT/StringMap.h"
#include <string>
#include <vector>

namespace atomic_tblgen::tool {

/// The `primaryLocationLineHash` by which code scanning follows an alert from
/// commit to commit. It must equal the one that GitHub's upload computes.
class LineHashes {
public:
  /// Empty if the file cannot be read, or has no such line.
  std::string find(llvm::StringRef Path, unsigned Line);

private:
  /// For each line its hash, and how many lines up to there have that hash.
  llvm::StringMap<std::vector<std::pair<uint64_t, unsigned>>> Files;
};

} // namespace atomic_tblgen::tool

#endif
