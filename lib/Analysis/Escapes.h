//===- Escapes.h - Which pointers cannot lead to shared memory --*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_ESCAPES_H
#define ATOMIC_TBLGEN_ANALYSIS_ESCAPES_H

#include "Core/Catalog/Subtarget.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/Module.h"

namespace atomic_tblgen::detail {

/// A generic address of shared memory is good for one launch of one kernel, and
/// only that kernel's code can make it. If that code lets none escape, a
/// pointer that it loads from memory leads elsewhere.
class SharedEscapes {
public:
  /// Reads all of \p M once, which must be complete.
  SharedEscapes(const llvm::Module &M, Subtarget ST);

  /// \p Pointer is a generic pointer that \p User has as an operand.
  bool mayLeadToShared(const llvm::Value *Pointer,
                       const llvm::Instruction &User);

private:
  bool isShared(const llvm::Type *Pointer) const;
  bool isDerived(const llvm::Constant *C);
  bool mayMakeAddress(const llvm::CallBase &Call) const;
  void scan(const llvm::Instruction &I);
  void follow(const llvm::Use &Address);
  void derive(const llvm::Value *Address);
  void spread();

  const llvm::Module &M;
  Subtarget ST;
  llvm::DenseMap<const llvm::Constant *, bool> Constants;
  /// The arguments and instructions that may be such an address.
  llvm::DenseSet<const llvm::Value *> Derived;
  llvm::SmallVector<const llvm::Value *, 16> Pending;
  /// The functions in which any pointer may be one.
  llvm::DenseSet<const llvm::Function *> Open;
  llvm::DenseMap<const llvm::Function *,
                 llvm::SmallVector<const llvm::Function *, 2>>
      Callers, Callees;
  bool IsInInitializer = false;
};

} // namespace atomic_tblgen::detail

#endif
