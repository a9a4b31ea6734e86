//===- SystemCode.h - Code that no line of the user leads to ----*- C++ -*-===//
//
// A module holds parts of its libraries that it may never run, such as HIP's
// `__assert_fail`. The user can do nothing about the findings there.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_CHECK_SYSTEMCODE_H
#define ATOMIC_TBLGEN_CHECK_SYSTEMCODE_H

#include "Analysis/Places.h"
#include "Core/Plan/Problem.h"
#include "IR/Origin.h"
#include "llvm/ADT/StringSet.h"
#include <array>

namespace atomic_tblgen::detail {

/// The module is read once, at the first question that needs it.
class SystemCodeFinder {
public:
  SystemCodeFinder(const llvm::Module &M,
                   ArrayRef<std::string> SystemDirectories)
      : M(M), Places(SystemDirectories) {}

  /// The library that \p I belongs to. Empty if it is the user's, or if the
  /// user's code leads to it.
  StringRef findLibrary(const llvm::Instruction &I, const Subtarget &ST);

private:
  bool isInUsersLine(const llvm::Instruction &I);
  std::optional<StringRef> findOwner(const llvm::Function &F,
                                     const Subtarget &ST);
  void claim(const llvm::Value &Root, StringRef Owner);
  void claimAll(const Subtarget &ST);

  const llvm::Module &M;
  PlaceFinder Places;
  OriginCache Kernels;
  llvm::StringSet<> Names;
  /// The library of each function and constant; empty for the user.
  llvm::DenseMap<const llvm::Constant *, StringRef> Owners;
};

/// How many findings of each severity one note stands for.
class LibraryTally {
public:
  void add(SeverityKind Severity) { ++Counts[unsigned(Severity)]; }
  Problem describe(StringRef Library) const;

private:
  std::array<size_t, 3> Counts = {};
};

} // namespace atomic_tblgen::detail

#endif
