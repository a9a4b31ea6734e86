//===- Builtin.cpp - The catalog of td/Atomics.td -------------------------===//

#include "atomic-tblgen/Catalog.h"

namespace atomic_tblgen {
namespace {
#include "atomic-tblgen/Detail/AtomicIntrinsics.inc"
#include "atomic-tblgen/Detail/AtomicOverloads.inc"
} // namespace

Catalog Catalog::builtin() { return {AtomicIntrinsics, AtomicOverloads}; }

} // namespace atomic_tblgen
