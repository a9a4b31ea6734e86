//===- Program.h - What the programs' main functions share ------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_TOOL_PROGRAM_H
#define ATOMIC_TBLGEN_TOOL_PROGRAM_H

#include "llvm/Support/Error.h"

namespace atomic_tblgen {

/// Names the program for --version and for errors, and makes a file size limit
/// a write error, not a crash.
void startProgram(llvm::StringRef Name);

llvm::StringRef getProgramName();
llvm::StringRef getProgramVersion();

/// Prints an error, if any, and returns the exit status.
int report(llvm::Error Err);

} // namespace atomic_tblgen

#endif
