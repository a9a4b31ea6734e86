//===- Guards.h - Knowing guards in existing IR -----------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_IR_GUARDS_H
#define ATOMIC_TBLGEN_IR_GUARDS_H

#include "Core/Plan/Prediction.h"
#include "llvm/IR/Instruction.h"

namespace atomic_tblgen::detail {

/// Whether all of \p Rule's guards stand beside \p I, with no access between.
bool isGuarded(const llvm::Instruction &I, const Fault &Rule);

} // namespace atomic_tblgen::detail

#endif
