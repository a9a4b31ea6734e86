//===- Effects.cpp - Taking back what the optimizer has inferred ----------===//

#include "Fix/Effects.h"

using namespace llvm;

namespace atomic_tblgen::detail {

namespace {

struct Inferred {
  ArrayRef<Attribute::AttrKind> OfWhole;
  ArrayRef<Attribute::AttrKind> OfArguments;

  /// Returns whether \p Owner had any.
  template <typename OwnerT> bool removeFrom(OwnerT &Owner) const {
    AttributeList Before = Owner.getAttributes();
    for (Attribute::AttrKind Each : OfWhole)
      Owner.removeFnAttr(Each);
    for (unsigned Index = 0; Index < Owner.arg_size(); ++Index)
      for (Attribute::AttrKind Each : OfArguments)
        Owner.removeParamAttr(Index, Each);
    return Owner.getAttributes() != Before;
  }

  void removeWithCallers(Function &First) const {
    SmallVector<Function *, 4> Pending = {&First};
    while (!Pending.empty()) {
      Function &F = *Pending.pop_back_val();
      if (!removeFrom(F))
        continue;
      for (User *Caller : F.users())
        if (auto *Call = dyn_cast<CallBase>(Caller);
            Call && Call->getCalledOperand() == &F) {
          removeFrom(*Call);
          Pending.push_back(Call->getFunction());
        }
    }
  }
};

} // namespace

void forgetEffects(CallBase &Call) {
  static constexpr Attribute::AttrKind OfWhole[] = {
      Attribute::Memory, Attribute::NoSync, Attribute::Speculatable};
  static constexpr Attribute::AttrKind OfArguments[] = {
      Attribute::ReadNone, Attribute::ReadOnly, Attribute::WriteOnly};
  Inferred All{OfWhole, OfArguments};
  All.removeFrom(Call);
  All.removeWithCallers(*Call.getFunction());
}

void forgetReach(Function &F) {
  static constexpr Attribute::AttrKind OfWhole[] = {Attribute::Memory};
  if (!F.use_empty())
    Inferred{OfWhole, {}}.removeWithCallers(F);
}

} // namespace atomic_tblgen::detail
