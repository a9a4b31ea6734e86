//===- Diagnostics.h - Errors in records, reported together -----*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_GENERATOR_DIAGNOSTICS_H
#define ATOMIC_TBLGEN_GENERATOR_DIAGNOSTICS_H

#include "llvm/ADT/Twine.h"
#include <string>
#include <vector>

namespace llvm {
class Record;
} // namespace llvm

namespace atomic_tblgen::generator {

class Diagnostics {
public:
  /// \p At may be null for an error about the whole input.
  void error(const llvm::Record *At, const llvm::Twine &Message);
  /// The same, with a note at the record that \p At clashes with.
  void error(const llvm::Record *At, const llvm::Twine &Message,
             const llvm::Record *Other, const llvm::Twine &Note);

  size_t count() const { return Errors.size(); }

  /// Prints each error once, in source order. Returns whether there was any.
  bool flush();

private:
  struct Entry {
    const llvm::Record *At;
    std::string Message;
    const llvm::Record *Other;
    std::string Note;
  };
  std::vector<Entry> Errors;
};

} // namespace atomic_tblgen::generator

#endif
