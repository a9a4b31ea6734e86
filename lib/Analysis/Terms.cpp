//===- Terms.cpp - The values of a retry loop, as expressions -------------===//

#include "Analysis/Terms.h"
#include "Analysis/Swaps.h"
#include "llvm/Analysis/ConstantFolding.h"

using namespace llvm;

namespace atomic_tblgen::detail {

const Term *TermPool::give(const Value *V) {
  V = stripBitCasts(V);
  if (const auto *Number = dyn_cast<ConstantFP>(V);
      Number && !V->getType()->isVectorTy())
    V = ConstantInt::get(V->getContext(), Number->getValue().bitcastToAPInt());
  const Term *&Known = Given[V];
  if (!Known)
    Known = &Terms.emplace_back(Term{Term::Given, V});
  return Known;
}

/// Only what a loop's flags need: a choice, and arithmetic on integers.
const Term *TermPool::fold(const Instruction &Model,
                           ArrayRef<const Term *> Operands) {
  bool IsSelect = isa<SelectInst>(Model);
  if (IsSelect && Model.getOperand(0)->getType()->isIntegerTy())
    if (const ConstantInt *Choice = Operands[0]->getNumber())
      return Operands[Choice->isOne() ? 1 : 2];
  if (!IsSelect && !Model.isBinaryOp() && !Model.isCast() &&
      !isa<ICmpInst>(Model))
    return nullptr;
  if (any_of(Operands.take_front(IsSelect ? 1 : 2),
             std::mem_fn(&Term::isPoison)))
    return give(PoisonValue::get(Model.getType()));

  SmallVector<Constant *, 3> Numbers;
  for (auto [Each, Own] : zip_equal(Operands, Model.operand_values())) {
    if (!Each->getNumber() || Each->Source->getType() != Own->getType())
      return nullptr;
    Numbers.push_back(const_cast<ConstantInt *>(Each->getNumber()));
  }
  Constant *Folded = ConstantFoldInstOperands(const_cast<Instruction *>(&Model),
                                              Numbers, Model.getDataLayout());
  return Folded ? give(Folded) : nullptr;
}

static bool computes(const Term &Known, const Instruction &Model,
                     ArrayRef<const Term *> Operands) {
  if (!Known.getModel() || !Known.getModel()->isSameOperationAs(&Model))
    return false;
  if (equal(Known.Operands, Operands))
    return true;
  return Model.isCommutative() && Known.Operands[0] == Operands[1] &&
         Known.Operands[1] == Operands[0] &&
         equal(drop_begin(Known.Operands, 2), Operands.drop_front(2));
}

const Term *TermPool::compute(const Instruction &Model,
                              ArrayRef<const Term *> Operands) {
  if (isa<BitCastInst>(Model))
    return Operands.front();
  if (const auto *Part = dyn_cast<ExtractValueInst>(&Model);
      Part && Operands.front()->Kind == Term::Pair)
    return Operands.front()->Operands[Part->getIndices().front()];
  if (const Term *Folded = fold(Model, Operands))
    return Folded;
  for (const Term &Known : Terms)
    if (computes(Known, Model, Operands))
      return &Known;
  return &Terms.emplace_back(
      Term{Term::Computed, &Model, SmallVector<const Term *, 3>(Operands),
           any_of(Operands, std::mem_fn(&Term::NeedsGuess)),
           any_of(Operands, std::mem_fn(&Term::NeedsHeld))});
}

const Term *TermPool::pair(const Term *Found, const Term *Success) {
  Term New{Term::Pair,
           nullptr,
           {Found, Success},
           Found->NeedsGuess,
           Found->NeedsHeld};
  for (const Term &Known : Terms)
    if (Known.Kind == Term::Pair && Known.Operands == New.Operands)
      return &Known;
  return &Terms.emplace_back(New);
}

} // namespace atomic_tblgen::detail
