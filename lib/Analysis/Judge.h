//===- Judge.h - The problems of each site in a module ----------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_JUDGE_H
#define ATOMIC_TBLGEN_ANALYSIS_JUDGE_H

#include "Analysis/AsmJudge.h"
#include "Analysis/Audience.h"
#include "Analysis/Forecast.h"
#include "Analysis/Locks.h"
#include "Analysis/Polls.h"
#include "Analysis/SpinLocks.h"
#include "Analysis/Verdicts.h"
#include "Input/ModuleReader.h"

namespace atomic_tblgen::detail {

/// Gives problems with their advice, and judges each kind of site once.
class Judge {
public:
  Judge(Reader &From, Catalog Records)
      : From(From), Records(Records), Llc(From), Assembly(From) {}

  /// The reader must be in the call's function.
  ProblemList judge(const llvm::CallBase &Call, const Site &Written,
                    const Audience &For = {});

  /// A call or an instruction. The reader must be in \p I's function.
  ProblemList judgeSite(const llvm::Instruction &I, const Site &Written,
                        const Audience &For = {}, bool RequireNative = false);

  /// What a call asks for. Null unless the processor has the intrinsic.
  const Goal *getGoal(const llvm::CallBase &Call);

  LockFinder &getLocks();
  AsmJudge &getAssembly() { return Assembly; }

private:
  struct KnownInstruction {
    ProblemList Problems;
    bool IsRelaxed = false;
    bool RunsInStep = false;
    const Fact *Summed = nullptr;
    CircumstanceSet Decisive; ///< Those that one of its faults hangs on.
  };

  struct KnownCall {
    ProblemList Problems;
    std::optional<Goal> Asked; ///< If the processor has the intrinsic.
  };

  const KnownInstruction &getInstruction(const AtomicFacts &Facts,
                                         const Audience &For);
  void addLaneProblems(const llvm::Instruction &I,
                       const KnownInstruction &Known, const Audience &For,
                       ProblemList &Problems);
  void addMissingFence(const llvm::Instruction &I, const Audience &For,
                       ProblemList &Problems);
  void addWrapperProblems(const llvm::CallBase &Call, const Intrinsic &Info,
                          Operation Op, const Audience &For,
                          ProblemList &Problems) const;
  ProblemList judgeKept(const llvm::CallBase &Call, const AtomicFacts &Upgraded,
                        const Audience &For, bool RequireNative);
  const KnownCall &getCall(const llvm::CallBase &Call, StringRef Name,
                           const Audience &For);
  KnownCall judgeIntrinsic(const llvm::CallBase &Call, StringRef Name,
                           const Audience &For) const;

  Reader &From;
  Catalog Records;
  Forecast Llc;
  AsmJudge Assembly;
  std::map<Audience, FactsMap<KnownInstruction>> Instructions;
  std::map<std::tuple<const Subtarget *, const llvm::FunctionType *,
                      const llvm::ConstantInt *, std::string, bool, PromiseSet,
                      Audience>,
           KnownCall>
      Calls;
  std::optional<LockFinder> Locks;
  std::optional<SpinLockFinder> SpinLocks;
  std::optional<PollFinder> Polls;
};

} // namespace atomic_tblgen::detail

#endif
