//===- InstructionText.cpp - Printing many instructions -------------------===//

#include "Analysis/InstructionText.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;

namespace atomic_tblgen::detail {

StringRef InstructionText::get(const Instruction &I) {
  Slots.incorporateFunction(*I.getFunction());
  Printed.clear();
  raw_string_ostream OfCopy(Printed);
  // The printer takes over the buffer's size, and is slow without one.
  OfCopy.SetBufferSize(256);
  std::unique_ptr<Instruction, ValueDeleter>(I.clone())->print(OfCopy, Slots);
  OfCopy.flush();

  Text.clear();
  raw_string_ostream OS(Text);
  // Only the module knows the numbers of its unnamed types.
  if (StringRef(Printed).contains("%\"type ")) {
    I.print(OS, Slots);
    return StringRef(Text).trim();
  }
  StringRef Rest = StringRef(Printed).trim();
  if (Rest.consume_front("<badref>"))
    I.printAsOperand(OS, /*PrintType=*/false, Slots);
  // Outside a module, even a call into the default address space names it.
  if (const auto *Call = dyn_cast<CallBase>(&I);
      Call &&
      Call->getCalledOperand()->getType()->getPointerAddressSpace() == 0) {
    auto [Before, After] = Rest.split(" addrspace(0)");
    OS << Before;
    Rest = After;
  }
  OS << Rest;
  return Text;
}

} // namespace atomic_tblgen::detail
