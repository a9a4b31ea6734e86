//===- AsmReader.h - The atomics in inline assembly -------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_ASMREADER_H
#define ATOMIC_TBLGEN_ANALYSIS_ASMREADER_H

#include "Analysis/AsmSyntax.h"
#include "Core/Catalog/Subtarget.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstrTypes.h"
#include <map>

namespace atomic_tblgen::detail {

bool clobbersMemory(const llvm::InlineAsm &Asm);

/// An operand of an instruction in inline assembly. It is unknown if it has
/// neither an argument nor a number.
struct AsmOperand {
  std::optional<unsigned> Argument; ///< Of the call.
  std::optional<llvm::APInt> Bits;  ///< Of an immediate.
};

/// An atomic or a fence in a string of inline assembly.
struct AsmAtomic {
  std::string Mnemonic;
  const AsmMeaning *Meaning = nullptr; ///< Null if we cannot read it.
  bool IsPredicated = false;
  bool ReturnsOld = false; ///< Its result is the call's value.
  AsmOperand Address;
  int64_t Offset = 0;
  AsmOperand Expected;
  AsmOperand Val;
};

struct AsmContents {
  std::vector<AsmAtomic> Atomics;
  std::vector<std::string> Others; ///< The mnemonics of other instructions.
};

/// An atomic that we can read, with the operands that one call gives it. Each
/// is null if it is unknown.
struct AsmAccess : AsmMeaning {
  AsmAccess(const AsmAtomic &Written, const llvm::CallBase &Call);

  const llvm::Value *Address = nullptr; ///< A pointer.
  int64_t Offset;
  const llvm::Value *Expected;
  const llvm::Value *Val;
  bool ReturnsOld;
};

/// Reads each string of a module once.
class AsmReader {
public:
  const AsmContents &read(const llvm::InlineAsm &Asm, const Subtarget &ST);

  /// What \p I does, if it is assembly of one atomic or fence, with no
  /// predicate and no other instruction.
  std::optional<AsmAccess> readOnly(const llvm::Instruction &I,
                                    const Subtarget &ST);

private:
  const AsmMeaning *getMeaning(StringRef Mnemonic, const Target &Arch);

  std::map<const llvm::InlineAsm *, AsmContents> Strings;
  llvm::StringMap<std::optional<AsmMeaning>> Mnemonics;
};

} // namespace atomic_tblgen::detail

#endif
