//===- Verdicts.h - What llc will get wrong ---------------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CHECK_VERDICTS_H
#define ATOMIC_TBLGEN_CHECK_VERDICTS_H

#include "IR/Reader.h"

namespace atomic_tblgen::detail {

/// A finding, without its place.
struct Problem {
  FindingKind ID;
  std::string Message;
  std::string Fix;
  SeverityKind Severity = SeverityKind::Error;
};

SeverityKind getSeverity(FindingKind ID);

/// As yet without a Fix.
std::vector<Problem> judgeInstruction(const AtomicFacts &Facts);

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

  const Intrinsic &getInfo() const;

  /// A request for this very call.
  Request toRequest() const;

  /// A request for what the call is to do, if IR has a name for that.
  std::optional<Request> toPortableRequest() const;
};

/// None if the call has some other signature than the intrinsic.
std::optional<CallFacts> readCall(const llvm::CallBase &Call, IntrinsicID ID,
                                  const Reader &From);

/// As yet without a Fix.
std::optional<Problem> judgeCall(const CallFacts &Facts);

} // namespace atomic_tblgen::detail

#endif
