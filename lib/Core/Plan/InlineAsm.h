//===- InlineAsm.h - An access as inline assembly ---------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CORE_PLAN_INLINEASM_H
#define ATOMIC_TBLGEN_CORE_PLAN_INLINEASM_H

#include "Core/Plan/Plan.h"

namespace atomic_tblgen::detail {

/// An inline assembly statement. It takes the pointer and then the registers
/// of each value, and returns the registers of the result.
struct AsmStatement {
  std::string Text;
  std::string Constraints;
  ValueType Register;
  unsigned Lanes;
};

AsmStatement getAsm(const Access &A, unsigned PointerBits);

} // namespace atomic_tblgen::detail

#endif
