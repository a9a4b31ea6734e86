//===- Vocabulary.h - Reading words, and writing messages -------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CORE_VOCABULARY_H
#define ATOMIC_TBLGEN_CORE_VOCABULARY_H

#include "atomic-tblgen/Detail/Tables.h"
#include "atomic-tblgen/Words.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FormatVariadic.h"
#include <string>

namespace atomic_tblgen::detail {

template <typename EnumT> struct Word {
  EnumT Value;
  StringRef Name;
  StringRef Enumerator; ///< As generated C++ spells it.
};

/// Every value of an enum that requests or records may name.
template <typename EnumT> ArrayRef<Word<EnumT>> words();

template <typename EnumT> const Word<EnumT> *findWord(EnumT Value) {
  for (const Word<EnumT> &Known : words<EnumT>())
    if (Known.Value == Value)
      return &Known;
  return nullptr;
}

template <typename EnumT> StringRef nameOf(EnumT Value) {
  const Word<EnumT> *Known = findWord(Value);
  return Known ? Known->Name : "other";
}

template <typename... Ts>
llvm::Error makeError(const char *Format, Ts &&...Values) {
  return llvm::createStringError(
      llvm::formatv(Format, std::forward<Ts>(Values)...).str());
}

/// A user's text in quotes: on one line, and cut short if it is long.
std::string quote(StringRef Text);

/// "a", "a and b", "a, b and c".
std::string joinWords(ArrayRef<std::string> Words, StringRef Conjunction);

/// Empty only if \p Known is.
StringRef findNearest(StringRef Text, ArrayRef<StringRef> Known);

/// "unknown <What> 'Text'; did you mean ...?"
llvm::Error unknownWord(StringRef What, StringRef Text,
                        ArrayRef<StringRef> Known);

/// ValueType::parse, without the cost of a message.
std::optional<ValueType> parseType(StringRef Text);

/// Takes any letter case.
template <typename EnumT>
llvm::Expected<EnumT> parseWord(StringRef What, StringRef Text) {
  llvm::SmallVector<StringRef, 32> Names;
  for (const Word<EnumT> &Known : words<EnumT>()) {
    if (Known.Name.equals_insensitive(Text))
      return Known.Value;
    Names.push_back(Known.Name);
  }
  return unknownWord(What, Text, Names);
}

} // namespace atomic_tblgen::detail

#endif
