//===- Location.cpp - Where an atomic works -------------------------------===//

#include "IR/Location.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace atomic_tblgen::detail {

static const DataLayout &getLayout(IRBuilderBase &B) {
  return B.GetInsertBlock()->getDataLayout();
}

Value *Location::getPointer(IRBuilderBase &B, unsigned AddressSpace) const {
  Value *Pointer = B.CreateAddrSpaceCast(Base, B.getPtrTy(AddressSpace));
  return Indices.empty() ? Pointer : B.CreatePtrAdd(Pointer, Indices.front());
}

Location Location::convert(IRBuilderBase &B, Type *BaseType,
                           bool WithOffset) const {
  if (!Indices.empty() || Base->getType() == BaseType)
    return *this;
  if (!WithOffset)
    return {B.CreateAddrSpaceCast(Base, BaseType), {}};

  const DataLayout &Layout = getLayout(B);
  Value *Bits = B.CreatePtrToInt(Base, Layout.getIntPtrType(Base->getType()));
  Type *OffsetType = Layout.getIndexType(Base->getType());
  Value *Descriptor =
      B.CreateTrunc(B.CreateLShr(Bits, OffsetType->getIntegerBitWidth()),
                    B.getIntNTy(Layout.getTypeSizeInBits(BaseType)));
  return {B.CreateBitOrPointerCast(Descriptor, BaseType),
          B.CreateTrunc(Bits, OffsetType)};
}

Location Location::advance(IRBuilderBase &B, uint64_t Bytes) const {
  if (Bytes == 0)
    return *this;
  if (Indices.empty())
    return {B.CreateConstGEP1_32(B.getInt8Ty(), Base, Bytes), {}};
  Value *Offset = Indices.front();
  return {Base,
          B.CreateAdd(Offset, ConstantInt::get(Offset->getType(), Bytes))};
}

std::pair<Location, Value *> Location::findWord(IRBuilderBase &B,
                                                unsigned WordBytes) const {
  Value *Address =
      Indices.empty()
          ? B.CreatePtrToInt(Base, getLayout(B).getIndexType(Base->getType()))
          : Indices.front();
  Type *IndexType = Address->getType();
  Value *Mask = ConstantInt::getSigned(IndexType, -int64_t(WordBytes));
  Value *Within = B.CreateAnd(Address, WordBytes - 1);
  if (!Indices.empty())
    return {{Base, B.CreateAnd(Address, Mask)}, Within};
  Value *Word =
      B.CreateIntrinsic(Intrinsic::ptrmask, {Base->getType(), IndexType},
                        {Base, Mask}, {}, "word");
  return {{Word, {}}, Within};
}

} // namespace atomic_tblgen::detail
