//===- Printable.h - Users' text on a terminal ------------------*- C++ -*-===//
//
// A name or a line of source may hold characters that steer a terminal, begin a
// line, or reorder what follows. Text is kept as it is until it is printed, and
// then goes through one of these.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_CORE_WORDS_PRINTABLE_H
#define ATOMIC_TBLGEN_CORE_WORDS_PRINTABLE_H

#include "llvm/Support/Error.h"
#include "llvm/Support/JSON.h"
#include <string>
#include <vector>

namespace atomic_tblgen::detail {

/// One line of known width. A tab becomes spaces, and any other character that
/// has no shape becomes `?`.
std::string makePrintable(llvm::StringRef Text);

/// The same, but that line feeds stay.
std::string makeLinesPrintable(llvm::StringRef Text);

/// Gives those characters escapes in \p JSON, which then means the same.
void printJSON(llvm::raw_ostream &OS, llvm::StringRef JSON);

/// The same for a value, on a line of its own.
void printJSONLine(llvm::raw_ostream &OS, const llvm::json::Value &Value);

/// An error of several lines. A line feed in any other error, or inside one of
/// these lines, is part of a user's text.
class LongError : public llvm::ErrorInfo<LongError> {
public:
  /// \p Details is split at its line feeds.
  explicit LongError(const llvm::Twine &First, llvm::StringRef Details = "");
  explicit LongError(std::vector<std::string> Lines)
      : Lines(std::move(Lines)) {}

  void log(llvm::raw_ostream &OS) const override;
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

  // NOLINTNEXTLINE(readability-identifier-naming)
  static inline char ID;

  std::vector<std::string> Lines;
};

std::string makePrintable(const llvm::ErrorInfoBase &Error);

} // namespace atomic_tblgen::detail

#endif
