//===- Dialect.h - Another release's IR -------------------------*- C++ -*-===//
//
// LLVM's readers upgrade what they read, to names and signatures that an older
// release lacks. Ours can keep a module as its own release wrote it.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_INPUT_DIALECT_H
#define ATOMIC_TBLGEN_INPUT_DIALECT_H

#include "atomic-tblgen/Catalog.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace atomic_tblgen::detail {

struct Fact;

using NameFilter = llvm::function_ref<bool(StringRef)>;

/// Whether \p Release, or else the default one, is not the release that we are
/// built with.
bool isForeign(Catalog Records, std::optional<unsigned> Release);

/// Whether \p Name is an intrinsic's that a reader can keep as it is written.
/// Calls of llvm.dbg.* always become records, which every release reads.
inline bool canKeep(StringRef Name) {
  return Name.starts_with("llvm.") && !Name.starts_with("llvm.dbg.");
}

/// The first release in which a TextFact holds.
unsigned getFirstRelease(const Fact &Rule);

/// Renames the attributes that \p Release ignores in text, so that we do too.
/// printModule gives them their names again.
void hideIgnoredAttributes(llvm::Module &M, Catalog Records,
                           std::optional<unsigned> Release);

/// Text for our own release.
std::string printModule(const llvm::Module &M, bool WithUseLists = false);

/// Whether \p IR is text that an earlier release than ours may have written.
bool mayBeOlder(llvm::MemoryBufferRef IR);

/// Whether our reader would upgrade an intrinsic or a list of kernels in \p
/// Text.
bool wouldUpgrade(StringRef Text, Catalog Records);

/// Text for \p Release's own tools. If \p M was read from \p OlderText, it is
/// also spelt in no way that is newer than that text. It may take attributes
/// off \p M's intrinsics.
std::string printModule(llvm::Module &M, Catalog Records,
                        std::optional<unsigned> Release,
                        bool WithUseLists = false, StringRef OlderText = "");

} // namespace atomic_tblgen::detail

#endif
