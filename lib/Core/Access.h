//===- Access.h - A correct way to reach one instruction --------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CORE_ACCESS_H
#define ATOMIC_TBLGEN_CORE_ACCESS_H

#include "Core/Goal.h"

namespace atomic_tblgen::detail {

enum class Route : uint8_t { Plain, Asm, Call };

/// One IR instruction, inline assembly or intrinsic call, between two fences.
struct Access {
  Route Way = Route::Plain;
  /// With the type that the IR carries, and the ordering left after the fences.
  Case What;
  AtomicOrdering Success = AtomicOrdering::Monotonic;
  AtomicOrdering Failure = AtomicOrdering::Monotonic;
  AtomicOrdering Before = AtomicOrdering::Monotonic; ///< Monotonic is none.
  AtomicOrdering After = AtomicOrdering::Monotonic;
  bool Volatile = false;

  /// Unless this is a call: the instruction, and the case that spells it.
  const Lowering *Native = nullptr;
  Case Spelled;

  std::optional<Overload> Callee;
  unsigned CachePolicy = 0;

  std::string getInstruction() const;
};

/// The bare IR instruction for \p C, whatever llc makes of it.
Access makePlainAccess(const Goal &G, const Case &C);

/// Puts the fences that a call needs around \p Callee.
Access makeCallAccess(const Goal &G, const Case &C, const Overload &Callee);

/// Finds code that does \p C as one hardware atomic, and no weaker. With
/// \p Repeated it prefers fences that can stand outside a loop.
std::optional<Access> findAccess(const Goal &G, const Case &C,
                                 bool Repeated = false);

/// The metadata that goes on an access.
llvm::SmallVector<StringRef, 4> getTags(const Goal &G, const Access &A);

/// The form whose operands address \p G's storage; null for a pointer.
const Intrinsic *findAddressingForm(const Goal &G);

/// An inline assembly statement. It takes the pointer and then the registers
/// of each value, and returns the registers of the result.
struct AsmStatement {
  std::string Text;
  std::string Constraints;
  ValueType Register;
  unsigned Lanes;
};

AsmStatement getAsm(const Access &A);

} // namespace atomic_tblgen::detail

#endif
