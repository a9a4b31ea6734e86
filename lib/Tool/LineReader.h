//===- LineReader.h - Reading lines as they arrive --------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_TOOL_LINEREADER_H
#define ATOMIC_TBLGEN_TOOL_LINEREADER_H

#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include <array>

namespace atomic_tblgen {

/// Gives the lines that readText would, in constant memory, and without waiting
/// for anything after a line's end.
class LineReader {
public:
  using Callback = llvm::function_ref<llvm::Error()>;

  /// The rest of a longer line is skipped.
  static constexpr size_t MaxLineBytes = 1 << 17;

  /// `-` is standard input. \p BeforeRead, if any, is called whenever more
  /// input is needed.
  static llvm::Expected<std::unique_ptr<LineReader>> open(llvm::StringRef Path,
                                                          Callback BeforeRead);
  LineReader(const LineReader &) = delete;
  LineReader &operator=(const LineReader &) = delete;
  ~LineReader();

  /// The next line that is not blank, or an empty one at the end of the file.
  llvm::Expected<llvm::StringRef> next();

  llvm::StringRef getName() const { return Name; }
  size_t getLineNumber() const { return LineNumber; }

private:
  LineReader(llvm::StringRef Name, llvm::sys::fs::file_t File,
             Callback BeforeRead)
      : Name(Name), File(File), BeforeRead(BeforeRead) {}

  llvm::Error refill();
  llvm::Error readLine();

  std::string Name;
  llvm::sys::fs::file_t File;
  Callback BeforeRead;
  /// Small, since a caller holds its output for one buffer of input.
  std::array<char, 4096> Buffer{};
  llvm::StringRef Unread;
  bool AtEnd = false;
  /// A next byte that would only complete the last line's end.
  std::optional<char> Completion;
  std::string Line;
  size_t LineNumber = 0;
};

} // namespace atomic_tblgen

#endif
