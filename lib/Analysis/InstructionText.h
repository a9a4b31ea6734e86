//===- InstructionText.h - Printing many instructions -----------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_INSTRUCTIONTEXT_H
#define ATOMIC_TBLGEN_ANALYSIS_INSTRUCTIONTEXT_H

#include "llvm/IR/Module.h"
#include "llvm/IR/ModuleSlotTracker.h"

namespace atomic_tblgen::detail {

/// LLVM walks all of a module's globals for each instruction of it that it
/// prints. So this prints a copy that is in no module. The module must not
/// change meanwhile.
class InstructionText {
public:
  explicit InstructionText(const llvm::Module &M) : Slots(&M) {}

  /// The text lasts until the next use.
  llvm::StringRef get(const llvm::Instruction &I);

private:
  llvm::ModuleSlotTracker Slots;
  std::string Printed; ///< Of the copy.
  std::string Text;
};

} // namespace atomic_tblgen::detail

#endif
