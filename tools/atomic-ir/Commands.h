//===- Commands.h - The subcommands of atomic-ir ----------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_TOOLS_COMMANDS_H
#define ATOMIC_TBLGEN_TOOLS_COMMANDS_H

#include "llvm/Support/CommandLine.h"
#include <vector>

namespace atomic_tblgen::tool {

/// A subcommand registers itself by defining one of these.
struct Command : llvm::cl::SubCommand {
  /// \p Run returns the exit status.
  Command(llvm::StringRef Name, llvm::StringRef Description, int (*Run)());

  static std::vector<Command *> &all();

  int (*Run)();
};

/// The category of every option that --help lists.
llvm::cl::OptionCategory &getOptionCategory();

} // namespace atomic_tblgen::tool

#endif
