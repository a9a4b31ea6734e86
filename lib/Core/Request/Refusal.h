//===- Refusal.h - The error for a request with no correct code -*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CORE_REQUEST_REFUSAL_H
#define ATOMIC_TBLGEN_CORE_REQUEST_REFUSAL_H

#include "atomic-tblgen/Query.h"
#include "llvm/Support/FormatVariadic.h"

namespace atomic_tblgen::detail {

template <typename... Ts>
llvm::Error refuse(const char *Format, Ts &&...Values) {
  return llvm::make_error<UnsupportedError>(
      llvm::formatv(Format, std::forward<Ts>(Values)...).str());
}

} // namespace atomic_tblgen::detail

#endif
