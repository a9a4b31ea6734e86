//===- Fields.h - Reading a record without trusting it ----------*- C++ -*-===//
//
// Record's own getters exit at the first bad field. These report the field and
// return something harmless, so that one run finds every error.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_GENERATOR_FIELDS_H
#define ATOMIC_TBLGEN_GENERATOR_FIELDS_H

#include "Core/Words/WordTable.h"
#include "Model/Diagnostics.h"
#include "atomic-tblgen/ValueType.h"
#include "llvm/TableGen/Record.h"

namespace atomic_tblgen::generator {

using llvm::ArrayRef;
using llvm::Record;
using llvm::SmallVector;
using llvm::StringRef;

/// What a string may hold. Outputs copy names and code as they are, so only
/// prose, which they escape, is free.
enum class Text {
  Prose, ///< Anything on one line.
  Name,  ///< Letters, digits and `_.-`; not empty.
  NameOrEmpty,
  Template, ///< A name, or assembly, with {slots}.
  Operand,  ///< Part of a line of inline assembly, with $slots.
  Property, ///< One value of llvm/IR/Intrinsics.td.
};

class Fields {
public:
  Fields(const Record *Def, Diagnostics &Diags) : Def(Def), Diags(Diags) {}

  StringRef string(StringRef Field, Text Allowed) const;
  bool bit(StringRef Field) const;
  /// None for `?`.
  std::optional<bool> optionalBit(StringRef Field) const;
  unsigned number(StringRef Field) const;
  /// Null after an error.
  const Record *def(StringRef Field) const;
  /// Null for `?`.
  const Record *optionalDef(StringRef Field) const;
  ValueType type(StringRef Field) const { return toType(def(Field)); }

  SmallVector<StringRef, 4> strings(StringRef Field, Text Allowed) const;
  SmallVector<unsigned, 4> numbers(StringRef Field) const;
  SmallVector<const Record *, 8> defs(StringRef Field) const;
  SmallVector<ValueType, 4> types(StringRef Field) const;

  template <typename EnumT> EnumT word(StringRef Field) const {
    return toWord<EnumT>(def(Field)).value_or(detail::words<EnumT>()[0].Value);
  }
  template <typename EnumT>
  std::optional<EnumT> optionalWord(StringRef Field) const {
    return toWord<EnumT>(optionalDef(Field));
  }
  /// Reads a list that has one word at most.
  template <typename EnumT>
  std::optional<EnumT> soleWord(StringRef Field) const {
    SmallVector<const Record *, 8> All = defs(Field);
    if (All.size() > 1)
      Diags.error(Def, "'" + Field + "' may have one entry at most");
    return toWord<EnumT>(All.empty() ? nullptr : All.front());
  }
  template <typename EnumT> EnumSet<EnumT> words(StringRef Field) const {
    EnumSet<EnumT> Set;
    for (const Record *Each : defs(Field))
      if (std::optional<EnumT> Word = toWord<EnumT>(Each))
        Set.insert(*Word);
    return Set;
  }

  ValueType toType(const Record *Type) const;

  template <typename EnumT>
  std::optional<EnumT> toWord(const Record *Word) const {
    if (!Word)
      return std::nullopt;
    llvm::Expected<EnumT> Value = detail::parseWord<EnumT>(
        "word", Fields(Word, Diags).string("Name", Text::Prose));
    if (Value)
      return *Value;
    Diags.error(Word, toString(Value.takeError()));
    return std::nullopt;
  }

private:
  const llvm::Init *get(StringRef Field) const;
  template <typename InitT>
  const InitT *as(const llvm::Init *Value, StringRef Field) const;
  ArrayRef<const llvm::Init *> list(StringRef Field) const;
  StringRef toText(const llvm::Init *Value, StringRef Field,
                   Text Allowed) const;
  unsigned toNumber(const llvm::Init *Value, StringRef Field) const;

  const Record *Def;
  Diagnostics &Diags;
};

/// Records may add to these words.
template <>
std::optional<Operation> Fields::toWord<Operation>(const Record *Word) const;

/// One field, read as whatever it initializes. A string is read as prose.
struct AnyField {
  Fields Owner;
  StringRef Name;

  operator StringRef() const { return Owner.string(Name, Text::Prose); }
  template <typename T> operator EnumSet<T>() const {
    return Owner.words<T>(Name);
  }
  template <typename T, typename = std::enable_if_t<std::is_enum_v<T> ||
                                                    std::is_integral_v<T>>>
  operator T() const {
    if constexpr (std::is_enum_v<T>)
      return Owner.word<T>(Name);
    else if constexpr (std::is_same_v<T, bool>)
      return Owner.bit(Name);
    else
      return Owner.number(Name);
  }
};

} // namespace atomic_tblgen::generator

#endif
