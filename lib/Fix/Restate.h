//===- Restate.h - Saying what an atomic was meant to be --------*- C++ -*-===//
//
// Library calls, removed intrinsics and some wrappers become ordinary atomics
// here. Whether llc gets those right is a later question.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_FIX_RESTATE_H
#define ATOMIC_TBLGEN_FIX_RESTATE_H

#include "Analysis/Verdicts.h"
#include "Fix/Replacer.h"
#include "Input/ModuleReader.h"
#include "atomic-tblgen/Fix.h"

namespace atomic_tblgen::detail {

struct Restated {
  /// Its advice is what was done. None if users need not hear of it.
  std::optional<Problem> Change;
  llvm::SmallVector<llvm::Instruction *, 2> Accesses; ///< Never empty.
  bool IsNarrowed = false; ///< By the promise single_device.
};

/// Replaces \p I if it is a stand-in for an atomic, or says something other
/// than its author meant. The reader must be in its function.
std::optional<Restated> restate(llvm::Instruction &I, const Site &Written,
                                Reader &From, const FixOptions &Options);

std::optional<Restated> restateLibraryCall(llvm::CallBase &Call,
                                           const Subtarget &ST);
std::optional<Restated> restateElementwiseCopy(llvm::CallBase &Call);
std::optional<Restated> restateAssembly(llvm::CallBase &Call, Reader &From);

/// Protects \p I from the optimizer, which is yet to run. Returns whether that
/// took a change.
bool shield(llvm::Instruction &I, Reader &From, EnumSet<FindingKind> Ignored);

/// The bare instruction for \p Asked at \p Pointer, if the pass can mend it.
std::optional<Plan> planBareAt(Request Asked, const llvm::Value *Pointer,
                               const Subtarget &ST, llvm::Module &M);

} // namespace atomic_tblgen::detail

#endif
