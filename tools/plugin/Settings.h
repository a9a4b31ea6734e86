//===- Settings.h - The plugin's flags --------------------------*- C++ -*-===//
//
// NVPTX's linker cannot take a plugin's flags. So a compile that leaves code
// for link-time optimization notes them on its functions, and the link reads
// them there.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_PLUGIN_SETTINGS_H
#define ATOMIC_TBLGEN_PLUGIN_SETTINGS_H

#include "atomic-tblgen/Words.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"

namespace atomic_tblgen::plugin {

/// What the plugin does in a default pipeline.
enum class Mode { Check, Fix, Both };

struct Settings {
  Mode Does = Mode::Fix;
  PromiseSet Promises;
  EnumSet<FindingKind> Ignored;
  std::vector<std::string> SystemHeaders; ///< Full paths.
};

/// The flags. For one that is not given, what all the files that were linked
/// into \p M agree on.
llvm::Expected<Settings> getSettings(const llvm::Module &M);

void noteSettings(llvm::Module &M, const Settings &Chosen);
bool hasNotedSettings(const llvm::Module &M);

} // namespace atomic_tblgen::plugin

#endif
