//===- IRText.h - The library's IR for a plan, as text ----------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_GENERATOR_EMIT_IRTEXT_H
#define ATOMIC_TBLGEN_GENERATOR_EMIT_IRTEXT_H

#include "Core/Plan/Plan.h"

namespace atomic_tblgen::generator {

/// Whether the plan has no loop, and does not take its value apart.
bool isOneAccess(const detail::Plan &P);

/// The function that `atomic-ir emit` builds, with its metadata written inline
/// and without the attributes of its processor, so that it can stand in any
/// file.
struct FunctionText {
  std::string Result;
  std::string Parameters;
  std::string Attributes; ///< Those that the code needs, each after a space.
  std::string Body; ///< A label or an instruction on each line, not indented.
  std::vector<std::string> Declarations;
};

FunctionText printIR(const detail::Plan &P);

/// Equal for two plans of one access only if printIR gives both the same text.
/// It costs much less.
std::string getIRKey(const detail::Plan &P);

} // namespace atomic_tblgen::generator

#endif
