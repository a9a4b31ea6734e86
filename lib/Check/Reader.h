//===- Reader.h - Reading IR, and what its atomics said before --*- C++ -*-===//
//
// LLVM's readers rename and replace calls of intrinsics, but keep one atomic
// for each, in order. So what was written is matched to what was read by its
// place among its function's atomics.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_CHECK_READER_H
#define ATOMIC_TBLGEN_CHECK_READER_H

#include "atomic-tblgen/Catalog.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace atomic_tblgen::detail {

/// An atomic instruction, a fence, or a call with an atomic's name.
struct Site {
  StringRef Callee;
  StringRef Text; ///< The rest of its line. This and what follows need text.
  unsigned Line = 0;
  unsigned Column = 0;
};

struct WrittenFunction {
  std::string Name;
  std::vector<Site> Sites;
};

struct WrittenIR {
  std::vector<WrittenFunction> Definitions; ///< Those that have sites.
  llvm::StringSet<> Callees;
};

/// Returns a module that has passed the verifier. \p Written is filled in even
/// if that fails.
llvm::Expected<std::unique_ptr<llvm::Module>> readIR(llvm::MemoryBufferRef IR,
                                                     Catalog Records,
                                                     llvm::LLVMContext &Context,
                                                     WrittenIR &Written);

/// Whether a Site stands for this instruction.
bool isSite(Catalog Records, const llvm::Instruction &I);

} // namespace atomic_tblgen::detail

#endif
