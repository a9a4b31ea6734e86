//===- FastPathBuilder.h - The accesses that skip a loop --------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_IR_FASTPATHBUILDER_H
#define ATOMIC_TBLGEN_IR_FASTPATHBUILDER_H

#include "IR/AccessBuilder.h"

namespace atomic_tblgen::detail {

/// Builds \p Fast, and with \p BuildRest the code for the cases that it leaves.
/// Both return the old value, if the goal uses it.
llvm::Value *buildFastPath(llvm::IRBuilderBase &B, const Goal &G,
                           const FastPath &Fast, const Location &At,
                           llvm::Value *Val,
                           llvm::function_ref<llvm::Value *()> BuildRest);

} // namespace atomic_tblgen::detail

#endif
