//===- IntrinsicIDs.h - The built-in catalog's intrinsics -------*- C++ -*-===//
//
// Public. Named as in llvm::Intrinsic: intrinsic::amdgcn_image_atomic_swap_1d.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_INTRINSICIDS_H
#define ATOMIC_TBLGEN_INTRINSICIDS_H

#include "atomic-tblgen/Catalog.h"

namespace atomic_tblgen::intrinsic {
#define GET_ATOMIC_INTRINSIC_IDS
#include "atomic-tblgen/Detail/AtomicIntrinsics.inc"
} // namespace atomic_tblgen::intrinsic

#endif
