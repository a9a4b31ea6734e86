//===- Includes.h - The limits on included files ----------------*- C++ -*-===//
//
// An included file must be UTF-8, and may not be nested too deeply. From LLVM
// 22 on, the parser reads through a file system of ours, which checks and
// cleans each file first. An older parser opens the files itself, so there we
// check them afterwards.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_GENERATOR_INCLUDES_H
#define ATOMIC_TBLGEN_GENERATOR_INCLUDES_H

#include "llvm/Support/Error.h"
#include "llvm/Support/SourceMgr.h"

namespace atomic_tblgen::generator {

/// Call this before parsing \p Sources.
void prepareIncludes(llvm::SourceMgr &Sources);

/// Call this after parsing, with the files in TableGen's `SrcMgr`.
llvm::Error checkIncludes();

} // namespace atomic_tblgen::generator

#endif
