//===- Fields.cpp - Reading a record without trusting it ------------------===//

#include "Model/Fields.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace atomic_tblgen;
using namespace atomic_tblgen::generator;

const Init *Fields::get(StringRef Field) const {
  // A null record has had its error already.
  if (!Def)
    return nullptr;
  if (const RecordVal *Value = Def->getValue(Field))
    return Value->getValue();
  Diags.error(Def, "no field '" + Field + "'; use the classes of Schema.td");
  return nullptr;
}

template <typename InitT>
const InitT *Fields::as(const Init *Value, StringRef Field) const {
  if (Value && !isa<InitT>(Value))
    Diags.error(Def, "'" + Field +
                         (isa<UnsetInit>(Value)
                              ? "' is not set"
                              : "' has a value of the wrong type"));
  return dyn_cast_if_present<InitT>(Value);
}

static bool isAllowed(StringRef Value, Text Allowed) {
  auto Holds = [&](StringRef Punctuation) {
    return all_of(
        Value, [&](char C) { return isAlnum(C) || Punctuation.contains(C); });
  };
  switch (Allowed) {
  case Text::Prose:
    return json::isUTF8(Value) &&
           none_of(Value, [](char C) { return isASCII(C) && !isPrint(C); });
  case Text::Name:
    return !Value.empty() && Holds("_.-");
  case Text::NameOrEmpty:
    return Holds("_.-");
  case Text::Template:
    return Holds("_.:{} ") && !Value.contains("{{") && !Value.contains("}}") &&
           Value.count('{') == Value.count('}');
  case Text::Operand:
    return Holds("_.:;+$[]{}() ");
  case Text::Property:
    return !Value.empty() && Holds("_-{}<>[],\" ") &&
           Value.count('<') == Value.count('>') &&
           Value.count('[') == Value.count(']') && Value.count('"') % 2 == 0;
  }
  llvm_unreachable("every kind of text is handled");
}

static StringRef describeText(Text Allowed) {
  switch (Allowed) {
  case Text::Prose:
    return "one line of text";
  case Text::Name:
  case Text::NameOrEmpty:
    return "a name of letters, digits and '_.-'";
  case Text::Template:
    return "letters, digits, '_.:' and {slots}";
  case Text::Operand:
    return "letters, digits, brackets and '_.:;+$'";
  case Text::Property:
    return "one property of Intrinsics.td";
  }
  llvm_unreachable("every kind of text is handled");
}

StringRef Fields::toText(const Init *Value, StringRef Field,
                         Text Allowed) const {
  constexpr size_t MaxLength = 1000;
  const auto *String = as<StringInit>(Value, Field);
  if (!String)
    return "";
  StringRef Chars = String->getValue();
  if (Chars.size() > MaxLength)
    Diags.error(Def,
                formatv("'{0}' is longer than {1} bytes", Field, MaxLength));
  else if (!isAllowed(Chars, Allowed))
    Diags.error(Def, formatv("'{0}' must be {1}, not {2}", Field,
                             describeText(Allowed), detail::quote(Chars)));
  return Chars.take_front(MaxLength);
}

unsigned Fields::toNumber(const Init *Value, StringRef Field) const {
  constexpr int64_t Max = (1 << 24) - 1;
  const auto *Number = as<IntInit>(Value, Field);
  if (Number && Number->getValue() >= 0 && Number->getValue() <= Max)
    return Number->getValue();
  if (Number)
    Diags.error(Def, formatv("'{0}' must be from 0 to {1}, not {2}", Field, Max,
                             Number->getValue()));
  return 0;
}

ValueType Fields::toType(const Record *Type) const {
  if (!Type)
    return {};
  Expected<ValueType> Parsed =
      ValueType::parse(Fields(Type, Diags).string("Name", Text::Prose));
  if (Parsed)
    return *Parsed;
  Diags.error(Type, toString(Parsed.takeError()));
  return {};
}

StringRef Fields::string(StringRef Field, Text Allowed) const {
  return toText(get(Field), Field, Allowed);
}

bool Fields::bit(StringRef Field) const {
  const auto *Bit = as<BitInit>(get(Field), Field);
  return Bit && Bit->getValue();
}

std::optional<bool> Fields::optionalBit(StringRef Field) const {
  if (isa_and_present<UnsetInit>(get(Field)))
    return std::nullopt;
  return bit(Field);
}

unsigned Fields::number(StringRef Field) const {
  return toNumber(get(Field), Field);
}

const Record *Fields::def(StringRef Field) const {
  const auto *Value = as<DefInit>(get(Field), Field);
  return Value ? Value->getDef() : nullptr;
}

const Record *Fields::optionalDef(StringRef Field) const {
  return isa_and_present<UnsetInit>(get(Field)) ? nullptr : def(Field);
}

ArrayRef<const Init *> Fields::list(StringRef Field) const {
  const auto *List = as<ListInit>(get(Field), Field);
  return List ? ArrayRef<const Init *>(List->begin(), List->end())
              : ArrayRef<const Init *>();
}

SmallVector<StringRef, 4> Fields::strings(StringRef Field, Text Allowed) const {
  return map_to_vector<4>(list(Field), [&](const Init *Each) {
    return toText(Each, Field, Allowed);
  });
}

SmallVector<unsigned, 4> Fields::numbers(StringRef Field) const {
  return map_to_vector<4>(
      list(Field), [&](const Init *Each) { return toNumber(Each, Field); });
}

SmallVector<const Record *, 8> Fields::defs(StringRef Field) const {
  SmallVector<const Record *, 8> Defs;
  for (const Init *Each : list(Field))
    if (const auto *Value = as<DefInit>(Each, Field))
      Defs.push_back(Value->getDef());
  return Defs;
}

SmallVector<ValueType, 4> Fields::types(StringRef Field) const {
  return map_to_vector<4>(defs(Field),
                          [&](const Record *Type) { return toType(Type); });
}
