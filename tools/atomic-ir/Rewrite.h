//===- Rewrite.h - Writing a module in the form that it came in -*- C++ -*-===//
//
// A file holds more than its module does: a summary for link-time optimization,
// a hash, and the order of each value's uses. These functions carry that over.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_TOOLS_REWRITE_H
#define ATOMIC_TBLGEN_TOOLS_REWRITE_H

#include "atomic-tblgen/Catalog.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace atomic_tblgen::tool {

/// \p Modules are those of \p Original, in order.
llvm::Expected<std::string> rewrite(llvm::MemoryBufferRef Original,
                                    llvm::ArrayRef<llvm::Module *> Modules,
                                    Catalog Records,
                                    std::optional<unsigned> Release);

/// Unless the user has named a \p Release, fails if the text \p Repaired has
/// gained a word that the writer of \p Original cannot read. Warns of bitcode
/// that is newer than its writer.
llvm::Error checkReadable(llvm::MemoryBufferRef Original,
                          llvm::StringRef Repaired, Catalog Records,
                          std::optional<unsigned> Release);

} // namespace atomic_tblgen::tool

#endif
