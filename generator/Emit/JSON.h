//===- JSON.h - The catalog for programs in other languages -----*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_GENERATOR_EMIT_JSON_H
#define ATOMIC_TBLGEN_GENERATOR_EMIT_JSON_H

#include "Model/Model.h"
#include "llvm/Support/JSON.h"

namespace atomic_tblgen::generator {

/// Writes the object that docs/json.md describes.
void writeCatalog(llvm::json::OStream &J, const Model &M);

template <typename RangeT>
void writeList(llvm::json::OStream &J, StringRef Key, const RangeT &Items) {
  J.attributeArray(Key, [&] {
    for (const auto &Item : Items)
      J.value(Item);
  });
}

} // namespace atomic_tblgen::generator

#endif
