//===- Fuzz.h - What the fuzzers share --------------------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_TEST_FUZZ_FUZZ_H
#define ATOMIC_TBLGEN_TEST_FUZZ_FUZZ_H

#include "atomic-tblgen/Request.h"
#include <fuzzer/FuzzedDataProvider.h>

namespace atomic_tblgen::fuzz {

/// Each fuzzer defines this.
void tryInput(FuzzedDataProvider &Input);

/// Ends the run, with the input kept, unless \p Holds.
void require(bool Holds, const llvm::Twine &Claim);

/// Returns whether there was an error. Its message must be one short line of
/// UTF-8, whatever the input was.
bool refused(llvm::Error Err);

/// Asks, builds, verifies, and tries each suggested fix.
void checkRequest(const Request &Asked);

template <typename T>
const T &pick(FuzzedDataProvider &Input, llvm::ArrayRef<T> Choices) {
  return Choices[Input.ConsumeIntegralInRange<size_t>(0, Choices.size() - 1)];
}

} // namespace atomic_tblgen::fuzz

#endif
