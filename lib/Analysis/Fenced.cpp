//===- Fenced.cpp - Orderings that the fences nearby give already ---------===//

#include "Analysis/Fenced.h"
#include "Analysis/Fences.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InlineAsm.h"

using namespace llvm;

namespace atomic_tblgen::detail {

/// A barrier to the compiler is none.
static bool mayAccess(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  const auto *Asm =
      Call ? dyn_cast<InlineAsm>(Call->getCalledOperand()) : nullptr;
  return Asm ? !Asm->getAsmString().empty() : I.mayReadOrWriteMemory();
}

/// \p Side is acquire for the paths from \p Update, or release for those to it.
static bool isFencedOn(AtomicOrdering Side, const Instruction &Update,
                       ScopeKind Scope, const Subtarget &ST) {
  constexpr size_t MaxSteps = 64;
  bool Forward = Side == AtomicOrdering::Acquire;
  SmallSetVector<const Instruction *, 16> Seen;
  Seen.insert(&Update);
  for (size_t Step = 0; Step < Seen.size(); ++Step) {
    const Instruction &I = *Seen[Step];
    if (std::optional<FenceFacts> Fence = readFence(I, ST);
        Fence && isAtLeastOrStrongerThan(Fence->Ordering, Side) &&
        Fence->Scope >= Scope && Fence->Orders == StorageSet::all() &&
        !I.hasMetadata(LLVMContext::MD_mmra))
      continue;
    if (Seen.size() > MaxSteps || (Step && mayAccess(I)))
      return false;
    const BasicBlock *Own = I.getParent();
    if (const Instruction *Next = Forward ? I.getNextNode() : I.getPrevNode())
      Seen.insert(Next);
    else if (Forward ? succ_empty(Own) : pred_empty(Own))
      return false;
    else if (Forward)
      for (const BasicBlock *Block : successors(Own))
        Seen.insert(&Block->front());
    else
      for (const BasicBlock *Block : predecessors(Own))
        Seen.insert(&Block->back());
  }
  return true;
}

AtomicOrdering findUnfenced(const Instruction &I, AtomicOrdering Wanted,
                            ScopeKind Scope, const Subtarget &ST) {
  AtomicOrdering Left = AtomicOrdering::Monotonic;
  for (AtomicOrdering Side : {AtomicOrdering::Acquire, AtomicOrdering::Release})
    if (isAtLeastOrStrongerThan(Wanted, Side) &&
        !isFencedOn(Side, I, Scope, ST))
      Left = getMergedAtomicOrdering(Left, Side);
  return Left;
}

} // namespace atomic_tblgen::detail
