//===- LoadCompilerRules.cpp - The rules about LLVM -----------------------===//

#include "Model/RuleReader.h"
#include "llvm/IR/DataLayout.h"

using namespace llvm;

namespace atomic_tblgen::generator {

static std::optional<FindingKind> readFaultFinding(const Fields &F) {
  const Record *Finding = F.def("Finding");
  if (Finding && Finding->getName() == "Slower")
    return std::nullopt;
  return F.toWord<FindingKind>(Finding);
}

static void loadSelection(RuleReader &R, ArrayRef<Located<Lowering>> Natives,
                          ArrayRef<Located<Caveat>> Caveats) {
  auto Never =
      R.read<Unselected>("Unselected", [](const Condition &When, Fields) {
        return Unselected{When};
      });
  auto Loops =
      R.read<LoopStorage>("LoopStorage", [](const Condition &When, Fields F) {
        return LoopStorage{When, F.word<StorageKind>("LoopsIn")};
      });
  for (const auto &[Rule, Def] : Natives) {
    Fields F = R.L.read(Def);
    if (!F.bit("Selected"))
      Never.push_back({{Rule.When}, Def});
    if (auto Storage = F.optionalWord<StorageKind>("LoopsIn"))
      Loops.push_back({{Rule.When, *Storage}, Def});
  }
  auto Ignored =
      R.read<Unheeded>("Unheeded", [](const Condition &When, Fields F) {
        return Unheeded{When, F.words<Promise>("LiftedBy"),
                        F.word<FindingKind>("Finding")};
      });
  for (const auto &[Rule, Def] : Caveats)
    if (auto Finding = R.L.read(Def).optionalWord<FindingKind>("Unchecked"))
      Ignored.push_back({{Rule.When, Rule.LiftedBy, *Finding}, Def});

  R.Arch.LLVM.NoInferences =
      R.load<NoInference>("NoInference", [](const Condition &When, Fields) {
        return NoInference{When};
      });
  R.Arch.LLVM.NeverSelected = R.save(Never);
  R.Arch.LLVM.LoopStorages = R.save(Loops);
  R.Arch.LLVM.UnheededCaveats = R.save(Ignored);
}

/// What a release's IR has, and how it is written.
static void loadDialect(RuleReader &R) {
  CompilerRules &Rules = R.Arch.LLVM;
  Rules.Missing =
      R.load<MissingFromIR>("MissingFromIR", [](const Condition &When, Fields) {
        return MissingFromIR{When};
      });
  Rules.UnfoldedTests =
      R.load<UnfoldedTest>("UnfoldedTest", [](const Condition &When, Fields) {
        return UnfoldedTest{When};
      });
  Rules.FunctionTags =
      R.load<FunctionTag>("FunctionTag", [](const Condition &When, Fields F) {
        return FunctionTag{When, F.string("Name", Text::Name),
                           F.words<Promise>("Promises"),
                           F.string("Leaves", Text::NameOrEmpty)};
      });
  Rules.FenceAssemblies = R.load<FenceAssembly>(
      "FenceAssembly", [](const Condition &When, Fields F) {
        return FenceAssembly{When, F.string("End", Text::Operand)};
      });
  Rules.KernelLists =
      R.load<KernelList>("KernelList", [](const Condition &When, Fields F) {
        return KernelList{When, F.string("Name", Text::Name),
                          F.string("Key", Text::Name)};
      });
  auto Layouts =
      R.read<ModuleLayout>("ModuleLayout", [](const Condition &When, Fields F) {
        return ModuleLayout{When, F.string("Text", Text::Prose)};
      });
  for (const auto &[Rule, Def] : Layouts)
    if (Error Err = DataLayout::parse(Rule.Text).takeError())
      R.L.Diags.error(Def, "bad data layout: " + toString(std::move(Err)));
  Rules.Layouts = R.save(Layouts);
}

static void loadWaveRules(RuleReader &R) {
  CompilerRules &Rules = R.Arch.LLVM;
  Rules.LaneSources =
      R.load<LaneSource>("LaneSource", [](const Condition &When, Fields F) {
        return LaneSource{When, F.string("Prefix", Text::Name)};
      });
  Rules.WaveSources =
      R.load<WaveSource>("WaveSource", [](const Condition &When, Fields F) {
        return WaveSource{When, F.string("Prefix", Text::Name)};
      });
  Rules.LaunchBounds =
      R.load<LaunchBound>("LaunchBound", [](const Condition &When, Fields F) {
        return LaunchBound{When, F.string("Name", Text::Name)};
      });
  Rules.WaveSums =
      R.load<WaveSum>("WaveSum", [](const Condition &When, Fields F) {
        return WaveSum{When, F.string("Flag", Text::Prose)};
      });
}

void loadCompilerRules(RuleReader &R, ArrayRef<Located<Lowering>> Natives,
                       ArrayRef<Located<Caveat>> Caveats) {
  loadSelection(R, Natives, Caveats);
  loadDialect(R);
  loadWaveRules(R);
  CompilerRules &Rules = R.Arch.LLVM;
  Rules.Faults = R.load<Fault>("Fault", [&](Condition When, Fields F) {
    if (F.bit("UnlessVolatile"))
      When.Unless.insert(Circumstance::Volatile);
    return Fault{When, readFaultFinding(F), F.string("What", Text::Prose),
                 R.readGuards(F, "Before"), R.readGuards(F, "After")};
  });
  Rules.Expansions =
      R.load<ExpandsTo>("ExpandsTo", [](const Condition &When, Fields F) {
        return ExpandsTo{When, F.word<PathKind>("Taken"),
                         F.soleWord<Operation>("Becomes")};
      });
  Rules.Folds = R.load<FoldsTo>("FoldsTo", [](const Condition &When, Fields F) {
    return FoldsTo{When, F.word<Operation>("Becomes"), F.bit("Identity")};
  });
  Rules.Overheads =
      R.load<Overhead>("Overhead", [](const Condition &When, Fields F) {
        return Overhead{When, F.word<Promise>("LiftedBy"),
                        F.string("What", Text::Prose)};
      });
  Rules.Tags = R.load<Tag>("Tag", [](const Condition &When, Fields F) {
    return Tag{When, F.string("Name", Text::Name)};
  });
  Rules.SourceOptions =
      R.load<SourceOption>("SourceOption", [](const Condition &When, Fields F) {
        return SourceOption{When,
                            F.string("Compiler", Text::Name),
                            F.string("Extension", Text::NameOrEmpty),
                            F.word<Promise>("Makes"),
                            F.string("Flag", Text::Prose),
                            F.string("Attribute", Text::Prose)};
      });
  Rules.FenceTags =
      R.load<FenceTag>("FenceTag", [](const Condition &When, Fields F) {
        return FenceTag{When, F.string("Prefix", Text::Name),
                        F.string("Suffix", Text::Name)};
      });
}

} // namespace atomic_tblgen::generator
