//===- Clobbers.h - The writes that llc sees before a load ------*- C++ -*-===//
//
// llc reads global memory through the scalar cache only if it finds that the
// kernel has not written there yet. This foresees what it will find.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_CLOBBERS_H
#define ATOMIC_TBLGEN_ANALYSIS_CLOBBERS_H

#include "Core/Catalog/Subtarget.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/Instructions.h"

namespace atomic_tblgen::detail {

/// llc sees no write in a fence or a barrier.
bool countsAsWrite(const llvm::Instruction &I, const Subtarget &ST);

/// llc turns an access of a buffer into a call, which has no ordering.
bool isOnBuffer(const llvm::Instruction &I, const Subtarget &ST);

/// For the loads of one function.
class ClobberSearch {
public:
  ClobberSearch(const llvm::Function &F, const Subtarget &ST);
  ~ClobberSearch();

  /// Whether llc, given the function as it is, finds a write before \p Load.
  /// \p AddsJoin says whether llc's own branches join before the search would
  /// go on past an atomic. It is told whether the search came there from a
  /// join.
  bool isClobberedToLlc(
      const llvm::LoadInst &Load,
      llvm::function_ref<bool(const llvm::Instruction &, bool)> AddsJoin = {});

  /// Whether it will still find one, whatever the optimizer does first.
  bool isSurelyClobbered(const llvm::LoadInst &Load);

  /// Whether the function writes the object that \p Load reads, at any time.
  bool isOverwritten(const llvm::LoadInst &Load) const;

private:
  struct Analyses;
  /// How the search has come to an access. An added join is one of llc's own.
  enum class Arrival : uint8_t { Search, Join, AddedJoin };

  Analyses &getAnalyses();
  bool clobbers(const llvm::Instruction &Writer, const llvm::LoadInst &Load);
  bool clobbersOnceScoped(const llvm::Instruction &Writer,
                          const llvm::LoadInst &Load);
  bool clobbersAtJoin(const llvm::Instruction &Writer,
                      const llvm::LoadInst &Load, Arrival From);
  bool isSettled(const llvm::Instruction &Access) const;

  const llvm::Function &F;
  const Subtarget &ST;
  std::vector<const llvm::Instruction *> Writers;
  llvm::DenseSet<const llvm::Value *> Written;
  std::unique_ptr<Analyses> Known;
};

} // namespace atomic_tblgen::detail

#endif
