//===- Marks.h - Following wrappers through the optimizer -------*- C++ -*-===//
//
// Once a language's wrapper is inlined, only debug info shows what its atomic
// means. A check marks such atomics as the repair does, and since it must
// change nothing, it takes the marks off again.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_PLUGIN_MARKS_H
#define ATOMIC_TBLGEN_PLUGIN_MARKS_H

#include "llvm/IR/Module.h"

namespace atomic_tblgen::plugin {

void markWrappers(llvm::Module &M);
void unmarkWrappers(llvm::Module &M);

} // namespace atomic_tblgen::plugin

#endif
