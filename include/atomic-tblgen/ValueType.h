//===- ValueType.h - An IR type that needs no LLVMContext -------*- C++ -*-===//
//
// Public.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_VALUETYPE_H
#define ATOMIC_TBLGEN_VALUETYPE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <cstdint>
#include <string>

namespace atomic_tblgen {

/// A scalar, a pointer, or a fixed vector of either.
class ValueType {
public:
  enum Kind : uint8_t {
    Void,
    Integer,
    Half,
    BFloat,
    Float,
    Double,
    FP128,
    Pointer,
    Metadata,
  };

  constexpr ValueType(Kind Element = Void) : Packed(Element) {}
  static constexpr ValueType getInteger(unsigned Bits) {
    return {Integer, Bits, 0};
  }
  static constexpr ValueType getPointer(unsigned AddressSpace) {
    return {Pointer, AddressSpace, 0};
  }
  constexpr ValueType getVector(unsigned Lanes) const {
    return {getKind(), getParameter(), Lanes};
  }

  /// Reads LLVM's syntax (`<2 x half>`) or its mangling (`v2f16`).
  static llvm::Expected<ValueType> parse(llvm::StringRef Text);

  /// A vector has the kind of its elements.
  constexpr Kind getKind() const { return Kind(Packed & 0xff); }
  constexpr ValueType getElement() const { return getVector(0); }
  /// Zero unless this is a vector.
  constexpr unsigned getLanes() const { return Packed >> 32; }
  constexpr unsigned getAddressSpace() const { return getParameter(); }
  /// Zero for a pointer, whose width depends on the target.
  unsigned getElementBits() const;

  constexpr bool isVoid() const { return getKind() == Void; }
  constexpr bool isVector() const { return getLanes() != 0; }
  constexpr bool holdsIntegers() const { return getKind() == Integer; }
  constexpr bool holdsPointers() const { return getKind() == Pointer; }
  constexpr bool holdsFloats() const {
    return getKind() >= Half && getKind() <= FP128;
  }

  std::string getMangling() const;
  std::string getIRSyntax() const;

  constexpr bool operator==(ValueType R) const { return Packed == R.Packed; }
  constexpr bool operator!=(ValueType R) const { return Packed != R.Packed; }
  constexpr bool operator<(ValueType R) const { return Packed < R.Packed; }

private:
  // LLVM keeps both integer widths and address spaces within 24 bits.
  static constexpr unsigned ParameterMask = 0xffffff;

  constexpr ValueType(Kind Element, unsigned Parameter, unsigned Lanes)
      : Packed(Element | (Parameter & ParameterMask) << 8 |
               uint64_t(Lanes) << 32) {}
  constexpr unsigned getParameter() const {
    return Packed >> 8 & ParameterMask;
  }

  uint64_t Packed;
};

} // namespace atomic_tblgen

#endif
