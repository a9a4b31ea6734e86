//===- Bitcode.h - Reading bitcode ------------------------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_INPUT_BITCODE_H
#define ATOMIC_TBLGEN_INPUT_BITCODE_H

#include "Input/Dialect.h"
#include "llvm/Support/MemoryBuffer.h"

namespace llvm {
class BitcodeModule;
} // namespace llvm

namespace atomic_tblgen::detail {

bool isBitcode(llvm::MemoryBufferRef IR);

/// Nothing for what is no bitcode, or is too damaged to say.
std::optional<std::string> findTriple(llvm::MemoryBufferRef IR);

/// The first of the files that a linker has joined in one section, and the
/// rest.
std::pair<llvm::StringRef, llvm::StringRef> splitBitcode(llvm::StringRef Bytes);

/// If \p IR is bitcode with several modules, such as a unit that is split for
/// link-time optimization, a file for each. Otherwise nothing.
std::vector<std::unique_ptr<llvm::MemoryBuffer>>
splitModules(llvm::MemoryBufferRef IR);

/// Whether \p Old says something of its module, functions or globals for which
/// \p New has no place. LLVM's reader skips such records and fields of a later
/// release in silence.
bool losesRecords(const llvm::BitcodeModule &Old,
                  const llvm::BitcodeModule &New);

/// Upgrades no intrinsic that \p Keeps names, so the result may not pass our
/// verifier. The reader's last step is left to Module::materializeAll, since it
/// aborts on such a module. \p IR must last until then.
llvm::Expected<std::unique_ptr<llvm::Module>>
readBitcode(llvm::MemoryBufferRef IR, llvm::LLVMContext &Context,
            NameFilter Keeps, bool KeepsAttributes);

} // namespace atomic_tblgen::detail

#endif
