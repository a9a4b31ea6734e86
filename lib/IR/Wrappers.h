//===- Wrappers.h - Knowing a language's atomics by name --------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_IR_WRAPPERS_H
#define ATOMIC_TBLGEN_IR_WRAPPERS_H

#include "atomic-tblgen/Catalog.h"
#include "llvm/IR/Instruction.h"

namespace atomic_tblgen::detail {

/// What an atomic means by the wrapper that it was written in.
struct Wrapper {
  const Call *Meaning;
  PromiseSet Promises;
};

/// Goes by the function's name or, once that is inlined, by debug info.
std::optional<Wrapper> findWrapper(const llvm::Instruction &I, Catalog Records);

} // namespace atomic_tblgen::detail

#endif
