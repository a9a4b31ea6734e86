//===- JointRetryBuilder.h - One retry loop for many lanes ------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_IR_JOINTRETRYBUILDER_H
#define ATOMIC_TBLGEN_IR_JOINTRETRYBUILDER_H

#include "IR/Field.h"

namespace atomic_tblgen::detail {

/// Does the goal's operation with \p Val, after a first try that found \p Found
/// in the word. Returns the word as it was just before this lane's update.
llvm::Value *buildJointRetry(llvm::IRBuilderBase &B, const Goal &G,
                             const AtomicStep &Atomic, const Field &Place,
                             llvm::Value *Val, llvm::Value *Found);

} // namespace atomic_tblgen::detail

#endif
