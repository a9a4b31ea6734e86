//===- Judge.h - The problems of each site in a module ----------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CHECK_JUDGE_H
#define ATOMIC_TBLGEN_CHECK_JUDGE_H

#include "Check/ModuleReader.h"
#include "Check/Verdicts.h"

namespace atomic_tblgen::detail {

/// Gives problems with their suggestions, and judges each kind of site once.
class Judge {
public:
  Judge(Reader &From, Catalog Records) : From(From), Records(Records) {}

  ArrayRef<Problem> judge(const AtomicFacts &Facts);

  /// The reader must be in the call's function.
  std::vector<Problem> judge(const llvm::CallBase &Call, const Site &Written);

  /// Either of those. The reader must be in \p I's function.
  std::vector<Problem> judgeSite(const llvm::Instruction &I,
                                 const Site &Written, bool RequireNative);

  /// The faults that guards beside a call would mend.
  std::pair<FaultList, const Goal *> findUnguarded(const llvm::CallBase &Call);

private:
  struct KnownCall {
    std::vector<Problem> Problems;
    std::optional<Goal> For; ///< If the processor has the intrinsic.
  };

  const KnownCall &getCall(const llvm::CallBase &Call, StringRef Name);
  KnownCall judgeIntrinsic(const llvm::CallBase &Call, StringRef Name) const;

  Reader &From;
  Catalog Records;
  std::map<AtomicFacts, std::vector<Problem>> Instructions;
  std::map<std::tuple<const Subtarget *, const llvm::FunctionType *,
                      std::string, bool, PromiseSet>,
           KnownCall>
      Calls;
};

} // namespace atomic_tblgen::detail

#endif
