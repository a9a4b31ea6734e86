//===- SiteNames.h - Which calls are atomics --------------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_INPUT_SITENAMES_H
#define ATOMIC_TBLGEN_INPUT_SITENAMES_H

#include "Core/Catalog/Lookup.h"
#include "llvm/IR/InstrTypes.h"

namespace atomic_tblgen::detail {

/// Whether it names an atomic intrinsic, a removed one, or an invented one.
bool isAtomicName(Catalog Records, StringRef Name);

/// Whether it names memcpy, memmove or memset of atomic elements.
bool isElementwiseCopy(StringRef Name);

/// The FenceIntrinsic that it names, in any release and on any processor.
const Fact *findFenceIntrinsic(const Target &Arch, StringRef Name);

/// Whether it names a BareBarrier, in any release and on any processor.
bool isBarrierName(Catalog Records, StringRef Name);

/// Whether a call of it is one of the sites that we judge.
bool isSiteName(Catalog Records, StringRef Name);

/// Which operand is the value, in a call that an atomic takes the place of.
inline unsigned getValuePosition(const RemovedIntrinsic &Gone) {
  return Gone.Op == Operation::CmpXchg ? 2 : 1;
}

/// Whether LLVM's reader would try to upgrade \p Call, and find no atomic in
/// it.
bool isMalformed(const llvm::CallBase &Call, const RemovedIntrinsic &Gone);

} // namespace atomic_tblgen::detail

#endif
