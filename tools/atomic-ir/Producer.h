//===- Producer.h - What wrote a module -------------------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_TOOLS_PRODUCER_H
#define ATOMIC_TBLGEN_TOOLS_PRODUCER_H

#include "llvm/Support/MemoryBufferRef.h"
#include <optional>
#include <string>

namespace atomic_tblgen::tool {

struct Producer {
  std::string Name; ///< "LLVM 19" or "rustc 1.85.0". Empty if it is not known.
  std::optional<unsigned> Release; ///< Of its LLVM.
};

Producer findProducer(llvm::MemoryBufferRef IR);

} // namespace atomic_tblgen::tool

#endif
