//===- DefIndex.cpp - Finding records by their class ----------------------===//

#include "Model/DefIndex.h"

using namespace llvm;

namespace atomic_tblgen::generator {

void DefIndex::add(const Record *Def) {
  // Before LLVM 20, getType is not const.
  ByType[const_cast<Record *>(Def)->getType()].push_back(Def);
}

std::vector<const Record *> DefIndex::get(StringRef Class) const {
  std::vector<const Record *> Found;
  if (const Record *Base = Records.getClass(Class))
    for (const auto &[Type, Defs] : ByType)
      if (Defs.front()->isSubClassOf(Base))
        append_range(Found, Defs);
  sort(Found, LessRecordByID());
  return Found;
}

DefIndex indexAllDefs(const RecordKeeper &Records) {
  DefIndex All(Records);
  for (const auto &[Name, Def] : Records.getDefs())
    All.add(Def.get());
  return All;
}

} // namespace atomic_tblgen::generator
