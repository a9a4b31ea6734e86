//===- RestateAssembly.cpp - Telling LLVM that assembly writes ------------===//

#include "Analysis/AsmJudge.h"
#include "Fix/Effects.h"
#include "Fix/Restate.h"

using namespace llvm;

namespace atomic_tblgen::detail {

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
  forgetEffects(Call);
  Found->Advice = "the same assembly, with a side effect and a memory clobber";
  return Restated{std::move(Found), {&Call}};
}

} // namespace atomic_tblgen::detail
