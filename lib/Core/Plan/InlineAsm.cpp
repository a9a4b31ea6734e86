//===- InlineAsm.cpp - An access as inline assembly -----------------------===//

#include "Core/Plan/InlineAsm.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace atomic_tblgen::detail {

static StringRef getConstraint(const Target &Arch, unsigned Bits) {
  for (const AsmRegister &Register : Arch.AsmRegisters)
    if (Register.Bits == Bits)
      return Register.Constraint;
  llvm_unreachable("the generator checks that each Asm has its registers");
}

AsmStatement getAsm(const Access &A, unsigned PointerBits) {
  const Case &C = A.Written;
  unsigned Lanes = A.Native->AsmLanes;
  unsigned Bits = C.bits() / Lanes;
  StringRef Register = getConstraint(*C.Arch, Bits);

  SmallVector<std::string, 20> Constraints;
  SmallVector<std::pair<StringRef, std::string>, 4> Slots;
  auto Add = [&](StringRef Slot, const Twine &Constraint, unsigned Count) {
    SmallVector<std::string, 8> Names;
    for (unsigned Lane = 0; Lane < Count; ++Lane) {
      Names.push_back("$" + utostr(Constraints.size()));
      Constraints.push_back(Constraint.str());
    }
    Slots.emplace_back(Slot, join(Names, ", "));
  };
  if (C.Op != Operation::Store)
    Add("$result", "=" + Register, Lanes);
  Add("$address", getConstraint(*C.Arch, PointerBits), 1);
  if (C.Op == Operation::CmpXchg)
    Add("$expected", Register, Lanes);
  if (C.Op != Operation::Load)
    Add("$value", Register, Lanes);
  Constraints.push_back("~{memory}");

  SmallVector<std::string, 4> Operands;
  for (StringRef Template : A.Native->AsmOperands) {
    if (!Template.contains('$'))
      Operands.push_back(Template.str());
    for (const auto &[Slot, Names] : Slots)
      if (auto [Before, After] = Template.split(Slot); Before != Template)
        Operands.push_back((Before + Names + After).str());
  }
  return {A.getInstruction() + " " + join(Operands, ", ") +
              A.Native->AsmEnd.str(),
          join(Constraints, ","), ValueType::getInteger(Bits), Lanes};
}

} // namespace atomic_tblgen::detail
