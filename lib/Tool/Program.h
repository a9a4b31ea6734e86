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

/// As cl::ParseCommandLineOptions. It exits if the options are wrong.
void parseOptions(int Argc, char **Argv, llvm::StringRef Overview);

/// Prints an error, if any, and returns the exit status.
int report(llvm::Error Err);
void report(const llvm::ErrorInfoBase &Error);

void warn(const llvm::Twine &Message);

} // namespace atomic_tblgen

#endif
