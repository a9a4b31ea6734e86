//===- ParserGuards.h - Keeping TableGen's parser from crashing -*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_GENERATOR_PARSERGUARDS_H
#define ATOMIC_TBLGEN_GENERATOR_PARSERGUARDS_H

#include <csignal>

namespace atomic_tblgen::generator {

/// Turns running out of stack, memory or time into a message and exit status 1.
/// Only the limits on stack and memory outlive it: a later crash is our own
/// fault, and gets its stack dump.
class ParserGuards {
public:
  ParserGuards();
  ParserGuards(const ParserGuards &) = delete;
  ParserGuards &operator=(const ParserGuards &) = delete;
  ~ParserGuards();

  /// For a program that is done with the records, and has other work.
  static void liftLimits();

private:
  struct sigaction UsualHandler{};
};

} // namespace atomic_tblgen::generator

#endif
