//===- ValueType.cpp - An IR type that needs no LLVMContext ---------------===//

#include "atomic-tblgen/ValueType.h"
#include "Core/Words/WordTable.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace atomic_tblgen;

namespace {

struct NamedType {
  ValueType::Kind Kind;
  StringLiteral Mangling;
  StringLiteral Syntax;
  unsigned Bits;
};

constexpr NamedType NamedTypes[] = {
    {ValueType::Half, "f16", "half", 16},
    {ValueType::BFloat, "bf16", "bfloat", 16},
    {ValueType::Float, "f32", "float", 32},
    {ValueType::Double, "f64", "double", 64},
    {ValueType::FP128, "f128", "fp128", 128},
    {ValueType::Metadata, "metadata", "metadata", 0},
    {ValueType::Void, "void", "void", 0},
};

/// A number in a type.
struct Range {
  unsigned Min;
  unsigned Max;
  const char *TooLarge;
};

constexpr Range LaneRange = {1, 1024,
                             "has more than the limit of 1024 elements"};
constexpr Range BitRange = {
    1, 1 << 16, "has more than the limit of 65536 bits in an integer"};
constexpr Range SpaceRange = {
    0, (1 << 24) - 1, "has an address space past LLVM's last, 16777215"};

class TypeParser {
public:
  explicit TypeParser(StringRef Text) : Text(Text) {}

  std::optional<ValueType> parse() {
    std::optional<ValueType> Type = consumeType();
    return Text.trim().empty() ? Type : std::nullopt;
  }

  /// What is wrong with a type that was refused, unless it is no type at all.
  StringRef getObjection() const { return Objection; }

private:
  bool consumeToken(StringRef Token);
  bool consumeNumber(unsigned &Number, const Range &Allowed);
  std::optional<ValueType> consumeElement();
  std::optional<ValueType> consumeType();

  StringRef Text;
  StringRef Objection;
};

} // namespace

static const NamedType &getNamed(ValueType::Kind Kind) {
  return *find_if(NamedTypes,
                  [&](const NamedType &Named) { return Named.Kind == Kind; });
}

bool TypeParser::consumeToken(StringRef Token) {
  Text = Text.ltrim();
  return Text.consume_front_insensitive(Token);
}

bool TypeParser::consumeNumber(unsigned &Number, const Range &Allowed) {
  StringRef Digits = Text.ltrim().take_while(isDigit);
  Text = Text.ltrim().drop_front(Digits.size());
  if (to_integer(Digits, Number, 10) && Number <= Allowed.Max)
    return Number >= Allowed.Min;
  if (!Digits.empty())
    Objection = Allowed.TooLarge;
  return false;
}

std::optional<ValueType> TypeParser::consumeElement() {
  for (const NamedType &Named : NamedTypes)
    if (consumeToken(Named.Syntax) || consumeToken(Named.Mangling))
      return Named.Kind;

  unsigned Number = 0;
  if (consumeToken("ptr")) {
    if (consumeToken("addrspace") &&
        !(consumeToken("(") && consumeNumber(Number, SpaceRange) &&
          consumeToken(")")))
      return std::nullopt;
    return ValueType::getPointer(Number);
  }
  if (consumeToken("x86_fp80") || consumeToken("f80") ||
      consumeToken("ppc_fp128") || consumeToken("ppcf128")) {
    Objection = "is a format that no GPU has";
  } else if (consumeToken("{") || consumeToken("[")) {
    Objection = "is an aggregate; use an integer of its size";
  } else if (consumeToken("p")) {
    if (consumeNumber(Number, SpaceRange))
      return ValueType::getPointer(Number);
  } else if (consumeToken("i") && consumeNumber(Number, BitRange)) {
    return ValueType::getInteger(Number);
  }
  return std::nullopt;
}

std::optional<ValueType> TypeParser::consumeType() {
  bool Bracketed = consumeToken("<");
  if (consumeToken(Bracketed ? "vscale" : "nxv")) {
    Objection = "is a scalable vector, and an atomic needs a fixed size";
    return std::nullopt;
  }
  if (!Bracketed &&
      (Text.starts_with_insensitive("void") || !consumeToken("v")))
    return consumeElement();

  unsigned Lanes = 0;
  if (!consumeNumber(Lanes, LaneRange) || (Bracketed && !consumeToken("x")))
    return std::nullopt;
  std::optional<ValueType> Element = consumeElement();
  if (!Element || Element->isVoid() || *Element == ValueType::Metadata ||
      (Bracketed && !consumeToken(">")))
    return std::nullopt;
  return Element->getVector(Lanes);
}

std::optional<ValueType> atomic_tblgen::detail::parseType(StringRef Text) {
  return TypeParser(Text).parse();
}

Expected<ValueType> ValueType::parse(StringRef Text) {
  TypeParser Parser(Text);
  if (std::optional<ValueType> Type = Parser.parse())
    return *Type;
  if (!Parser.getObjection().empty())
    return detail::makeError("the type {0} {1}", detail::quote(Text),
                             Parser.getObjection());

  static constexpr StringRef Usual[] = {
      "i8",         "i16",          "i32",        "i64",    "i128",  "f16",
      "bf16",       "f32",          "f64",        "ptr",    "half",  "float",
      "bfloat",     "double",       "v2f16",      "v2bf16", "v2f32", "v4f32",
      "<2 x half>", "<2 x bfloat>", "<4 x float>"};
  return detail::unknownWord("type", Text, Usual);
}

unsigned ValueType::getElementBits() const {
  if (holdsIntegers())
    return getParameter();
  return holdsPointers() ? 0 : getNamed(getKind()).Bits;
}

std::string ValueType::getMangling() const {
  std::string Text = isVector() ? "v" + std::to_string(getLanes()) : "";
  if (holdsIntegers() || holdsPointers())
    return Text + (holdsIntegers() ? "i" : "p") +
           std::to_string(getParameter());
  return Text + getNamed(getKind()).Mangling.str();
}

std::string ValueType::getIRSyntax() const {
  if (isVector())
    return formatv("<{0} x {1}>", getLanes(), getElement().getIRSyntax());
  if (holdsIntegers())
    return getMangling();
  if (!holdsPointers())
    return getNamed(getKind()).Syntax.str();
  return getAddressSpace()
             ? formatv("ptr addrspace({0})", getAddressSpace()).str()
             : "ptr";
}
