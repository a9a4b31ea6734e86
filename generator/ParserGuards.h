//===- ParserGuards.h - Keeping TableGen's parser from crashing -*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_GENERATOR_PARSERGUARDS_H
#define ATOMIC_TBLGEN_GENERATOR_PARSERGUARDS_H

#include <csignal>
#include <map>

namespace llvm {
class RecordKeeper;
} // namespace llvm

namespace atomic_tblgen::generator {

/// Turns a crash of the parser, or running out of stack, memory or time, into a
/// message with a place and exit status 1. Only the limits on stack and memory
/// outlive it: a later crash is our own fault, and gets its stack dump.
class ParserGuards {
public:
  explicit ParserGuards(llvm::RecordKeeper &Records);
  ParserGuards(const ParserGuards &) = delete;
  ParserGuards &operator=(const ParserGuards &) = delete;
  ~ParserGuards();

  /// For a program that is done with the records, and has other work.
  static void liftLimits();

private:
  std::map<int, struct sigaction> UsualHandlers;
};

} // namespace atomic_tblgen::generator

#endif
