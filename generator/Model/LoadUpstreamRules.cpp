//===- LoadUpstreamRules.cpp - How LLVM's sources and tools look ----------===//

#include "Model/RuleReader.h"

using namespace llvm;

namespace atomic_tblgen::detail {

template <> ArrayRef<Word<generator::FailureKind>> words() {
  using generator::FailureKind;
  static constexpr Word<FailureKind> All[] = {
      {FailureKind::CompilerError, "compiler_error", ""},
      {FailureKind::AssemblerError, "assembler_error", ""},
      {FailureKind::Segfault, "segfault", ""},
      {FailureKind::EndlessLoop, "endless_loop", ""},
      {FailureKind::WrongCode, "wrong_code", ""}};
  return All;
}

} // namespace atomic_tblgen::detail

namespace atomic_tblgen::generator {

static void checkClassSlots(Loader &L, const Record *Def, StringRef Line) {
  static constexpr StringRef Known[] = {"plain", "type", "data", "STEM",
                                        "address"};
  for (StringRef Rest : drop_begin(split(Line, '{')))
    if (StringRef Slot = Rest.split('}').first;
        !is_contained(Known, Slot) || Slot == Rest)
      L.Diags.error(
          Def, toString(unknownWord("slot", Rest.split('}').first, Known)));
}

static void loadDefinitionRules(RuleReader &R, UpstreamRules &Rules) {
  Loader &L = R.L;
  auto Classes = R.read<UpstreamClasses>(
      "UpstreamClasses", [&](const Condition &When, Fields F) {
        return UpstreamClasses{When,
                               L.M.save(F.strings("Lines", Text::Prose)),
                               L.M.save(F.defs("Forms")),
                               F.words<TypeKind>("Returns"),
                               F.string("Defset", Text::NameOrEmpty),
                               nullptr};
      });
  for (auto &[Rule, Def] : Classes) {
    Rule.Def = Def;
    for (StringRef Line : Rule.Lines)
      checkClassSlots(L, Def, Line);
  }
  Rules.Classes = R.save(Classes);
  Rules.Types =
      R.load<UpstreamType>("UpstreamType", [](const Condition &, Fields F) {
        return UpstreamType{F.type("Type"), F.string("Name", Text::Name)};
      });
}

static void loadTestRules(RuleReader &R, UpstreamRules &Rules) {
  Loader &L = R.L;
  auto Styles = R.read<UpstreamTestStyle>(
      "UpstreamTestStyle", [](const Condition &, Fields F) {
        return UpstreamTestStyle{F.string("Start", Text::NameOrEmpty),
                                 F.string("Separator", Text::Name),
                                 F.string("Prefix", Text::Name)};
      });
  if (!Styles.empty())
    Rules.TestStyle = Styles.back().Rule;

  auto ReadRule = [&](const Condition &When, Fields F) {
    return CompileRule{When, L.M.save(F.defs("Families")),
                       L.M.save(F.types("IndexTypes"))};
  };
  Rules.GlobalISel = R.load<UnderGlobalISel>(
      "UnderGlobalISel", [&](const Condition &When, Fields F) {
        return UnderGlobalISel{ReadRule(When, F), F.bit("Selects")};
      });
  auto Symptoms =
      R.read<Symptom>("Symptom", [&](const Condition &When, Fields F) {
        return Symptom{ReadRule(When, F), F.word<FailureKind>("Kind"),
                       F.string("Says", Text::Prose)};
      });
  for (const auto &[Rule, Def] : Symptoms)
    if (Rule.Says.trim().empty() && (Rule.Kind == FailureKind::CompilerError ||
                                     Rule.Kind == FailureKind::AssemblerError))
      L.Diags.error(Def, "an error needs its message");
  // Every target's rules are loaded last, but one of these may be the default.
  llvm::sort(Symptoms, [](const auto &A, const auto &B) {
    return LessRecordByID()(A.Def, B.Def);
  });
  Rules.Symptoms = R.save(Symptoms);
}

void loadUpstreamRules(RuleReader &R) {
  UpstreamRules &Rules = R.L.M.TargetInfos[R.Index].Upstream;
  loadDefinitionRules(R, Rules);
  loadTestRules(R, Rules);
}

} // namespace atomic_tblgen::generator
