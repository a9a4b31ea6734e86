//===- CompileCommands.h - Reading compile_commands.json --------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_TOOLS_COMPILECOMMANDS_H
#define ATOMIC_TBLGEN_TOOLS_COMPILECOMMANDS_H

#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace atomic_tblgen::tool {

using Arguments = std::vector<std::string>;

struct CompileCommand {
  std::string Directory; ///< A full path, like File.
  std::string File;
  Arguments Line;
};

/// Splits a command into its words, as a shell does.
Arguments splitWords(llvm::StringRef Command);

/// \p Path is the file, or the directory that holds it. The commands come in
/// the order of their files' paths.
llvm::Expected<std::vector<CompileCommand>>
readCompileCommands(llvm::StringRef Path);

} // namespace atomic_tblgen::tool

#endif
