//===- SiteNames.cpp - Which calls are atomics ----------------------------===//

#include "Input/SiteNames.h"
#include "Compat.h"
#include "Core/Catalog/Rules.h"
#include "Input/LibraryCalls.h"

using namespace llvm;

namespace atomic_tblgen::detail {

bool isAtomicName(Catalog Records, StringRef Name) {
  if (!Name.starts_with("llvm."))
    return false;
  return findIntrinsic(Records, Name) || findRemoved(Records, Name) ||
         (Name.contains("atomic") && !compat::lookupIntrinsicID(Name));
}

bool isElementwiseCopy(StringRef Name) {
  return Name.starts_with("llvm.mem") &&
         Name.contains(".element.unordered.atomic");
}

const Fact *findFenceIntrinsic(const Target &Arch, StringRef Name) {
  // Most calls are not the target's own, and need no search.
  if (StringRef Rest = Name; Rest.consume_front("llvm.") &&
                             Rest.split('.').first == Arch.IntrinsicPrefix)
    for (const Fact &Rule : getFacts("FenceIntrinsic", Arch))
      if (Rule.get("Name") == Name)
        return &Rule;
  return nullptr;
}

bool isBarrierName(Catalog Records, StringRef Name) {
  return !Name.empty() &&
         any_of(getTables(Records).Targets, [&](const Target &Arch) {
           return any_of(getFacts("BareBarrier", Arch), [&](const Fact &Rule) {
             return Rule.get("Name") == Name;
           });
         });
}

bool isSiteName(Catalog Records, StringRef Name) {
  return isAtomicName(Records, Name) || isElementwiseCopy(Name) ||
         isBarrierName(Records, Name) ||
         any_of(getTables(Records).Targets,
                [&](const Target &Arch) {
                  return findFenceIntrinsic(Arch, Name);
                }) ||
         parseLibraryCall(Name);
}

bool isMalformed(const CallBase &Call, const RemovedIntrinsic &Gone) {
  if (Gone.Upgrade.empty() || !Gone.Op)
    return false;
  Type *Data = Call.getType();
  // Before IR had bfloat, intrinsics took it as i16.
  bool IsFloat = Data->isFPOrFPVectorTy() ||
                 (Data->isVectorTy() && Data->isIntOrIntVectorTy(16));
  unsigned Last = getValuePosition(Gone);
  return Call.arg_size() <= Last ||
         !Call.getArgOperand(0)->getType()->isPointerTy() ||
         Call.getArgOperand(1)->getType() != Data ||
         Call.getArgOperand(Last)->getType() != Data ||
         !(isFloatOp(*Gone.Op) ? IsFloat : Data->isIntegerTy());
}

} // namespace atomic_tblgen::detail
