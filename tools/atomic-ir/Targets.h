//===- Targets.h - The flags that say what a module is for ------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_TOOLS_TARGETS_H
#define ATOMIC_TBLGEN_TOOLS_TARGETS_H

#include "Commands.h"
#include "Producer.h"
#include "llvm/Support/Error.h"
#include <optional>

namespace atomic_tblgen::tool {

struct ProcessorOptions {
  explicit ProcessorOptions(llvm::cl::SubCommand &Command);

  llvm::cl::opt<std::string> CPU;
  llvm::cl::opt<std::string> Features;
};

class ReleaseOption {
public:
  ReleaseOption(llvm::cl::SubCommand &Command, llvm::StringRef Name = "llvm",
                llvm::StringRef Help =
                    "The release of LLVM that will compile the module");

  /// None if the flag is not given. Fails on a release that no record covers.
  llvm::Expected<std::optional<unsigned>> get() const;

  /// A warning if the flag is not given, and what wrote \p File may have
  /// another release than the default one. Otherwise empty.
  std::string describeDoubt(llvm::StringRef File, const Producer &Wrote) const;

private:
  llvm::cl::opt<std::string> Text;
};

} // namespace atomic_tblgen::tool

#endif
