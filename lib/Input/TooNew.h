//===- TooNew.h - IR that is newer than our reader --------------*- C++ -*-===//
//
// We read IR with the LLVM that we are built with, and it promises nothing
// about a later release's. Its errors then look like damage, so we say when age
// is the cause.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_INPUT_TOONEW_H
#define ATOMIC_TBLGEN_INPUT_TOONEW_H

#include "Core/Words/Printable.h"
#include "atomic-tblgen/Catalog.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace atomic_tblgen::detail {

/// A failure that valid IR of a later release could cause too.
class Unreadable : public llvm::ErrorInfo<Unreadable, LongError> {
public:
  explicit Unreadable(const llvm::Twine &First, StringRef Details = "",
                      StringRef Word = "")
      : ErrorInfo(First, Details), Word(Word) {}
  /// For a cause that does not name its file.
  Unreadable(llvm::MemoryBufferRef File, const llvm::Twine &Cause)
      : Unreadable("'" + File.getBufferIdentifier() + "': " + Cause) {}

  // NOLINTNEXTLINE(readability-identifier-naming)
  static inline char ID;

  std::string Word; ///< The word of text at which the parser stopped, if any.
};

/// The release of LLVM that wrote \p IR. Bitcode states it, and text from clang
/// or flang has it in llvm.ident.
std::optional<unsigned> findWriter(llvm::MemoryBufferRef IR);

/// Whether \p IR is, or may be, newer than our reader. \p Release is the one
/// that the user says it is for.
bool mayBeNewer(llvm::MemoryBufferRef IR, std::optional<unsigned> Release);

/// If \p Err is Unreadable and \p IR is newer than our reader, says so and
/// gives the way out. Any other error comes back as it is.
llvm::Error explainAge(llvm::Error Err, llvm::MemoryBufferRef IR,
                       Catalog Records, std::optional<unsigned> Release);

/// The error for a file that is too new. \p Evidence says how we know, and
/// \p Needed is the release that can read it, if that is known.
llvm::Error tooNew(llvm::MemoryBufferRef File, const llvm::Twine &Evidence,
                   std::optional<unsigned> Needed,
                   llvm::ArrayRef<std::string> Cause);

} // namespace atomic_tblgen::detail

#endif
