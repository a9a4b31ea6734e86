//===- ParserGuards.h - Keeping TableGen's parser from crashing -*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_GENERATOR_PARSERGUARDS_H
#define ATOMIC_TBLGEN_GENERATOR_PARSERGUARDS_H

namespace atomic_tblgen::generator {

/// Turns running out of stack, memory or time into a message and exit status 1.
void guardParser();

/// From here on a crash is our own fault, and gets its stack dump.
void stopGuardingParser();

} // namespace atomic_tblgen::generator

#endif
