//===- Diagnostics.h - Findings as a compiler's diagnostics -----*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_PLUGIN_DIAGNOSTICS_H
#define ATOMIC_TBLGEN_PLUGIN_DIAGNOSTICS_H

#include "Analysis/Reporter.h"
#include <map>
#include <set>

namespace atomic_tblgen::plugin {

constexpr char CheckPassName[] = "atomic-check";

/// With the finding's own severity.
void diagnose(const Finding &Found, const detail::Subject &About);

/// A compile error, if \p Err is one.
void diagnoseFailure(llvm::Module &M, llvm::StringRef Pass, llvm::Error Err);

/// The findings of one module as warnings, which do not stop a compile. They
/// wait here until it is known what the repair makes of each.
class Warnings {
public:
  Warnings(llvm::Module &M, llvm::ArrayRef<std::string> SystemHeaders)
      : M(M), Places(SystemHeaders) {}

  void add(const Finding &Found, const detail::Subject &About);
  /// Says why the module could not be checked, if \p Err is an error.
  void add(llvm::Error Err);
  /// Takes what the repair reports: a change, or an error that it has given.
  void noteRepair(const Finding &Found, const detail::Subject &About);
  /// Takes a finding of the repaired module.
  void noteRemaining(const Finding &Found, const detail::Subject &About);
  /// Each line gets a message once. A note is a remark.
  void emit() const;

private:
  struct Warning {
    const llvm::Function *In;
    const llvm::DILocation *Place;
    std::optional<FindingKind> ID;
    SeverityKind Severity;
    std::string Message;
    std::string Advice;
    /// Where to show it, if that is not Place.
    const llvm::DILocation *Caller = nullptr;
  };
  /// The instructions are replaced meanwhile, but their places last.
  using Spot = std::pair<const llvm::Function *, const llvm::DILocation *>;

  bool isRepaired(const Warning &Each) const;

  llvm::Module &M;
  detail::PlaceFinder Places;
  std::vector<Warning> All;
  std::set<Spot> Changed;
  std::map<Spot, EnumSet<FindingKind>> Remaining;
  std::map<Spot, EnumSet<FindingKind>> Unmended;
};

} // namespace atomic_tblgen::plugin

#endif
