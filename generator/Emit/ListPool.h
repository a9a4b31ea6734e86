//===- ListPool.h - Numbering lists of numbers ------------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_GENERATOR_EMIT_LISTPOOL_H
#define ATOMIC_TBLGEN_GENERATOR_EMIT_LISTPOOL_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Allocator.h"
#include <vector>

namespace atomic_tblgen::generator {

/// Numbers lists in the order in which it first sees them.
class ListPool {
public:
  using List = llvm::ArrayRef<unsigned>;

  unsigned add(List Numbers) {
    if (auto Known = Index.find(Numbers); Known != Index.end())
      return Known->second;
    Lists.push_back(Numbers.empty() ? List() : Numbers.copy(Storage));
    return Index[Lists.back()] = Lists.size() - 1;
  }

  llvm::ArrayRef<List> getLists() const { return Lists; }

private:
  llvm::BumpPtrAllocator Storage;
  llvm::DenseMap<List, unsigned> Index;
  std::vector<List> Lists;
};

} // namespace atomic_tblgen::generator

#endif
