//===- Reader.h - From an instruction to a request --------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_READER_H
#define ATOMIC_TBLGEN_ANALYSIS_READER_H

#include "Analysis/AtomicFacts.h"
#include "Analysis/Surroundings.h"
#include "Analysis/Wrappers.h"
#include "atomic-tblgen/Check.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"
#include <map>

namespace atomic_tblgen::detail {

/// Reads the atomics of one module, a function at a time.
class Reader {
public:
  /// \p CPU, \p Features and \p Release may be empty, as in CheckOptions.
  Reader(const llvm::Module &M, StringRef CPU, StringRef Features,
         std::optional<unsigned> Release, Catalog Records);

  /// Fails if the module, or the given processor, is no GPU of the catalog's.
  llvm::Error checkTarget() const;

  llvm::Error enter(const llvm::Function &F);
  const Subtarget &getSubtarget() const { return Current->ST; }

  /// An update in a language's wrapper is read as the language defines it.
  AtomicFacts read(const llvm::Instruction &I);

  /// What llc is given: no wrapper's meaning, and nothing of the code around.
  AtomicFacts readBare(const llvm::Instruction &I);

  /// The instruction that would do the work of \p Call, whose result is the old
  /// value.
  AtomicFacts readAs(const llvm::CallBase &Call, const llvm::Value *Address,
                     Operation Op, AtomicOrdering Ordering,
                     ScopeKind Reach) const;

  /// The instruction that the release's reader makes of a call of a removed
  /// intrinsic, which ours has kept. None unless the records say exactly.
  std::optional<AtomicFacts> readUpgraded(const llvm::CallBase &Call) const;

  /// The wrapper that \p I says more than, if any.
  std::optional<Wrapper> findOverstated(const llvm::Instruction &I) const;

  /// The faults of a call that its guards would mend, less those that it has.
  /// They are the ones whose circumstances are at least \p Sure.
  FaultList findUnguarded(const llvm::CallBase &Call, const Goal &G,
                          Danger Sure);

  /// The atomics and fences of a site. Only inline assembly has several.
  AtomicCounts count(const llvm::Instruction &Site);

  /// Those in the module's own assembly, which belong to no function.
  AtomicCounts countOutsideFunctions() const;

  const llvm::Module &getModule() const { return M; }
  AsmReader &getAssembly() { return Around.Lanes.Assembly; }
  Waves &getWaves() { return Around.Lanes; }

  /// Those that its metadata and its function's attributes make.
  PromiseSet getPromises(const llvm::Instruction &I) const;

private:
  struct FaultsInQuestion {
    FaultList Guarded;
    FaultList Circumstantial; ///< Those that name a circumstance.
    bool HasJointRetry = false;
  };

  struct KnownSubtarget {
    Subtarget ST;
    /// The target's tags, by their kind of metadata.
    llvm::SmallVector<std::pair<unsigned, PromiseSet>, 4> Tags{};
    mutable std::map<std::pair<Operation, unsigned>, FaultsInQuestion> Faults{};
  };

  llvm::Error checkTriple(const Subtarget *ST) const;
  KnownSubtarget learn(Subtarget ST) const;
  void readPointer(AtomicFacts &Facts, const llvm::Instruction &I,
                   const llvm::Value *Pointer) const;
  /// Those about the operation and the ordering of \p C.
  const FaultsInQuestion &getFaults(const Case &C) const;
  Observed observe(const llvm::Instruction &I, const Case &C);

  const llvm::Module &M;
  StringRef CPU;
  StringRef Features;
  unsigned Release;
  Catalog Records;
  llvm::SmallVector<StringRef, 8> ScopeNames;
  /// By a function's attributes, of which LLVM keeps each set once.
  std::map<const llvm::Attribute *, const KnownSubtarget *> Subtargets;
  /// One for all the functions that agree, so that they share their verdicts.
  std::map<std::tuple<StringRef, unsigned, std::string>, KnownSubtarget>
      Distinct;
  mutable Surroundings Around;

  // Of the function being read.
  const llvm::Function *Entered = nullptr;
  const KnownSubtarget *Current = nullptr;
  PromiseSet FunctionPromises;
  llvm::SmallVector<StringRef, 1> Attributes;
  StringRef DeadAttribute;
  CircumstanceSet FunctionCircumstances;
};

} // namespace atomic_tblgen::detail

#endif
