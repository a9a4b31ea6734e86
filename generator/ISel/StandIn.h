//===- StandIn.h - A target for the patterns to stand alone in --*- C++ -*-===//
//
// LLVM does not install its back ends' .td files, so the output declares the
// registers and instructions that the patterns use, under their real names.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_GENERATOR_ISEL_STANDIN_H
#define ATOMIC_TBLGEN_GENERATOR_ISEL_STANDIN_H

#include "ISel/PatternSet.h"
#include "ISel/Predicates.h"

namespace atomic_tblgen::generator {

void emitStandIn(llvm::raw_ostream &OS, const Backend &B, const PatternSet &Set,
                 Predicates &Preds);

} // namespace atomic_tblgen::generator

#endif
