//===- IntrinsicDefs.h - An intrinsic as LLVM defines one -------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_GENERATOR_INTRINSICDEFS_H
#define ATOMIC_TBLGEN_GENERATOR_INTRINSICDEFS_H

#include "Model/Model.h"
#include "llvm/Support/raw_ostream.h"

namespace atomic_tblgen::generator {

/// Writes its `def`, which needs a `let TargetPrefix` around it.
void emitIntrinsicDef(llvm::raw_ostream &OS, const Intrinsic &Row,
                      const IntrinsicInfo &Info);

} // namespace atomic_tblgen::generator

#endif
