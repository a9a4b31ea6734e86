//===- RestateAssembly.cpp - Telling LLVM that assembly writes ------------===//

#include "Analysis/AsmJudge.h"
#include "Fix/Restate.h"

using namespace llvm;

namespace atomic_tblgen::detail {

/// Takes back what was inferred while \p Owner seemed to touch no memory, and
/// returns whether there was anything.
template <typename OwnerT> static bool forgetEffects(OwnerT &Owner) {
  AttributeList Before = Owner.getAttributes();
  for (Attribute::AttrKind Each :
       {Attribute::Memory, Attribute::NoSync, Attribute::Speculatable})
    Owner.removeFnAttr(Each);
  for (unsigned Index = 0; Index < Owner.arg_size(); ++Index)
    for (Attribute::AttrKind Each :
         {Attribute::ReadNone, Attribute::ReadOnly, Attribute::WriteOnly})
      Owner.removeParamAttr(Index, Each);
  return Owner.getAttributes() != Before;
}

std::optional<Restated> restateAssembly(CallBase &Call, Reader &From) {
  std::optional<Problem> Found = judgeEffects(Call, From);
  if (!Found)
    return std::nullopt;
  const InlineAsm *Old = getAssembly(Call);
  std::string Constraints(Old->getConstraintString());
  if (!clobbersMemory(*Old))
    Constraints += Constraints.empty() ? "~{memory}" : ",~{memory}";
  Call.setCalledOperand(
      InlineAsm::get(Old->getFunctionType(), Old->getAsmString(), Constraints,
                     /*hasSideEffects=*/true, Old->isAlignStack(),
                     Old->getDialect(), Old->canThrow()));

  SmallVector<CallBase *, 4> Pending = {&Call};
  while (!Pending.empty()) {
    CallBase *Each = Pending.pop_back_val();
    forgetEffects(*Each);
    if (Function &F = *Each->getFunction(); forgetEffects(F))
      for (User *Caller : F.users())
        if (auto *Outer = dyn_cast<CallBase>(Caller);
            Outer && Outer->getCalledOperand() == &F)
          Pending.push_back(Outer);
  }
  Found->Advice = "the same assembly, with a side effect and a memory clobber";
  return Restated{std::move(Found), {&Call}};
}

} // namespace atomic_tblgen::detail
