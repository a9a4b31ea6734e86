//===- LoadCompilerRules.cpp - The rules about LLVM -----------------------===//

#include "Model/RuleReader.h"

using namespace llvm;

namespace atomic_tblgen::generator {

static Fault readFault(RuleReader &R, const Condition &When, const Fields &F) {
  const Record *Finding = F.def("Finding");
  bool IsSlower = Finding && Finding->getName() == "Slower";
  SmallVector<StringRef, 4> Families;
  for (const Record *Family : F.defs("Families"))
    Families.push_back(R.L.read(Family).string("Title", Text::Prose));
  return {When,
          IsSlower ? std::nullopt : F.toWord<FindingKind>(Finding),
          F.string("What", Text::Prose),
          F.string("IfUnsure", Text::Prose),
          F.string("Name", Text::NameOrEmpty),
          R.readGuards(F, "Before"),
          R.readGuards(F, "After"),
          R.L.M.save(Families),
          F.bit("Uncertain"),
          F.bit("InArithmetic")};
}

void loadCompilerRules(RuleReader &R) {
  CompilerRules &Rules = R.Arch.LLVM;
  Rules.Faults = indexRules(
      R.L.M, R.load<Fault>("Fault", [&](const Condition &When, Fields F) {
        return readFault(R, When, F);
      }));
  Rules.UnheededCaveats =
      R.loadFields<Unheeded>("Unheeded", "LiftedBy", "Finding");
  Rules.Expansions =
      R.load<ExpandsTo>("ExpandsTo", [](const Condition &When, Fields F) {
        return ExpandsTo{When, F.word<PathKind>("Taken"),
                         F.soleWord<Operation>("Becomes")};
      });
  Rules.LoopStorages = R.loadFields<LoopStorage>("LoopStorage", "LoopsIn");
  Rules.Folds = R.loadFields<FoldsTo>("FoldsTo", "Becomes", "Identity");
}

} // namespace atomic_tblgen::generator
