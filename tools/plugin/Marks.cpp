//===- Marks.cpp - Following wrappers through the optimizer ---------------===//

#include "Marks.h"
#include "Analysis/Reader.h"
#include "Analysis/Wrappers.h"
#include "Compat.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace atomic_tblgen::detail;

namespace atomic_tblgen::plugin {

void markWrappers(Module &M) {
  Reader From(M, "", "", std::nullopt, Catalog::builtin());
  // The check itself reports these failures.
  if (errorToBool(From.checkTarget()))
    return;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (I.isAtomic() && !errorToBool(From.enter(F)))
        if (std::optional<Wrapper> Around = From.findOverstated(I))
          compat::setScope(I, M.getContext().getOrInsertSyncScopeID(
                                  getMarkingScope(*Around->Meaning)));
}

void unmarkWrappers(Module &M) {
  SmallVector<StringRef, 8> Scopes;
  M.getContext().getSyncScopeNames(Scopes);
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (std::optional<llvm::SyncScope::ID> Scope = getAtomicSyncScopeID(&I);
          Scope && isMarkingScope(Scopes[*Scope]))
        compat::setScope(I, llvm::SyncScope::System);
}

} // namespace atomic_tblgen::plugin
