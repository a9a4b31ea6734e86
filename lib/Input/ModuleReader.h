//===- ModuleReader.h - Reading IR, and what it said before -----*- C++ -*-===//
//
// LLVM's readers rename and replace calls of intrinsics, but keep one atomic
// for each, in order. So what was written is matched to what was read by its
// place among its function's atomics.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_INPUT_MODULEREADER_H
#define ATOMIC_TBLGEN_INPUT_MODULEREADER_H

#include "atomic-tblgen/Catalog.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace llvm {
class InlineAsm;
} // namespace llvm

namespace atomic_tblgen::detail {

/// An atomic instruction, a fence, a call with an atomic's name, or inline
/// assembly that has one of them.
struct Site {
  StringRef Callee;
  StringRef Text; ///< Its line. This and what follows need text.
  unsigned Line = 0;
  unsigned Column = 0;
};

struct WrittenFunction {
  std::string Name;
  std::vector<Site> Sites;
};

struct WrittenIR {
  std::vector<WrittenFunction> Definitions; ///< Those that have sites.
  llvm::StringSet<> Callees;
  /// Why the debug info was dropped, as llc would drop it. Empty if it was not.
  std::string DebugInfoFault;
};

/// A module, with its context and what was written in it.
class ParsedIR {
public:
  /// Reads the module as \p Release would, if it passes the verifier. Written
  /// is filled in even if that fails. Bitcode gives a module that is fit to
  /// judge, but not to write.
  llvm::Error read(llvm::MemoryBufferRef IR, Catalog Records,
                   std::optional<unsigned> Release);

  /// The same for a module that is to be written again. Text that may be an
  /// earlier release's is not upgraded, so that its writer can read it back.
  llvm::Error readWhole(llvm::MemoryBufferRef IR, Catalog Records,
                        std::optional<unsigned> Release);

  llvm::Module &getModule() { return *M; }

  /// Whether the module is as it was written, without our reader's upgrades.
  bool isKept() const { return IsKept; }

  /// Saves the time that freeing the module takes, in a program that is about
  /// to end.
  void abandon();

  WrittenIR Written;

private:
  bool IsKept = false;
  std::unique_ptr<llvm::LLVMContext> Context =
      std::make_unique<llvm::LLVMContext>();
  std::unique_ptr<llvm::Module> M;
};

/// Fails if \p M, which the pass has changed, is invalid for \p Release.
/// Damaged debug info counts only \p WithDebugInfo, since a compiler may get by
/// with it.
llvm::Error verifyRepaired(const llvm::Module &M, Catalog Records,
                           std::optional<unsigned> Release,
                           bool WithDebugInfo = false, bool IsKept = false);

/// Empty unless \p I is a direct call.
StringRef getCalleeName(const llvm::Instruction &I);

/// Null unless \p I is a call of inline assembly.
const llvm::InlineAsm *getAssembly(const llvm::Instruction &I);

/// The sites of a module, in order, each with what was written there if that is
/// known.
std::vector<std::pair<const llvm::Instruction *, Site>>
findSites(const llvm::Module &M, Catalog Records,
          ArrayRef<WrittenFunction> Written);

/// The same, with the calls of each BareBarrier.
std::vector<std::pair<const llvm::Instruction *, Site>>
findSitesAndBarriers(const llvm::Module &M, Catalog Records,
                     ArrayRef<WrittenFunction> Written);

} // namespace atomic_tblgen::detail

#endif
