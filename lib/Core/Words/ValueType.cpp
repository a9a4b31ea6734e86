//===- ValueType.cpp - An IR type that needs no LLVMContext ---------------===//

#include "atomic-tblgen/ValueType.h"
#include "Core/Words/WordTable.h"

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

constexpr unsigned MaxLanes = 1024;
constexpr unsigned MaxIntegerBits = 1 << 16;
constexpr unsigned MaxAddressSpace = (1 << 24) - 1;

} // namespace

static const NamedType &getNamed(ValueType::Kind Kind) {
  return *find_if(NamedTypes,
                  [&](const NamedType &Named) { return Named.Kind == Kind; });
}

static bool consumeToken(StringRef &Text, StringRef Token) {
  Text = Text.ltrim();
  return Text.consume_front_insensitive(Token);
}

static bool consumeNumber(StringRef &Text, unsigned &Number, unsigned Min,
                          unsigned Max) {
  Text = Text.ltrim();
  return !Text.consumeInteger(10, Number) && Number >= Min && Number <= Max;
}

static std::optional<ValueType> consumeElement(StringRef &Text) {
  for (const NamedType &Named : NamedTypes)
    if (consumeToken(Text, Named.Syntax) || consumeToken(Text, Named.Mangling))
      return Named.Kind;

  unsigned Number = 0;
  if (consumeToken(Text, "ptr")) {
    if (consumeToken(Text, "addrspace") &&
        !(consumeToken(Text, "(") &&
          consumeNumber(Text, Number, 0, MaxAddressSpace) &&
          consumeToken(Text, ")")))
      return std::nullopt;
    return ValueType::getPointer(Number);
  }
  if (consumeToken(Text, "p")) {
    if (consumeNumber(Text, Number, 0, MaxAddressSpace))
      return ValueType::getPointer(Number);
  } else if (consumeToken(Text, "i") &&
             consumeNumber(Text, Number, 1, MaxIntegerBits)) {
    return ValueType::getInteger(Number);
  }
  return std::nullopt;
}

static std::optional<ValueType> consumeType(StringRef &Text) {
  bool Bracketed = consumeToken(Text, "<");
  if (!Bracketed &&
      (Text.starts_with_insensitive("void") || !consumeToken(Text, "v")))
    return consumeElement(Text);

  unsigned Lanes = 0;
  if (!consumeNumber(Text, Lanes, 1, MaxLanes) ||
      (Bracketed && !consumeToken(Text, "x")))
    return std::nullopt;
  std::optional<ValueType> Element = consumeElement(Text);
  if (!Element || Element->isVoid() || *Element == ValueType::Metadata ||
      (Bracketed && !consumeToken(Text, ">")))
    return std::nullopt;
  return Element->getVector(Lanes);
}

std::optional<ValueType> atomic_tblgen::detail::parseType(StringRef Text) {
  std::optional<ValueType> Type = consumeType(Text);
  return Text.trim().empty() ? Type : std::nullopt;
}

Expected<ValueType> ValueType::parse(StringRef Text) {
  if (std::optional<ValueType> Type = detail::parseType(Text))
    return *Type;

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
