//===- Docs.h - The support matrix, for readers -----------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_GENERATOR_EMIT_DOCS_H
#define ATOMIC_TBLGEN_GENERATOR_EMIT_DOCS_H

#include "Model/Model.h"
#include "llvm/Support/raw_ostream.h"

namespace atomic_tblgen::generator {

/// \p Whole is \p M with every family.
void writeMarkdown(llvm::raw_ostream &OS, const Model &M, const Model &Whole);

/// The JSON that the page shows. Page/data.js gives its types.
void writePageData(llvm::raw_ostream &OS, const Model &M, const Model &Whole);

} // namespace atomic_tblgen::generator

#endif
