//===- Types.cpp - Between ValueType and llvm::Type -----------------------===//

#include "IR/Types.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace llvm;

namespace atomic_tblgen::detail {

static constexpr std::pair<ValueType::Kind, Type::TypeID> Primitives[] = {
    {ValueType::Float, Type::FloatTyID},
    {ValueType::Double, Type::DoubleTyID},
    {ValueType::Half, Type::HalfTyID},
    {ValueType::BFloat, Type::BFloatTyID},
    {ValueType::FP128, Type::FP128TyID},
    {ValueType::Void, Type::VoidTyID},
    {ValueType::Metadata, Type::MetadataTyID},
};

Type *toIRType(LLVMContext &Context, ValueType Ty) {
  if (Ty.isVector())
    return FixedVectorType::get(toIRType(Context, Ty.getElement()),
                                Ty.getLanes());
  if (Ty.holdsIntegers())
    return IntegerType::get(Context, Ty.getElementBits());
  for (auto [Kind, ID] : Primitives)
    if (Kind == Ty.getKind())
      return Type::getPrimitiveType(Context, ID);
  return PointerType::get(Context, Ty.getAddressSpace());
}

std::optional<ValueType> toValueType(const Type *Ty) {
  if (Ty->isIntegerTy())
    return ValueType::getInteger(Ty->getIntegerBitWidth());
  if (Ty->isPointerTy())
    return ValueType::getPointer(Ty->getPointerAddressSpace());
  if (const auto *Vector = dyn_cast<FixedVectorType>(Ty))
    if (std::optional<ValueType> Element =
            toValueType(Vector->getElementType()))
      return Element->getVector(Vector->getNumElements());
  for (auto [Kind, ID] : Primitives)
    if (ID == Ty->getTypeID())
      return Kind;
  return std::nullopt;
}

std::string printType(const Type *Ty) { return to_string(*Ty); }

} // namespace atomic_tblgen::detail
