//===- Names.h - Judging an intrinsic's name --------------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CHECK_NAMES_H
#define ATOMIC_TBLGEN_CHECK_NAMES_H

#include "Check/Verdicts.h"

namespace atomic_tblgen::detail {

/// Whether it names an atomic intrinsic, a removed one, or an invented one.
bool isAtomicName(Catalog Records, StringRef Name);

/// Whether it names memcpy, memmove or memset of atomic elements.
bool isElementwiseCopy(StringRef Name);

/// Whether a call of it is one of the sites that we judge.
bool isSiteName(Catalog Records, StringRef Name);

/// Whether LLVM's reader would try to upgrade \p Call, and find no atomic in
/// it.
bool isMalformed(const llvm::CallBase &Call, const RemovedIntrinsic &Gone);

Problem describeRemoved(const RemovedIntrinsic &Gone);
Problem describeMalformed(const RemovedIntrinsic &Gone);

/// With a subtarget and the call's type, it also says whether the likely
/// intrinsic would work.
Problem describeUnknown(Catalog Records, StringRef Name,
                        const Subtarget *ST = nullptr, ValueType Type = {});

} // namespace atomic_tblgen::detail

#endif
