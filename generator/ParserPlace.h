//===- ParserPlace.h - How far TableGen's parser has read -------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_GENERATOR_PARSERPLACE_H
#define ATOMIC_TBLGEN_GENERATOR_PARSERPLACE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/SMLoc.h"

namespace atomic_tblgen::generator {

/// The last value or name that the parser has begun, if any.
llvm::SMLoc getParserPlace();

/// The last place so far where an operator such as `!div` is written, if any.
llvm::SMLoc findLastWritten(llvm::StringRef Operator);

/// Prints the parser's place, if it has one. This is safe in a signal handler,
/// and with no memory left.
void noteParserPlace();

void forgetParserPlace();

} // namespace atomic_tblgen::generator

#endif
