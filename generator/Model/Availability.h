//===- Availability.h - Which releases of LLVM have what --------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_GENERATOR_MODEL_AVAILABILITY_H
#define ATOMIC_TBLGEN_GENERATOR_MODEL_AVAILABILITY_H

#include "Model/DefIndex.h"
#include "Model/Fields.h"
#include "atomic-tblgen/Detail/Tables.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringMap.h"

namespace atomic_tblgen::generator {

/// A lookup of something that no record names gives every release.
struct Availability {
  llvm::StringMap<detail::ReleaseRange> Processors;
  /// By a Target record, and one of its ISA versions.
  llvm::DenseMap<std::pair<const Record *, unsigned>, detail::ReleaseRange>
      Versions;
  /// By a Family or a Form record.
  llvm::DenseMap<const Record *, detail::ReleaseRange> Intrinsics;
  /// By an Overloaded record, the first release that overloads it.
  llvm::DenseMap<const Record *, unsigned> OverloadedFrom;
  /// By a Family record, the releases in which it returns another kind.
  llvm::DenseMap<const Record *,
                 std::pair<detail::ReleaseRange, detail::TypeKind>>
      EarlierKinds;
  /// By an Operand record, the releases in which it has other properties.
  llvm::DenseMap<const Record *,
                 std::pair<detail::ReleaseRange, SmallVector<StringRef, 4>>>
      EarlierProperties;
  /// By a Family and a Form record, the releases in which no call compiles.
  llvm::DenseMap<std::pair<const Record *, const Record *>,
                 detail::ReleaseRange>
      Unlowered;
};

Availability readAvailability(const DefIndex &Defs, Diagnostics &Diags);

/// Reads the field LLVM. A range that reaches the newest release has no end.
detail::ReleaseRange readReleaseRange(const Record *Def, Diagnostics &Diags);

} // namespace atomic_tblgen::generator

#endif
