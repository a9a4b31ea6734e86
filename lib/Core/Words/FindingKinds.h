//===- FindingKinds.h - What each kind of finding means ---------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_CORE_WORDS_FINDINGKINDS_H
#define ATOMIC_TBLGEN_CORE_WORDS_FINDINGKINDS_H

#include "atomic-tblgen/Words.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace atomic_tblgen::detail {

enum class Trait : uint8_t {
  Fatal,     ///< It leaves no code that runs, so no other finding matters.
  Weakens,   ///< The code runs, but may do less than the IR says.
  Repaired,  ///< The pass replaces the atomic, or fails if it cannot.
  OnRequest, ///< The checker reports it only if it is enabled.
};

struct FindingInfo {
  FindingKind ID;
  llvm::StringRef Enumerator;
  llvm::StringRef Name;
  SeverityKind Severity; ///< Unless the finding itself says otherwise.
  EnumSet<Trait> Traits;
  llvm::StringRef Summary;
};

/// In the order of FindingKind.
llvm::ArrayRef<FindingInfo> getFindingKinds();

/// An error names the first word that is no finding's.
llvm::Expected<EnumSet<FindingKind>>
parseFindingKinds(llvm::ArrayRef<std::string> Names);

inline const FindingInfo &getInfo(FindingKind ID) {
  return getFindingKinds()[unsigned(ID)];
}

inline bool is(Trait Which, FindingKind ID) {
  return getInfo(ID).Traits.contains(Which);
}

} // namespace atomic_tblgen::detail

#endif
