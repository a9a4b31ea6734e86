//===- Packing.h - The page's large tables, in few bytes --------*- C++ -*-===//
//
// Page/data.js unpacks them.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_GENERATOR_EMIT_PACKING_H
#define ATOMIC_TBLGEN_GENERATOR_EMIT_PACKING_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/JSON.h"

namespace atomic_tblgen::generator {

/// Lists of numbers as one string, each ended by a semicolon. A number is
/// written as its difference from the last that stood at its position, in the
/// variable-length base 64 of source maps.
class PackedLists {
public:
  void add(llvm::ArrayRef<unsigned> List);
  void write(llvm::json::OStream &J, llvm::StringRef Key) const;

private:
  llvm::SmallVector<unsigned, 0> Last;
  std::string Text;
};

/// Writes `phrases`, the parts that \p Texts have between punctuation, and
/// `texts`, a packed list of them for each text.
void writePhrased(llvm::json::OStream &J, llvm::ArrayRef<std::string> Texts);

} // namespace atomic_tblgen::generator

#endif
