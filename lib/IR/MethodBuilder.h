//===- MethodBuilder.h - A plan's atomic step as IR -------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_IR_METHODBUILDER_H
#define ATOMIC_TBLGEN_IR_METHODBUILDER_H

#include "IR/AccessBuilder.h"

namespace atomic_tblgen::detail {

Outcome buildAtomicStep(llvm::IRBuilderBase &B, const Goal &G,
                        const AtomicStep &Atomic, const Location &At,
                        llvm::Value *Val, llvm::Value *Compare);

} // namespace atomic_tblgen::detail

#endif
