//===- Destination.h - Putting an action's output on disk -------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_GENERATOR_DESTINATION_H
#define ATOMIC_TBLGEN_GENERATOR_DESTINATION_H

#include "Directory.h"
#include <string>

namespace atomic_tblgen::generator {

struct Destination {
  std::string File;
  std::string Directory;
  std::string Depfile;
  bool OnlyIfChanged;

  /// Replaces the earlier output with all of the new, or leaves it whole.
  llvm::Error write(llvm::StringRef Text, const FileSet &Set) const;
};

} // namespace atomic_tblgen::generator

#endif
