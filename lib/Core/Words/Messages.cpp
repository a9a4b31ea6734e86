//===- Messages.cpp - The parts of error messages -------------------------===//

#include "Core/Words/Messages.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace atomic_tblgen::detail {

// Longer than any name, and short enough to keep edit distances cheap.
constexpr size_t MaxQuotedLength = 120;
constexpr size_t MaxListedWords = 8;
// With this many characters, text is taken for the start of any longer name.
constexpr size_t MinAbbreviationLength = 4;

std::string toUTF8(StringRef Bytes) {
  return json::isUTF8(Bytes) ? Bytes.str() : json::fixUTF8(Bytes);
}

std::string quote(StringRef Text) {
  std::string Shown = toUTF8(Text.take_front(MaxQuotedLength));
  std::string Quoted = "'";
  for (char C : Shown)
    Quoted += isASCII(C) && !isPrint(C) ? "\\x" + toHex(StringRef(&C, 1))
                                        : std::string(1, C);
  return Quoted + (Text.size() > MaxQuotedLength ? "...'" : "'");
}

std::string joinWords(ArrayRef<std::string> Words, StringRef Conjunction) {
  if (Words.size() < 2)
    return join(Words, "");
  return formatv("{0} {1} {2}", join(Words.drop_back(), ", "), Conjunction,
                 Words.back());
}

StringRef findNearest(StringRef Text, ArrayRef<StringRef> Known) {
  Text = Text.take_front(MaxQuotedLength);
  StringRef Nearest;
  // A name that was cut short counts as two edits away. Of names equally far,
  // prefer the one that begins most like the text.
  std::pair<unsigned, ptrdiff_t> Best(~0U, 0);
  for (StringRef Name : Known) {
    auto Differs =
        // NOLINTNEXTLINE(llvm-use-ranges): LLVM 19 has no llvm::mismatch.
        std::mismatch(Text.begin(), Text.end(), Name.begin(), Name.end());
    unsigned Edits = Text.edit_distance_insensitive(Name);
    if ((Text.size() >= MinAbbreviationLength ||
         Text.size() * 2 >= Name.size()) &&
        Name.starts_with_insensitive(Text))
      Edits = std::min(Edits, 2U);
    std::pair Distance(Edits, Text.begin() - Differs.first);
    if (Distance < Best) {
      Best = Distance;
      Nearest = Name;
    }
  }
  return Nearest;
}

Error unknownWord(StringRef What, StringRef Text, ArrayRef<StringRef> Known) {
  if (Known.empty())
    return makeError("unknown {0} {1}; there are none", What, quote(Text));
  std::string Message = formatv("unknown {0} {1}; did you mean '{2}'?", What,
                                quote(Text), findNearest(Text, Known));
  if (Known.size() <= MaxListedWords)
    Message += " (known: " + join(Known, ", ") + ")";
  return createStringError(Message);
}

} // namespace atomic_tblgen::detail
