//===- PlanBuilder.h - A whole plan as IR -----------------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_IR_PLANBUILDER_H
#define ATOMIC_TBLGEN_IR_PLANBUILDER_H

#include "IR/AccessBuilder.h"
#include "atomic-tblgen/Builder.h"

namespace atomic_tblgen::detail {

/// The operands must have been checked: this cannot fail. The value may have
/// any type of the goal's width, and the old value has the goal's own.
Outcome buildPlan(llvm::IRBuilderBase &B, const Plan &P,
                  const AtomicOperands &Operands,
                  AddressKind Address = AddressKind::Scalar);

} // namespace atomic_tblgen::detail

#endif
