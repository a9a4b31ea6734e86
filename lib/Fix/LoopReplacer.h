//===- LoopReplacer.h - Putting an update in place of a loop ----*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_FIX_LOOPREPLACER_H
#define ATOMIC_TBLGEN_FIX_LOOPREPLACER_H

#include "Analysis/LoopUpdate.h"
#include "Core/Plan/Plan.h"

namespace atomic_tblgen::detail {

/// Builds \p P before \p Update's loop. The loop is erased, unless some values
/// still need it, and so is a first load that nothing needs. Returns the copy
/// that it makes of an atomic load in the loop, if any.
llvm::Instruction *replaceLoop(const LoopUpdate &Update, const Plan &P);

} // namespace atomic_tblgen::detail

#endif
