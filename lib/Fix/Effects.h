//===- Effects.h - Taking back what the optimizer has inferred --*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_FIX_EFFECTS_H
#define ATOMIC_TBLGEN_FIX_EFFECTS_H

#include "llvm/IR/InstrTypes.h"

namespace atomic_tblgen::detail {

/// For \p Call, which now writes memory, and for all that leads to it.
void forgetEffects(llvm::CallBase &Call);

/// Lets the callers of \p F see that it may touch any memory, as a guard in it
/// does. What it does through its arguments stays known.
void forgetReach(llvm::Function &F);

} // namespace atomic_tblgen::detail

#endif
