//===- Origin.h - Where a generic pointer leads -----------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_IR_ORIGIN_H
#define ATOMIC_TBLGEN_IR_ORIGIN_H

#include "Core/Catalog/Subtarget.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Instructions.h"

namespace atomic_tblgen::detail {

struct Origin {
  StorageSet Seen; ///< Those that some path is seen to come from.
  StorageSet Possible = StorageSet::all();
  /// The storage that llc will find by itself, and give the access.
  std::optional<StorageKind> Inferred;
  bool HasPhi = false;

  /// The storage, if only one is possible.
  std::optional<StorageKind> getOnly() const;
};

/// What the functions below keep of a module that does not change meanwhile.
/// Without one, each question may cost as much as the module is long.
struct OriginCache {
  using EntryList = llvm::SmallVector<const llvm::MDNode *, 1>;

  /// The entries of each KernelList, by the function that they are about.
  llvm::SmallDenseMap<const llvm::NamedMDNode *,
                      llvm::DenseMap<const llvm::Function *, EntryList>, 2>
      Lists;
  llvm::DenseMap<const llvm::Value *, bool> IsReadOnly;
};

/// What follows \p Key in \p F's entries of a KernelList, which may be null.
/// None if they lack that key.
std::optional<const llvm::Metadata *> findAnnotation(const llvm::Function &F,
                                                     const Fact &List,
                                                     StringRef Key,
                                                     OriginCache *Cache);

bool isKernel(const llvm::Function &F, const Subtarget &ST,
              OriginCache *Cache = nullptr);

/// Whether the IR says that nothing writes what \p Load reads.
bool isKnownReadOnly(const llvm::LoadInst &Load, const Subtarget &ST,
                     OriginCache *Cache = nullptr);

/// How much of the IR is complete, and so can be relied on.
enum class Finished {
  Instructions, ///< A phi may yet get another value.
  Function,     ///< The function may yet get another caller.
  Module,
};

/// Follows \p Pointer through casts, offsets, selects, phis and arguments. It
/// gives up after a fixed number of steps.
Origin findOrigin(const llvm::Value *Pointer, const Subtarget &ST,
                  Finished Known, OriginCache *Cache = nullptr);

} // namespace atomic_tblgen::detail

#endif
