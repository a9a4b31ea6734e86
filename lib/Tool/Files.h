//===- Files.h - How the programs read and write files ----------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_TOOL_FILES_H
#define ATOMIC_TBLGEN_TOOL_FILES_H

#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include <vector>

namespace atomic_tblgen {

constexpr llvm::StringLiteral ByteOrderMark = "\xEF\xBB\xBF";

/// Fails unless \p Bytes, which begin at \p FirstLine of the file \p Name, are
/// UTF-8 with no zero among them.
llvm::Error checkText(llvm::StringRef Name, llvm::StringRef Bytes,
                      size_t FirstLine = 1);

/// Reads a UTF-8 file, or standard input for `-`, without its byte-order mark
/// and with each line ending in a line feed alone.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readText(llvm::StringRef Path);

/// The same for a file that has been read.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
toText(llvm::MemoryBufferRef File);

/// False for `-` and for a descriptor such as /dev/stdout, even one that is
/// open on a regular file.
bool namesRegularFile(llvm::StringRef Path);

/// Empty if it is gone.
std::string getWorkingDirectory();

bool holdsText(llvm::StringRef Path, llvm::StringRef Text);

/// Files that replace their earlier versions only once all are written.
class OutputFiles {
public:
  OutputFiles() = default;
  OutputFiles(const OutputFiles &) = delete;
  OutputFiles &operator=(const OutputFiles &) = delete;
  ~OutputFiles();

  /// Standard output (`-`), descriptors, pipes and devices are written at once,
  /// after what they hold. Other text waits in \p Temporary, or by default
  /// beside \p Path.
  llvm::Error add(llvm::StringRef Path, llvm::StringRef Text,
                  std::string Temporary = "");
  llvm::Error commit();

private:
  struct Pending {
    std::string Temporary;
    std::string Path;
  };
  std::vector<Pending> Written;
};

llvm::Error writeFile(llvm::StringRef Path, llvm::StringRef Text);

} // namespace atomic_tblgen

#endif
