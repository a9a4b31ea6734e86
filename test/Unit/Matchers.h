//===- Matchers.h - Errors and values in assertions -------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_TEST_MATCHERS_H
#define ATOMIC_TBLGEN_TEST_MATCHERS_H

#include "Compat.h"
#include "IR/Modules.h"
#include "atomic-tblgen/Request.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace atomic_tblgen {

using testing::HasSubstr;

/// The message, or "no error".
inline std::string errorOf(llvm::Error Err) {
  return Err ? toString(std::move(Err)) : "no error";
}

template <typename T> std::string errorOf(llvm::Expected<T> Value) {
  return errorOf(Value.takeError());
}

/// Ends the test program if there is no value.
template <typename T> T valueOf(llvm::Expected<T> Value) {
  return llvm::ExitOnError("unexpected error: ")(std::move(Value));
}

/// Gives \p M the triple, and its data layout.
inline void setTarget(llvm::Module &M, llvm::StringRef Name) {
  llvm::Triple Given(Name);
  Subtarget ST = valueOf(
      Catalog::builtin().getSubtarget(Given.isNVPTX() ? "sm_80" : "gfx900"));
  compat::setTriple(M, Given);
  M.setDataLayout(detail::getDataLayout(ST, Given));
}

inline ValueType typeOf(llvm::StringRef Text) {
  return valueOf(ValueType::parse(Text));
}

/// Reads `cpu=gfx900 op=add`.
inline Request requestOf(llvm::StringRef Pairs) {
  Request Asked;
  while (!Pairs.empty()) {
    llvm::StringRef Pair;
    std::tie(Pair, Pairs) = Pairs.ltrim().split(' ');
    auto [Key, Value] = Pair.split('=');
    llvm::ExitOnError("bad request: ")(Asked.set(Key, Value));
  }
  return Asked;
}

} // namespace atomic_tblgen

#endif
