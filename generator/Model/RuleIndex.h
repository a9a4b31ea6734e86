//===- RuleIndex.h - Indexing a long list of rules --------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_GENERATOR_MODEL_RULEINDEX_H
#define ATOMIC_TBLGEN_GENERATOR_MODEL_RULEINDEX_H

#include "Model/Model.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace atomic_tblgen::generator {

ArrayRef<RuleMasks> indexConditions(Model &M, ArrayRef<const Condition *> All);

template <typename RuleT>
RuleList<RuleT> indexRules(Model &M, ArrayRef<RuleT> Rules) {
  auto Conditions = llvm::map_to_vector<64>(
      Rules, [](const RuleT &Rule) { return &Rule.When; });
  return {Rules, indexConditions(M, Conditions)};
}

} // namespace atomic_tblgen::generator

#endif
