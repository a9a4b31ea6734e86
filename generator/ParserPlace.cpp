//===- ParserPlace.cpp - How far TableGen's parser has read ---------------===//
//
// The parser's classes are private to LLVM. But it asks its lexer for the place
// of each value and statement, and the linker sends that call through here.
//
//===----------------------------------------------------------------------===//

#include "ParserPlace.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TableGen/Error.h"

using namespace llvm;

namespace atomic_tblgen::generator {

static SMLoc LastPlace;
static std::vector<SMLoc> OperatorPlaces;

SMLoc getLexerPlace(const void *Lexer) asm("__real__ZNK4llvm7TGLexer6getLocEv");
SMLoc keepLexerPlace(const void *Lexer) asm(
    "__wrap__ZNK4llvm7TGLexer6getLocEv");

/// The first character must not be the zero that ends a buffer.
static StringRef getWord(SMLoc Place) {
  const char *End = Place.getPointer() + 1;
  while (isAlnum(*End) || *End == '_')
    ++End;
  return StringRef(Place.getPointer(), End - Place.getPointer());
}

/// The parser may look at what follows a statement before it evaluates that.
static bool isPastStatement(SMLoc Place) {
  static constexpr StringLiteral Keywords[] = {
      "assert", "class", "def",     "defm", "defset", "deftype",   "defvar",
      "dump",   "else",  "foreach", "if",   "let",    "multiclass"};
  return !*Place.getPointer() || is_contained(Keywords, getWord(Place));
}

SMLoc keepLexerPlace(const void *Lexer) {
  SMLoc Place = getLexerPlace(Lexer);
  if (!Place.isValid() || isPastStatement(Place))
    return Place;
  if (*Place.getPointer() == '!')
    OperatorPlaces.push_back(Place);
  return LastPlace = Place;
}

SMLoc getParserPlace() { return LastPlace; }

SMLoc findLastWritten(StringRef Operator) {
  for (SMLoc Place : reverse(OperatorPlaces))
    if (getWord(Place) == Operator)
      return Place;
  return {};
}

void noteParserPlace() {
  unsigned ID = SrcMgr.FindBufferContainingLoc(LastPlace);
  if (!ID)
    return;
  // SourceMgr would allocate a table of the lines.
  const MemoryBuffer &File = *SrcMgr.getMemoryBuffer(ID);
  errs() << File.getBufferIdentifier() << ':'
         << std::count(File.getBufferStart(), LastPlace.getPointer(), '\n') + 1
         << ": note: the parser stopped here\n";
}

void forgetParserPlace() {
  LastPlace = {};
  OperatorPlaces.clear();
}

} // namespace atomic_tblgen::generator
