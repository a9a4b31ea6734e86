//===- IRText.h - One access as textual IR ----------------------*- C++ -*-===//
//
// For tests and docs, since the generator does not link LLVM's IR libraries.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_GENERATOR_IRTEXT_H
#define ATOMIC_TBLGEN_GENERATOR_IRTEXT_H

#include "Core/Plan.h"

namespace atomic_tblgen::generator {

using detail::Plan;

/// Whether the plan is one access, between fences at most.
bool isPrintable(const Plan &P);

/// The instructions of a printable plan, one a line, on the parameters that
/// `atomic-ir emit` would give its function.
std::string printAccess(const Plan &P);

struct FunctionText {
  std::string Result;      ///< Goes before the name.
  std::string Rest;        ///< Goes after it: the parameters and the body.
  std::string Declaration; ///< Of the intrinsic that it calls, if any.
};

FunctionText printFunction(const Plan &P);

} // namespace atomic_tblgen::generator

#endif
