//===- Lanes.h - Whether lanes share their operands -------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_IR_LANES_H
#define ATOMIC_TBLGEN_IR_LANES_H

#include "Core/Catalog/Rules.h"
#include "llvm/IR/Instruction.h"

namespace atomic_tblgen::detail {

/// False if an operand of \p I is seen to differ among the lanes of a wave. It
/// gives up after a fixed number of steps.
bool mayHaveUniformOperands(const llvm::Instruction &I, const Target &Arch);

} // namespace atomic_tblgen::detail

#endif
