//===- Verdicts.h - What llc will get wrong ---------------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_VERDICTS_H
#define ATOMIC_TBLGEN_ANALYSIS_VERDICTS_H

#include "Analysis/Reader.h"
#include "Core/Plan/Problem.h"
#include "Input/LibraryCalls.h"

namespace atomic_tblgen::detail {

/// As yet without advice.
ProblemList judgeInstruction(const AtomicFacts &Facts);

/// Whether \p ID is about what an `unordered` access does not promise, or
/// about flushing that cannot change the sum.
bool isExcused(FindingKind ID, const AtomicFacts &Facts);

/// A call of an intrinsic of the catalog's.
struct CallFacts {
  const Subtarget *ST;
  IntrinsicID ID;
  llvm::SmallVector<ValueType, 4> Types;
  bool Used;
  PromiseSet Promises;
  uint64_t Number; ///< That in its OperationField, if it has one.

  const Intrinsic &getInfo() const;
  const OperationCode *getCode() const;

  /// None unless the processor has the call.
  std::optional<Overload> resolve() const;

  /// A request for this very call.
  Request toRequest() const;

  /// A request for what the call is to do, if IR has a name for that.
  std::optional<Request> toPortableRequest() const;
};

/// The constant in the call's OperationField. Null if there is none.
const llvm::ConstantInt *findCodeNumber(const llvm::CallBase &Call,
                                        const Intrinsic &Info);

/// None if the call has some other signature than the intrinsic.
std::optional<CallFacts> readCall(const llvm::CallBase &Call, IntrinsicID ID,
                                  const Reader &From);

/// As yet without advice.
std::optional<Problem> judgeCall(const CallFacts &Facts);

/// The problem of a wrapper that the compiler gave the operation \p Written.
Problem describeMistaken(const Call &Meaning, Operation Written,
                         std::string Advice);

/// The problem of a library call whose object is surely not aligned.
std::optional<Problem> judgeAlignment(const llvm::CallBase &Call,
                                      const LibraryCall &Known);

} // namespace atomic_tblgen::detail

#endif
