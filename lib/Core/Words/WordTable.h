//===- WordTable.h - From a word to its enum, and back ----------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CORE_WORDS_WORDTABLE_H
#define ATOMIC_TBLGEN_CORE_WORDS_WORDTABLE_H

#include "Core/Words/Messages.h"
#include "atomic-tblgen/Detail/Tables.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"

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
