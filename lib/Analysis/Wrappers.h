//===- Wrappers.h - Knowing a language's atomics by name --------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_WRAPPERS_H
#define ATOMIC_TBLGEN_ANALYSIS_WRAPPERS_H

#include "Core/Catalog/Subtarget.h"
#include "llvm/IR/Instruction.h"

namespace atomic_tblgen::detail {

/// What an atomic means by the wrapper that it was written in.
struct Wrapper {
  const Call *Meaning;
  PromiseSet Promises;
};

/// Goes by a mark in \p Scope, which is the name of \p I's, by the function's
/// name, or by debug info.
std::optional<Wrapper> findWrapper(const llvm::Instruction &I,
                                   const Subtarget &ST, StringRef Scope = "");

/// The scope that carries \p Meaning through the optimizer, which treats it as
/// it does system scope. Unlike metadata, it is never dropped.
std::string getMarkingScope(const Call &Meaning);
bool isMarkingScope(StringRef Scope);

/// Whether the compiler also gives \p Info to a wrapper that means the unsigned
/// form of its operation.
bool mayStandForUnsigned(const Intrinsic &Info, const Subtarget &ST);

} // namespace atomic_tblgen::detail

#endif
