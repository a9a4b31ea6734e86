//===- Tokens.cpp - The words and names in textual IR ---------------------===//

#include "Input/Tokens.h"
#include "Core/Words/Lines.h"
#include "llvm/ADT/StringExtras.h"
#include <array>

using namespace llvm;

namespace atomic_tblgen::detail {

static constexpr std::array<bool, 256> findNameCharacters() {
  std::array<bool, 256> Table{};
  for (char C : std::string_view("abcdefghijklmnopqrstuvwxyz0123456789-$._\\"
                                 "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
    Table[uint8_t(C)] = true;
  return Table;
}

static bool isInToken(char C) {
  static constexpr std::array<bool, 256> Table = findNameCharacters();
  return Table[uint8_t(C)];
}

static StringRef takeName(StringRef &Rest) {
  size_t Length = 0;
  while (Length < Rest.size() && isInToken(Rest[Length]))
    ++Length;
  StringRef Name = Rest.take_front(Length);
  Rest = Rest.drop_front(Length);
  return Name;
}

/// Takes \p End too, or everything if that is missing.
static StringRef takeUpTo(StringRef &Rest, StringRef End) {
  StringRef Taken = Rest.take_front(Rest.find(End));
  Rest = Rest.substr(Taken.size() + End.size());
  return Taken;
}

static StringRef unescape(StringRef Text, std::string &Storage) {
  if (!Text.contains('\\'))
    return Text;
  Storage.clear();
  while (!Text.empty()) {
    uint8_t Byte = Text.front();
    size_t Length = 1;
    if (Text.starts_with("\\\\"))
      Length = 2;
    else if (Byte == '\\' && Text.size() > 2 &&
             tryGetHexFromNibbles(Text[1], Text[2], Byte))
      Length = 3;
    Storage += char(Byte);
    Text = Text.drop_front(Length);
  }
  return Storage;
}

void forEachToken(StringRef IR, function_ref<void(const Token &)> Visit) {
  std::string Storage;
  auto TakeString = [&] { return unescape(takeUpTo(IR, "\""), Storage); };
  while (!IR.empty()) {
    const char *Start = IR.begin();
    if (*Start != '$' && isInToken(*Start)) {
      StringRef Word = takeName(IR);
      if (!IR.starts_with(":"))
        Visit({Token::Word, Start, Word});
      continue;
    }
    IR = IR.drop_front();
    switch (*Start) {
    case ';':
      takeLine(IR);
      break;
    case '/':
      if (IR.consume_front("*"))
        takeUpTo(IR, "*/");
      break;
    case '"':
      Visit({Token::String, Start, TakeString()});
      break;
    case '%':
    case '$':
      IR.consume_front("\"") ? TakeString() : takeName(IR);
      break;
    case '@':
      if (IR.consume_front("\""))
        Visit({Token::Global, Start, TakeString()});
      else if (StringRef Name = takeName(IR); !Name.empty())
        Visit({Token::Global, Start, isDigit(Name.front()) ? "" : Name});
      break;
    case '!':
      if (StringRef Name = takeName(IR); !Name.empty() && !isDigit(Name[0]))
        Visit({Token::Metadata, Start, unescape(Name, Storage)});
      break;
    default:
      break;
    }
  }
}

} // namespace atomic_tblgen::detail
