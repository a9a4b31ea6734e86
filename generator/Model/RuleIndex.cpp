//===- RuleIndex.cpp - Indexing a long list of rules ----------------------===//

#include "Model/RuleIndex.h"
#include "Core/Catalog/Rules.h"
#include "Core/Words/WordTable.h"

using namespace llvm;

namespace atomic_tblgen::generator {

/// Scanning so few is as fast, and keeps the tables small.
constexpr size_t MaxUnindexed = 4;

template <typename EnumT> static unsigned countValues() {
  unsigned Count = 0;
  for (const Word<EnumT> &Each : words<EnumT>())
    Count = std::max(Count, unsigned(Each.Value) + 1);
  return Count;
}

template <typename EnumT>
static ArrayRef<uint64_t> makeMasks(Model &M, ArrayRef<const Condition *> Rules,
                                    EnumSet<EnumT> Condition::*Field,
                                    unsigned Values = countValues<EnumT>()) {
  SmallVector<uint64_t, 64> Masks(Values);
  for (auto [Bit, When] : enumerate(Rules))
    for (unsigned Value = 0; Value < Values; ++Value)
      Masks[Value] |= uint64_t((When->*Field).contains(EnumT(Value))) << Bit;
  return M.save(Masks);
}

ArrayRef<RuleMasks> indexConditions(Model &M, ArrayRef<const Condition *> All) {
  if (All.size() <= MaxUnindexed)
    return {};
  unsigned NumOps = FirstAdded;
  for (const OperationInfo &Each : M.OverloadRoot.Operations)
    NumOps = std::max(NumOps, unsigned(Each.Op) + 1);

  std::vector<RuleMasks> Index;
  for (size_t First = 0; First < All.size(); First += RuleMasks::Rules) {
    ArrayRef<const Condition *> Some =
        All.drop_front(First).take_front(RuleMasks::Rules);
    Index.push_back({makeMasks(M, Some, &Condition::Ops, NumOps),
                     makeMasks(M, Some, &Condition::Storages),
                     makeMasks(M, Some, &Condition::Orderings),
                     makeMasks(M, Some, &Condition::Scopes),
                     makeMasks(M, Some, &Condition::Paths)});
  }
  return M.save(Index);
}

} // namespace atomic_tblgen::generator
