//===- DeviceCompile.h - From a compile command to a GPU's IR ---*- C++ -*-===//
//
// The project's own driver says with -### which jobs it would run. Those for a
// GPU are run again, for IR. So no language's flags need to be known here.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_TOOLS_DEVICECOMPILE_H
#define ATOMIC_TBLGEN_TOOLS_DEVICECOMPILE_H

#include "CompileCommands.h"
#include "Subprocess.h"
#include "atomic-tblgen/Catalog.h"

namespace atomic_tblgen::tool {

struct DeviceModule {
  std::string Processor; ///< Empty if the command names none.
  ScratchFile IR;
};

struct DeviceCode {
  /// The name of the compiler, if it makes GPU code without LLVM IR.
  std::string OtherCompiler;
  std::optional<unsigned> Release; ///< Of the compiler's LLVM.
  std::vector<DeviceModule> Modules;
};

/// Empty for a file that is only the host's. If \p CPU is given, there is no
/// module for another processor. Writes only temporary files.
llvm::Expected<DeviceCode> compileForDevices(const CompileCommand &Command,
                                             llvm::StringRef CPU,
                                             Catalog Records);

} // namespace atomic_tblgen::tool

#endif
