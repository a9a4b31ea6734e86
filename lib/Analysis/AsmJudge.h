//===- AsmJudge.h - The problems of inline assembly -------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_ASMJUDGE_H
#define ATOMIC_TBLGEN_ANALYSIS_ASMJUDGE_H

#include "Analysis/Audience.h"
#include "Analysis/Reader.h"
#include "Core/Plan/Problem.h"

namespace atomic_tblgen::detail {

/// The problem of inline assembly that hides from LLVM what its atomics do. As
/// yet without advice.
std::optional<Problem> judgeEffects(const llvm::CallBase &Call, Reader &From);

/// Judges calls of inline assembly. The reader must be in the call's function.
class AsmJudge {
public:
  explicit AsmJudge(Reader &From) : From(From) {}

  ProblemList judge(const llvm::CallBase &Call, const Audience &For);

  /// Only the errors for which the assembler will refuse the text.
  ProblemList findRefusals(const llvm::CallBase &Call, const Audience &For);

  /// The fence that \p Call is, if it is one and LLVM takes it for an ordinary
  /// call.
  const Goal *getFence(const llvm::CallBase &Call);

private:
  const std::optional<Problem> &getRefusal(const AsmAtomic &Written,
                                           const Audience &For);
  bool testsAddresses(const llvm::Function &F);
  void judgeAccess(const AsmAtomic &Written, const llvm::CallBase &Call,
                   const Audience &For, ProblemList &Problems);

  Reader &From;
  std::map<std::tuple<const AsmMeaning *, const Subtarget *, Audience>,
           std::optional<Problem>>
      Refusals;
  std::map<std::tuple<const Subtarget *, unsigned, ScopeKind>,
           std::optional<Goal>>
      Fences;
  llvm::DenseMap<const llvm::Function *, bool> TestsAddresses;
};

} // namespace atomic_tblgen::detail

#endif
