//===- Lookup.h - Finding an intrinsic by name ------------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CORE_CATALOG_LOOKUP_H
#define ATOMIC_TBLGEN_CORE_CATALOG_LOOKUP_H

#include "atomic-tblgen/Catalog.h"

namespace atomic_tblgen::detail {

inline ArrayRef<Intrinsic> getIntrinsics(Catalog Records) {
  return getIntrinsicTables(Records).Intrinsics;
}

/// Like Catalog::lookupIntrinsic, but refuses a suffix that is not a list of
/// types. Those types go to \p Suffix.
llvm::Expected<IntrinsicID>
parseIntrinsicName(Catalog C, StringRef Name,
                   llvm::SmallVectorImpl<ValueType> &Suffix);

const RemovedIntrinsic *findRemoved(Catalog Records, StringRef Name);

std::string mangle(StringRef BaseName, ArrayRef<ValueType> Types);

} // namespace atomic_tblgen::detail

#endif
