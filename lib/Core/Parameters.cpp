//===- Parameters.cpp - The operands that a plan takes --------------------===//

#include "Core/Parameters.h"
#include "Core/Access.h"
#include "Core/Overloads.h"

using namespace llvm;

namespace atomic_tblgen::detail {

SmallVector<Parameter, 8> getParameters(const Goal &G) {
  const Case &C = G.What;
  SmallVector<Parameter, 8> All;
  const Intrinsic *Form = findAddressingForm(G);
  if (Form) {
    SmallVector<ValueType, 4> Types =
        G.Intrinsic ? G.SlotTypes : fillSlots(*Form, C.Type, G.CoordType);
    for (Role Use : {Role::Address, Role::Index, Role::OptionalIndex})
      for (const Operand &Op : Form->Operands)
        if (Op.Use == Use && (G.Intrinsic || Use != Role::OptionalIndex))
          All.push_back({Op.Name, Use, Op.Type.get(Types), Op.Uniform});
  } else {
    All.push_back(
        {"pointer", Role::Address,
         ValueType::getPointer(findAddressSpace(*C.Arch, C.Storage)->Number)});
  }

  if (C.Op == Operation::CmpXchg)
    All.push_back({"expected", Role::Compare, C.Type});
  if (G.Intrinsic ? findOperand(*Form, Role::Data) != nullptr
                  : C.Op != Operation::Load)
    All.push_back({"value", Role::Data, C.Type});
  return All;
}

} // namespace atomic_tblgen::detail
