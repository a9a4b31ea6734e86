//===- Project.h - The GPU code of a whole build ----------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_TOOLS_PROJECT_H
#define ATOMIC_TBLGEN_TOOLS_PROJECT_H

#include "atomic-tblgen/Catalog.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace atomic_tblgen::tool {

struct ProjectSearch {
  Catalog Records;
  llvm::StringRef Database; ///< compile_commands.json, or its directory.
  /// Sources, and directories of them. If there is none, every file counts.
  llvm::ArrayRef<std::string> Paths;
  llvm::ArrayRef<std::string> ExtraArguments;
  llvm::StringRef CPU; ///< If given, other processors are passed over.
  unsigned Jobs;       ///< Zero for one on each core.

  /// Gets a module, and the release of the compiler that made it.
  llvm::function_ref<llvm::Error(llvm::MemoryBufferRef IR,
                                 std::optional<unsigned> Release)>
      Use;
  /// Is told of each file that could not be checked.
  llvm::function_ref<void(llvm::Error)> Fail;
  /// Is told of the files that a compiler without LLVM IR builds.
  llvm::function_ref<void(llvm::StringRef Message, size_t Files)> Skip;
};

/// Compiles in parallel, but calls back on this thread and in the order of the
/// files' paths. It is an error if there is nothing to call Use or Fail for.
llvm::Error forEachModule(const ProjectSearch &Search);

/// From the working directory if it is under that, and else in full.
std::string shortenPath(llvm::StringRef FullPath);

} // namespace atomic_tblgen::tool

#endif
