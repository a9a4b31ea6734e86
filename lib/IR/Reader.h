//===- Reader.h - From an instruction to a request --------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_IR_READER_H
#define ATOMIC_TBLGEN_IR_READER_H

#include "Core/Plan/Prediction.h"
#include "Core/Request/Goal.h"
#include "IR/Origin.h"
#include "IR/Wrappers.h"
#include "atomic-tblgen/Builder.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"
#include <map>

namespace atomic_tblgen::detail {

/// All that matters of an atomic instruction or a fence. A module repeats a few
/// of these many times, so verdicts and plans are kept by them.
struct AtomicFacts {
  const Subtarget *ST = nullptr;
  Operation Op = Operation::Fence;
  std::optional<ValueType> Type;
  unsigned Space = 0;
  /// That of Space, or the one that a fence is confined to.
  std::optional<StorageKind> Storage;
  AtomicOrdering Ordering = AtomicOrdering::Monotonic;
  AtomicOrdering Failure = AtomicOrdering::Monotonic;
  StringRef Scope;
  uint64_t Align = 1;
  bool Used = false;
  bool MayFold = true;
  bool AddsLargeConstant = false;
  EnumSet<Circumstance> Circumstances;
  PromiseSet Promises;
  Origin From;
  FaultList Escaped; ///< Those whose guards stand beside it.
  StringRef DeadAttribute;

  /// Takes these as true, beside what the IR says.
  void promise(PromiseSet Added);

  /// Takes what these attributes of its function promise.
  void tag(ArrayRef<StringRef> Attributes);

  bool operator<(const AtomicFacts &R) const;

  /// The bare instruction, as it is written. An error says why it is none.
  llvm::Expected<Request> toRequest() const;

  /// The goal of \p Asked, with what no request can say.
  llvm::Expected<Goal> toGoal(const Request &Asked) const;

  /// Both of the above, where the reason for a failure is of no interest.
  std::optional<Goal> toBareGoal() const;
};

AtomicOperands getOperands(llvm::Instruction &I);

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

  /// The wrapper that \p I says more than, if any.
  std::optional<Wrapper> findOverstated(const llvm::Instruction &I) const;

  /// The faults of a call that its guards would mend, less those that it has.
  FaultList findUnguarded(const llvm::Instruction &Call, const Goal &G);

  /// Those that its metadata and its function's attributes make.
  PromiseSet getPromises(const llvm::Instruction &I) const;

private:
  struct KnownSubtarget {
    Subtarget ST;
    /// The target's tags, by their kind of metadata.
    llvm::SmallVector<std::pair<unsigned, PromiseSet>, 4> Tags{};
    FaultList Guarded{};
    EnumSet<Operation> CaresAboutLoops{};
    EnumSet<Operation> CaresAboutLanes{};
  };

  llvm::Error checkTriple(const Subtarget *ST) const;
  KnownSubtarget learn(Subtarget ST) const;
  void readPointer(AtomicFacts &Facts, const llvm::Instruction &I,
                   const llvm::Value *Pointer) const;
  bool isInLoop(const llvm::Instruction &I);

  const llvm::Module &M;
  StringRef CPU;
  StringRef Features;
  unsigned Release;
  Catalog Records;
  llvm::SmallVector<StringRef, 8> ScopeNames;
  /// By a function's attributes for its processor and its features.
  std::map<std::pair<void *, void *>, KnownSubtarget> Subtargets;

  // Of the function being read.
  const llvm::Function *Entered = nullptr;
  const KnownSubtarget *Current = nullptr;
  PromiseSet FunctionPromises;
  llvm::SmallVector<StringRef, 1> Attributes;
  StringRef DeadAttribute;
  std::optional<llvm::DenseSet<const llvm::BasicBlock *>> BlocksInLoops;
};

} // namespace atomic_tblgen::detail

#endif
