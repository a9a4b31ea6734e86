//===- AsmText.cpp - The instructions in inline assembly ------------------===//

#include "Input/AsmText.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace atomic_tblgen::detail {

constexpr StringLiteral Spaces = " \t\r\n\v\f";

/// Leaves no comment, and none of LLVM's escapes that have braces.
static std::string simplify(StringRef Text) {
  std::string Plain;
  while (!Text.empty()) {
    if (Text.starts_with("//")) {
      Text = Text.drop_until([](char C) { return C == '\n'; });
    } else if (Text.consume_front("/*")) {
      Text = Text.split("*/").second;
      Plain += ' ';
    } else if (Text.consume_front("$$")) {
      Plain += '_';
    } else if (Text.consume_front("${")) {
      auto [Escape, Rest] = Text.split('}');
      StringRef Number = Escape.take_while(isDigit);
      Plain += Number.empty() ? "_" : "$" + Number.str();
      Text = Rest;
    } else {
      Plain += Text.front();
      Text = Text.drop_front();
    }
  }
  return Plain;
}

static bool isInName(char C) {
  return isAlnum(C) || C == '_' || C == '$' || C == '%';
}

/// Takes what stands before the mnemonic off \p Text, and returns whether that
/// had a predicate.
static bool skipToMnemonic(StringRef &Text) {
  bool IsPredicated = false;
  while (true) {
    Text = Text.drop_while(
        [](char C) { return isSpace(C) || C == '{' || C == '}'; });
    if (Text.consume_front("@")) {
      IsPredicated = true;
      Text = Text.ltrim("! \t").drop_while(isInName);
      continue;
    }
    StringRef AfterLabel = Text.drop_while(isInName).ltrim(Spaces);
    if (!AfterLabel.consume_front(":"))
      return IsPredicated;
    Text = AfterLabel;
  }
}

static StringRef takeMnemonic(StringRef Text) {
  return Text.take_while(
      [](char C) { return isInName(C) || C == '.' || C == ':'; });
}

std::vector<AsmLine> splitAssembly(StringRef Text) {
  std::string Plain = simplify(Text);
  std::vector<AsmLine> Lines;
  for (StringRef Each : split(Plain, ';')) {
    bool IsPredicated = skipToMnemonic(Each);
    StringRef Mnemonic = takeMnemonic(Each);
    if (!Each.empty())
      Lines.push_back({IsPredicated, Mnemonic.str(),
                       Each.drop_front(Mnemonic.size()).str()});
  }
  return Lines;
}

SmallVector<StringRef, 4> AsmLine::getOperands() const {
  SmallVector<StringRef, 4> Operands;
  StringRef Text = StringRef(Rest).trim(Spaces);
  size_t Start = 0;
  int Depth = 0;
  for (auto [Index, C] : enumerate(Text)) {
    Depth += int(C == '[' || C == '{') - int(C == ']' || C == '}');
    if (C == ',' && Depth == 0)
      Operands.push_back(
          Text.slice(std::exchange(Start, Index + 1), Index).trim(Spaces));
  }
  if (!Text.empty())
    Operands.push_back(Text.drop_front(Start).trim(Spaces));
  return Operands;
}

bool isAtomicMnemonic(const Target &Arch, StringRef Mnemonic) {
  auto HasOneOf = [&](StringRef Qualifiers) {
    return any_of(split(Mnemonic, '.'), [&](StringRef Each) {
      return !Each.empty() && is_contained(split(Qualifiers, ' '), Each);
    });
  };
  return any_of(getFacts("AtomicMnemonic", Arch), [&](const Fact &Rule) {
    return Mnemonic.starts_with(Rule.get("Prefix")) &&
           (Rule.get("With").empty() || HasOneOf(Rule.get("With"))) &&
           !HasOneOf(Rule.get("Without"));
  });
}

SmallVector<StringRef, 1> findAtomics(const Target &Arch, const AsmLine &Line) {
  SmallVector<StringRef, 1> Found;
  if (isAtomicMnemonic(Arch, Line.Mnemonic))
    Found.push_back(Line.Mnemonic);
  // A directive may open the body of a function.
  StringRef Breaks = Line.isDirective() ? "\n{" : "\n";
  SmallVector<StringRef, 4> Parts;
  SplitString(StringRef(Line.Rest).substr(Line.Rest.find_first_of(Breaks)),
              Parts, Breaks);
  for (StringRef Later : Parts) {
    skipToMnemonic(Later);
    if (isAtomicMnemonic(Arch, takeMnemonic(Later)))
      Found.push_back(takeMnemonic(Later));
  }
  return Found;
}

bool hasAtomic(Catalog Records, StringRef Text) {
  for (const AsmLine &Line : splitAssembly(Text))
    for (const Target &Arch : getTables(Records).Targets)
      if (!findAtomics(Arch, Line).empty())
        return true;
  return false;
}

} // namespace atomic_tblgen::detail
