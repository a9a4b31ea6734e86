//===- ParserOperators.h - Reporting a failed operator ----------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_GENERATOR_PARSEROPERATORS_H
#define ATOMIC_TBLGEN_GENERATOR_PARSEROPERATORS_H

namespace llvm {
class RecordKeeper;
} // namespace llvm

namespace atomic_tblgen::generator {

/// Starts to note which operator the parser is evaluating.
void watchOperators(llvm::RecordKeeper &Records);
void stopWatchingOperators();

/// For the handler of a crash, which this may set off again. If an operator was
/// the cause, reports it and exits with status 1.
void exitIfOperatorFailed();

} // namespace atomic_tblgen::generator

#endif
