//===- Internals.h - The tables behind the public classes -------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CORE_INTERNALS_H
#define ATOMIC_TBLGEN_CORE_INTERNALS_H

#include "atomic-tblgen/Catalog.h"
#include <vector>

namespace atomic_tblgen::detail {

struct Internals {
  static const IntrinsicTables &intrinsics(Catalog C) { return *C.Intrinsics; }
  static const OverloadTables &overloads(Catalog C) { return *C.Overloads; }
  static unsigned processor(const Subtarget &ST) { return ST.Processor; }
  static unsigned variant(const Subtarget &ST) { return ST.Variant; }
  static Subtarget subtarget(Catalog C, unsigned Processor, unsigned Variant,
                             std::string Features) {
    return {C, Processor, Variant, std::move(Features)};
  }
};

inline const OverloadTables &getTables(Catalog C) {
  return Internals::overloads(C);
}
inline ArrayRef<Intrinsic> getIntrinsics(Catalog C) {
  return Internals::intrinsics(C).Intrinsics;
}
inline unsigned getVariant(const Subtarget &ST) {
  return Internals::variant(ST);
}
inline const Processor &getProcessor(const Subtarget &ST) {
  return getTables(ST.getCatalog()).Processors[Internals::processor(ST)];
}
inline const Target &getTarget(const Subtarget &ST) {
  return getTables(ST.getCatalog()).Targets[getProcessor(ST).Target];
}

/// The subtarget that stands for a variant.
Subtarget getRepresentative(Catalog C, unsigned Variant);

/// One subtarget for each variant of a target, oldest first.
std::vector<Subtarget> getRepresentatives(Catalog C, unsigned Target);

/// The same processor at each later ISA version that makes a difference.
std::vector<Subtarget> getLaterVersions(const Subtarget &ST);

/// The features that make a difference to atomics, as llc's -mattr.
std::string getRelevantFeatures(const Subtarget &ST);

/// "gfx900", or "sm_90 with +ptx84".
std::string describe(const Subtarget &ST);

/// Like Catalog::lookupIntrinsic, but refuses a suffix that is not a list of
/// types. Those types go to \p Suffix.
llvm::Expected<IntrinsicID>
parseIntrinsicName(Catalog C, StringRef Name,
                   llvm::SmallVectorImpl<ValueType> &Suffix);

const RemovedIntrinsic *findRemoved(Catalog Records, StringRef Name);

std::string mangle(StringRef BaseName, ArrayRef<ValueType> Types);

} // namespace atomic_tblgen::detail

#endif
