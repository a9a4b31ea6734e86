//===- Destination.h - Putting an action's output on disk -------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_GENERATOR_DESTINATION_H
#define ATOMIC_TBLGEN_GENERATOR_DESTINATION_H

#include "llvm/Support/Error.h"
#include <map>
#include <string>

namespace atomic_tblgen::generator {

struct Destination {
  std::string File;
  std::string Directory;
  std::string Depfile;
  bool OnlyIfChanged;

  /// Replaces the earlier output with all of the new, or leaves it whole.
  llvm::Error write(llvm::StringRef Text,
                    const std::map<std::string, std::string> &Files) const;
};

} // namespace atomic_tblgen::generator

#endif
