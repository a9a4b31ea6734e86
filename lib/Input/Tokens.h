//===- Tokens.h - The words and names in textual IR -------------*- C++ -*-===//
//
// LLVM's lexer would do, but a pass with it takes almost half as long as
// parsing does.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_INPUT_TOKENS_H
#define ATOMIC_TBLGEN_INPUT_TOKENS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

namespace atomic_tblgen::detail {

struct Token {
  enum KindTy : uint8_t { Word, String, Global, Metadata };

  KindTy Kind;
  const char *Start;
  /// Without its sigil, quotes and escapes. Empty for a numbered global. It
  /// lasts until the next token.
  llvm::StringRef Text;

  bool is(llvm::StringRef Keyword) const {
    return Kind == Word && Text == Keyword;
  }
};

/// Passes over comments, labels, local names and punctuation.
void forEachToken(llvm::StringRef IR,
                  llvm::function_ref<void(const Token &)> Visit);

} // namespace atomic_tblgen::detail

#endif
