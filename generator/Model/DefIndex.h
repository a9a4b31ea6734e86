//===- DefIndex.h - Finding records by their class --------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_GENERATOR_MODEL_DEFINDEX_H
#define ATOMIC_TBLGEN_GENERATOR_MODEL_DEFINDEX_H

#include "llvm/ADT/MapVector.h"
#include "llvm/TableGen/Record.h"

namespace atomic_tblgen::generator {

/// RecordKeeper asks every record about each class. This asks once for all that
/// derive from the same classes.
class DefIndex {
public:
  explicit DefIndex(const llvm::RecordKeeper &Records) : Records(Records) {}

  void add(const llvm::Record *Def);

  /// The defs of a class, in the order in which they were defined.
  std::vector<const llvm::Record *> get(llvm::StringRef Class) const;

private:
  const llvm::RecordKeeper &Records;
  llvm::MapVector<const llvm::RecTy *, std::vector<const llvm::Record *>>
      ByType;
};

DefIndex indexAllDefs(const llvm::RecordKeeper &Records);

} // namespace atomic_tblgen::generator

#endif
