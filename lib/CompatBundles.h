//===- CompatBundles.h - Offload bundles, where LLVM reads them -*- C++ -*-===//
//
// Apart from Compat.h, since only one file needs these large headers.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_COMPATBUNDLES_H
#define ATOMIC_TBLGEN_COMPATBUNDLES_H

#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

#if LLVM_VERSION_MAJOR >= 22
#include "llvm/Object/OffloadBundle.h"
#endif

namespace atomic_tblgen::compat {

inline llvm::Error
forEachBundled([[maybe_unused]] llvm::MemoryBufferRef File,
               [[maybe_unused]] llvm::function_ref<void(llvm::StringRef ID,
                                                        llvm::StringRef Bytes)>
                   Visit) {
  using namespace llvm;
#if LLVM_VERSION_MAJOR >= 22
  // It gives back a bundle that is not compressed as it is.
  Expected<std::unique_ptr<MemoryBuffer>> Plain =
      object::CompressedOffloadBundle::decompress(
          *MemoryBuffer::getMemBuffer(File, /*RequiresNullTerminator=*/false));
  if (!Plain)
    return Plain.takeError();
  Expected<std::unique_ptr<object::OffloadBundleFatBin>> Bundle =
      object::OffloadBundleFatBin::create(**Plain, 0,
                                          File.getBufferIdentifier());
  if (!Bundle)
    return Bundle.takeError();
  for (const object::OffloadBundleEntry &Each : (*Bundle)->getEntries()) {
    StringRef Bytes = (*Plain)->getBuffer().substr(Each.Offset, Each.Size);
    if (Bytes.size() != Each.Size)
      return createStringError("the bundle is truncated");
    Visit(Each.ID, Bytes);
  }
  return Error::success();
#else
  return createStringError(
      "LLVM " LLVM_VERSION_STRING
      " has no reader for offload bundles; unpack it with "
      "clang-offload-bundler, or build this program with LLVM 22");
#endif
}

} // namespace atomic_tblgen::compat

#endif
