//===- Predicates.cpp - Sets of processors as Predicate records -----------===//
//
// They name processors, since our features are not LLVM's. That way they
// compile against any subtarget.
//
//===----------------------------------------------------------------------===//

#include "ISel/Predicates.h"

using namespace llvm;

namespace atomic_tblgen::generator {

/// On_GFX6_GFX7, or On_SomeGFX9 for a part of a generation.
std::string Predicates::makeName(const VariantSet &Variants) const {
  MapVector<StringRef, VariantSet> Generations;
  for (auto [Index, Each] : enumerate(M.Variants))
    Generations[M.ProcessorInfos[Each.Processor].Generation].set(Index);
  std::string Stem = "On";
  for (const auto &[Generation, Members] : Generations)
    if (VariantSet Common = Members & Variants; Common.any())
      Stem += (Common == Members ? "_" : "_Some") + toIdentifier(Generation);

  std::string Name = Stem;
  for (unsigned Number = 2; is_contained(make_second_range(Named), Name);
       ++Number)
    Name = Stem + "_" + utostr(Number);
  return Name;
}

std::string Predicates::get(const VariantSet &Variants) {
  for (const auto &[Set, Name] : Named)
    if (Set == Variants)
      return Name;
  return Named.emplace_back(Variants, makeName(Variants)).second;
}

/// C++ for when \p CPU is one of \p Variants: empty if always, none if never.
std::optional<std::string>
Predicates::testSettings(const Processor &CPU,
                         const VariantSet &Variants) const {
  const Target &Arch = M.Targets[CPU.Target];
  std::optional<std::string> Test;
  const Setting *Previous = nullptr;
  for (const Setting &Each : CPU.Settings) {
    SmallVector<std::string, 2> Terms;
    if (Each.Version > CPU.Settings[0].Version)
      Terms.push_back(formatv("{0} >= {1}", B.Version, Each.Version));
    for (auto [Bit, Mode] : enumerate(Arch.Modes))
      if (Each.Modes >> Bit & 1)
        Terms.push_back(formatv(R"(Subtarget->checkFeatures("+{0}"))", Mode));
    std::string Fits = join(Terms, " && ");

    // The last setting that fits applies, so each overrides those before it.
    bool Holds = Variants[Each.Variant];
    if (Previous && Previous->Modes == Each.Modes &&
        Variants[Previous->Variant] == Holds)
      continue;
    Previous = &Each;
    if (Holds && !Test)
      Test = Fits;
    else if (Holds && !Test->empty())
      Test = "(" + Fits + " || " + *Test + ")";
    else if (!Holds && Test)
      Test = "!(" + Fits + ")" + (Test->empty() ? "" : " && " + *Test);
  }
  return Test;
}

static void emitClause(raw_ostream &OS, ArrayRef<StringRef> Names,
                       StringRef Test) {
  constexpr unsigned NamesPerLine = 6;
  OS << "  (llvm::is_contained<llvm::StringRef>({";
  for (auto [Index, Name] : enumerate(Names))
    OS << (Index % NamesPerLine ? " \"" : "\n    \"") << Name << "\",";
  OS << "\n  }, Subtarget->getCPU())" << (Test.empty() ? "" : " && ") << Test
     << ')';
}

void Predicates::emit(raw_ostream &OS) const {
  for (const auto &[Variants, Name] : Named) {
    MapVector<std::string, std::vector<StringRef>, StringMap<unsigned>> ByTest;
    for (const Processor &CPU : M.Processors)
      if (std::optional<std::string> Test = testSettings(CPU, Variants)) {
        ByTest[*Test].push_back(CPU.Name);
        append_range(ByTest[*Test], CPU.Aliases);
      }

    OS << "def " << Name << " : Predicate<[{\n";
    ListSeparator Or(" ||\n");
    for (const auto &[Test, Names] : ByTest)
      emitClause(OS << Or, Names, Test);
    OS << "\n}]>;\n";
  }
}

} // namespace atomic_tblgen::generator
