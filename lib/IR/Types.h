//===- Types.h - Between ValueType and llvm::Type ---------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_IR_TYPES_H
#define ATOMIC_TBLGEN_IR_TYPES_H

#include "atomic-tblgen/ValueType.h"
#include <optional>

namespace llvm {
class LLVMContext;
class Type;
} // namespace llvm

namespace atomic_tblgen::detail {

llvm::Type *toIRType(llvm::LLVMContext &Context, ValueType Type);

/// None for a type that no atomic takes, such as a struct.
std::optional<ValueType> toValueType(const llvm::Type *Type);

std::string printType(const llvm::Type *Type);

} // namespace atomic_tblgen::detail

#endif
