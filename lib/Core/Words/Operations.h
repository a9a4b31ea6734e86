//===- Operations.h - Kinds of operation ------------------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CORE_WORDS_OPERATIONS_H
#define ATOMIC_TBLGEN_CORE_WORDS_OPERATIONS_H

#include "atomic-tblgen/Words.h"

namespace atomic_tblgen::detail {

constexpr bool isFloatOp(Operation Op) {
  return Op >= Operation::FAdd && Op <= Operation::FMinimum;
}

/// Whether `atomicrmw` has it.
constexpr bool isRMWOp(Operation Op) { return Op < Operation::CmpXchg; }

constexpr bool isIntegerOp(Operation Op) {
  return isRMWOp(Op) && Op != Operation::Xchg && !isFloatOp(Op);
}

constexpr bool isBitwiseOp(Operation Op) {
  return Op == Operation::And || Op == Operation::Or || Op == Operation::Xor;
}

/// Whether any type of the same width would do.
constexpr bool treatsAsBits(Operation Op) {
  return isBitwiseOp(Op) || Op == Operation::Xchg || Op == Operation::CmpXchg ||
         Op == Operation::Load || Op == Operation::Store;
}

} // namespace atomic_tblgen::detail

#endif
