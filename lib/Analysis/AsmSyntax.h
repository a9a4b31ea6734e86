//===- AsmSyntax.h - What a mnemonic means, by the records ------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_ASMSYNTAX_H
#define ATOMIC_TBLGEN_ANALYSIS_ASMSYNTAX_H

#include "Core/Catalog/Rules.h"

namespace atomic_tblgen::detail {

/// The atomic or fence that a mnemonic stands for.
struct AsmMeaning {
  Operation Op = Operation::Other;
  ValueType Type; ///< An integer, if the operation treats it as bits.
  StorageKind Storage = StorageKind::Generic;
  StorageSet Orders = StorageSet::all(); ///< For a fence.
  AtomicOrdering Ordering = AtomicOrdering::Monotonic;
  ScopeKind Scope = ScopeKind::System;
  PathKind Path = PathKind::Selected;
  StringRef Dim;
  StringRef Named;     ///< The NamedInstruction that it is a form of, if any.
  VariantSet Variants; ///< Those that have this form, Limits aside.
  /// The operands that it takes, as in Lowering::AsmOperands.
  llvm::SmallVector<StringRef, 4> Operands;

  /// The place among Operands of the one that has \p Slot, such as "$value".
  std::optional<size_t> findOperand(StringRef Slot) const;
};

/// The inverse of spell(), for every Asm and AsmForm of \p Arch. Qualifiers may
/// come in any order. None if no record gives the mnemonic, on any processor.
std::optional<AsmMeaning> readMnemonic(const Target &Arch, StringRef Mnemonic);

} // namespace atomic_tblgen::detail

#endif
