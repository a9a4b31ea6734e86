//===- Printable.cpp - Users' text on a terminal --------------------------===//

#include "Core/Words/Printable.h"
#include "Core/Words/Messages.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace atomic_tblgen::detail {

/// Puts what \p Show gives in the place of each character that has no shape.
static std::string replaceShapeless(StringRef Text,
                                    function_ref<std::string(StringRef)> Show) {
  if (all_of(Text, [](char C) { return isPrint(C); }))
    return Text.str();
  std::string Valid = toUTF8(Text);
  std::string Shown;
  for (StringRef Rest = Valid; !Rest.empty();) {
    StringRef Plain = Rest.take_while(isPrint);
    Shown += Plain;
    Rest = Rest.drop_front(Plain.size());
    if (Rest.empty())
      break;
    StringRef Letter = Rest.take_front(getNumBytesForUTF8(Rest.front()));
    Rest = Rest.drop_front(Letter.size());
    Shown +=
        sys::unicode::columnWidthUTF8(Letter) < 0 ? Show(Letter) : Letter.str();
  }
  return Shown;
}

static std::string showAsText(StringRef Letter) {
  return Letter == "\t" ? "    " : "?";
}

std::string makePrintable(StringRef Text) {
  return replaceShapeless(Text, showAsText);
}

std::string makeLinesPrintable(StringRef Text) {
  return replaceShapeless(Text, [](StringRef Letter) {
    return Letter == "\n" ? Letter.str() : showAsText(Letter);
  });
}

void printJSON(raw_ostream &OS, StringRef JSON) {
  OS << replaceShapeless(JSON, [](StringRef Letter) {
    // Inside a string, it has an escape already.
    if (Letter == "\n")
      return Letter.str();
    SmallVector<UTF16, 4> Units;
    convertUTF8ToUTF16String(Letter, Units);
    std::string Escapes;
    raw_string_ostream Out(Escapes);
    for (UTF16 Each : Units)
      Out << "\\u" << format_hex_no_prefix(Each, 4);
    return Escapes;
  });
}

void printJSONLine(raw_ostream &OS, const json::Value &Value) {
  std::string Line;
  raw_string_ostream Out(Line);
  Out.SetBuffered();
  Out << Value;
  Out.flush();
  printJSON(OS, Line);
  OS << '\n';
}

LongError::LongError(const Twine &First, StringRef Details)
    : Lines{First.str()} {
  if (!Details.empty())
    for (StringRef Each : split(Details, '\n'))
      Lines.push_back(Each.str());
}

void LongError::log(raw_ostream &OS) const { OS << join(Lines, "\n"); }

std::string makePrintable(const ErrorInfoBase &Error) {
  if (!Error.isA<LongError>())
    return makePrintable(Error.message());
  SmallVector<std::string, 4> Lines;
  for (StringRef Each : static_cast<const LongError &>(Error).Lines)
    Lines.push_back(makePrintable(Each));
  return join(Lines, "\n");
}

} // namespace atomic_tblgen::detail
