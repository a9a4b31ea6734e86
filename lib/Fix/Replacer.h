//===- Replacer.h - Putting new code in place of an atomic ------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_FIX_REPLACER_H
#define ATOMIC_TBLGEN_FIX_REPLACER_H

#include "IR/PlanBuilder.h"

namespace atomic_tblgen::detail {

/// Builds before one instruction, with its debug location, and then takes its
/// place.
class Replacer {
public:
  explicit Replacer(llvm::Instruction &Old);
  Replacer(const Replacer &) = delete;
  Replacer &operator=(const Replacer &) = delete;

  llvm::IRBuilderBase &getBuilder() { return B; }

  /// The accesses that it builds get the old instruction's metadata.
  Outcome build(const Plan &P, const AtomicOperands &Operands);

  /// Erases the old instruction. \p Result, if there is one, gets its uses and
  /// its name. Returns the accesses and fences that build() made.
  llvm::SmallVector<llvm::Instruction *, 2> finish(llvm::Value *Result);

private:
  llvm::Instruction &Old;
  llvm::SmallVector<llvm::Instruction *, 16> Inserted;
  llvm::SmallVector<llvm::Instruction *, 2> Accesses;
  llvm::IRBuilder<llvm::ConstantFolder, llvm::IRBuilderCallbackInserter> B;
};

/// All of that, for an instruction or a call that \p P does the work of.
llvm::SmallVector<llvm::Instruction *, 2>
replaceWith(llvm::Instruction &Old, const Plan &P,
            const AtomicOperands &Operands);

} // namespace atomic_tblgen::detail

#endif
