//===- AsmText.h - The instructions in inline assembly ----------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_INPUT_ASMTEXT_H
#define ATOMIC_TBLGEN_INPUT_ASMTEXT_H

#include "Core/Catalog/Rules.h"
#include "atomic-tblgen/Catalog.h"
#include <vector>

namespace atomic_tblgen::detail {

/// One instruction or directive, up to its semicolon.
struct AsmLine {
  bool IsPredicated = false;
  std::string Mnemonic;
  std::string Rest; ///< A register of the call is always spelt like "$1".

  bool isDirective() const { return StringRef(Mnemonic).starts_with("."); }

  /// Splits Rest at the commas outside brackets and braces.
  llvm::SmallVector<StringRef, 4> getOperands() const;
};

/// Drops comments, labels, and the braces of blocks.
std::vector<AsmLine> splitAssembly(StringRef Text);

/// Whether an AtomicMnemonic covers \p Mnemonic.
bool isAtomicMnemonic(const Target &Arch, StringRef Mnemonic);

/// The mnemonics of the atomics and fences in \p Line. There can be several
/// where instructions end with their line, and not with a semicolon.
llvm::SmallVector<StringRef, 1> findAtomics(const Target &Arch,
                                            const AsmLine &Line);

/// Whether \p Text has an atomic or a fence of any target.
bool hasAtomic(Catalog Records, StringRef Text);

} // namespace atomic_tblgen::detail

#endif
