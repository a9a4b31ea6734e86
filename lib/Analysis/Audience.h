//===- Audience.h - Who reads a suggestion ----------------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_AUDIENCE_H
#define ATOMIC_TBLGEN_ANALYSIS_AUDIENCE_H

#include "llvm/IR/Function.h"

namespace atomic_tblgen::detail {

/// Someone who writes IR, or the source of which a compiler made it.
struct Audience {
  llvm::StringRef Compiler;  ///< Empty for IR.
  llvm::StringRef Extension; ///< Of the source file, with its dot.
  /// The atomic is in a system header, which an attribute does not reach.
  bool InHeader = false;
  /// A front end that we know nothing of made the IR, so nobody edits it.
  bool IsGenerated = false;
  bool HasPlugin = false; ///< The finding comes from the plugin itself.

  bool writesIR() const { return Compiler.empty(); }
  bool editsIR() const { return writesIR() && !IsGenerated; }
  bool operator<(const Audience &R) const {
    return std::tie(Compiler, Extension, InHeader, IsGenerated, HasPlugin) <
           std::tie(R.Compiler, R.Extension, R.InHeader, R.IsGenerated,
                    R.HasPlugin);
  }
};

Audience findAudience(const llvm::Function &F);

} // namespace atomic_tblgen::detail

#endif
