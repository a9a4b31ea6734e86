//===- PlanBuilder.h - A whole plan as IR -----------------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_IR_PLANBUILDER_H
#define ATOMIC_TBLGEN_IR_PLANBUILDER_H

#include "Core/Plan.h"
#include "IR/AccessBuilder.h"

namespace atomic_tblgen::detail {

/// The operands must have been checked: this cannot fail.
Outcome buildPlan(llvm::IRBuilderBase &B, const Plan &P, const Location &At,
                  llvm::Value *Val, llvm::Value *Compare);

} // namespace atomic_tblgen::detail

#endif
