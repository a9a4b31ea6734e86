//===- Query.h - What a request becomes -------------------------*- C++ -*-===//
//
// Public.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_QUERY_H
#define ATOMIC_TBLGEN_QUERY_H

#include "atomic-tblgen/Catalog.h"
#include "atomic-tblgen/Request.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/JSON.h"
#include <string>
#include <vector>

namespace atomic_tblgen {

/// Keys that make a request native once Request::merge has set them.
using Fix = llvm::json::Object;

/// `key=value` pairs, for people.
std::string describeFix(const Fix &Keys);

/// Something that the code will lose or assume.
struct Warning {
  FindingKind ID;
  std::string Message;
};

struct Answer {
  VerdictKind Verdict = VerdictKind::Unsupported;
  std::string Instruction; ///< The mnemonic. For a loop, that of its swap.
  std::string MangledName; ///< Empty unless an intrinsic is called.
  std::string Reason;      ///< Empty if native.
  std::vector<Fix> Fixes;  ///< Smallest first.
  std::vector<Warning> Warnings;
  /// The mnemonics in order: Instruction, and its tests, fences and waits.
  std::vector<std::string> Sequence;
  std::vector<std::string> Notes; ///< What else the code spends time on.
};

llvm::json::Value toJSON(const Answer &Given);

/// An error means a malformed request: `unsupported` is an ordinary answer.
llvm::Expected<Answer> query(const Request &Asked,
                             Catalog Records = Catalog::builtin());

/// A well-formed request for which there is no correct code.
class UnsupportedError : public llvm::ErrorInfo<UnsupportedError> {
public:
  static char ID;

  explicit UnsupportedError(std::string Reason, std::vector<Fix> Fixes = {})
      : Reason(std::move(Reason)), Fixes(std::move(Fixes)) {}

  llvm::StringRef getReason() const { return Reason; }
  llvm::ArrayRef<Fix> getFixes() const { return Fixes; }

  // Inline, so that a user with RTTI has the type information that we lack.
  void log(llvm::raw_ostream &OS) const override { print(OS); }
  std::error_code convertToErrorCode() const override {
    return std::make_error_code(std::errc::not_supported);
  }

private:
  void print(llvm::raw_ostream &OS) const;

  std::string Reason;
  std::vector<Fix> Fixes;
};

} // namespace atomic_tblgen

#endif
