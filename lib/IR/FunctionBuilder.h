//===- FunctionBuilder.h - A function that does one plan --------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_IR_FUNCTIONBUILDER_H
#define ATOMIC_TBLGEN_IR_FUNCTIONBUILDER_H

#include "Core/Plan/Plan.h"
#include "llvm/IR/Function.h"

namespace atomic_tblgen::detail {

/// Its parameters are the goal's. \p Type is that of its values, if the plan is
/// for other bits of their width.
llvm::Function *buildFunction(llvm::Module &M, const Plan &P, StringRef Name,
                              AddressKind Address = AddressKind::Scalar,
                              std::optional<ValueType> Type = std::nullopt);

} // namespace atomic_tblgen::detail

#endif
