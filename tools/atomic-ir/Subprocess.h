//===- Subprocess.h - Running a project's compiler --------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_TOOLS_SUBPROCESS_H
#define ATOMIC_TBLGEN_TOOLS_SUBPROCESS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace atomic_tblgen::tool {

/// A file that is removed with this object, or when a signal ends the program.
class ScratchFile {
public:
  static llvm::Expected<ScratchFile> create();

  ScratchFile(ScratchFile &&Other) noexcept
      : Path(std::exchange(Other.Path, "")) {}
  ScratchFile &operator=(ScratchFile &&Other) noexcept {
    std::swap(Path, Other.Path);
    return *this;
  }
  ~ScratchFile();

  const std::string &getPath() const { return Path; }

private:
  explicit ScratchFile(std::string Path) : Path(std::move(Path)) {}

  std::string Path;
};

/// Runs \p Line in \p Directory, and returns what it has printed. If it fails,
/// that is the error. It may begin with assignments to the environment.
llvm::Expected<std::string> runIn(llvm::StringRef Directory,
                                  llvm::ArrayRef<std::string> Line);

} // namespace atomic_tblgen::tool

#endif
