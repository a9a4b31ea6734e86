//===- Lanes.cpp - Whether lanes share their operands ---------------------===//

#include "IR/Lanes.h"
#include "IR/Origin.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace atomic_tblgen::detail {

static bool differsByItself(const Value *V, const Target &Arch) {
  if (const auto *Arg = dyn_cast<Argument>(V))
    return !Arg->hasInRegAttr() && !isKernel(*Arg->getParent(), Arch);
  if (const auto *Load = dyn_cast<LoadInst>(V)) {
    const AddressSpace *Space =
        findAddressSpace(Arch, Load->getPointerAddressSpace());
    return Space && (Space->Storage == StorageKind::Generic ||
                     Space->Storage == StorageKind::Private);
  }
  if (const auto *Call = dyn_cast<CallBase>(V)) {
    const Function *Callee = Call->getCalledFunction();
    return !Call->isInlineAsm() &&
           (!Callee || !Callee->isIntrinsic() ||
            any_of(Arch.LLVM.LaneSources, [&](const LaneSource &Each) {
              return Callee->getName().starts_with(Each.Prefix);
            }));
  }
  return isa<AtomicRMWInst, AtomicCmpXchgInst>(V);
}

bool mayHaveUniformOperands(const Instruction &I, const Target &Arch) {
  constexpr size_t MaxSteps = 256;
  SmallSetVector<const Value *, 16> Inputs;
  Inputs.insert(I.value_op_begin(), I.value_op_end());
  for (size_t Step = 0; Step < std::min(Inputs.size(), MaxSteps); ++Step) {
    if (differsByItself(Inputs[Step], Arch))
      return false;
    // Of calls, only some pass a difference on.
    if (const auto *From = dyn_cast<Instruction>(Inputs[Step]);
        From && !isa<CallBase>(From))
      Inputs.insert(From->value_op_begin(), From->value_op_end());
  }
  return true;
}

} // namespace atomic_tblgen::detail
