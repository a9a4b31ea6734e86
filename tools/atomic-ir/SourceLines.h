//===- SourceLines.h - The text of the user's lines -------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_TOOLS_SOURCELINES_H
#define ATOMIC_TBLGEN_TOOLS_SOURCELINES_H

#include "llvm/ADT/StringMap.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/Support/MemoryBuffer.h"

namespace atomic_tblgen::tool {

class SourceLines {
public:
  /// Empty if there is no place, or if its file is gone or is seen to have
  /// changed since it was compiled. The text lasts as long as this object.
  llvm::StringRef find(const llvm::DILocation *Place);

private:
  struct Source {
    std::unique_ptr<llvm::MemoryBuffer> Text;
    std::vector<llvm::StringRef> Lines;
  };

  /// By path and checksum.
  llvm::StringMap<Source> Sources;
};

} // namespace atomic_tblgen::tool

#endif
