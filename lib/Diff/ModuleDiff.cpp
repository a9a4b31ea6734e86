//===- ModuleDiff.cpp - What an upgrade changes in a module ---------------===//

#include "Diff/ModuleDiff.h"
#include "Analysis/Judge.h"
#include "Analysis/Reporter.h"
#include "Core/Catalog/Lookup.h"
#include "llvm/ADT/UniqueVector.h"

using namespace llvm;

namespace atomic_tblgen::detail {
namespace {

/// A module as one release reads and compiles it.
class Side {
public:
  Error read(MemoryBufferRef IR, const Upgrade &Step, unsigned Release);
  Fate getFate(size_t Index);

  ParsedIR Parsed;
  std::vector<std::pair<const Instruction *, Site>> Sites;
  std::optional<Reader> From;

private:
  std::string predict(const Instruction &I);

  std::optional<Judge> Verdicts;
  FactsMap<std::string> Instructions;
};

} // namespace

Error Side::read(MemoryBufferRef IR, const Upgrade &Step, unsigned Release) {
  if (Error Err = Parsed.read(IR, Step.Records, Release))
    return Err;
  const Module &M = Parsed.getModule();
  Sites = findSites(M, Step.Records, Parsed.Written.Definitions);
  From.emplace(M, Step.CPU, Step.Features, Release, Step.Records);
  Verdicts.emplace(*From, Step.Records);
  return Error::success();
}

std::string Side::predict(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (std::optional<AtomicFacts> Read =
          Call ? From->readUpgraded(*Call) : From->read(I)) {
    auto [Entry, IsNew] = Instructions.try_emplace(*Read);
    if (IsNew)
      Entry->second = predictInstruction(Entry->first);
    return Entry->second;
  }
  const Subtarget &ST = From->getSubtarget();
  std::optional<IntrinsicID> ID =
      findIntrinsic(ST.getCatalog(), getCalleeName(I));
  std::optional<CallFacts> Facts =
      ID ? readCall(*Call, *ID, *From) : std::nullopt;
  std::optional<Overload> Callee = Facts ? Facts->resolve() : std::nullopt;
  return Callee ? Callee->Instruction.str() : "";
}

Fate Side::getFate(size_t Index) {
  const auto &[I, Where] = Sites[Index];
  if (Error Err = From->enter(*I->getFunction()))
    return {{{FindingKind::Unsupported,
              Sentence(Topic::Release, toString(std::move(Err)))}},
            ""};
  return {Verdicts->judgeSite(*I, Where), predict(*I)};
}

/// A processor that only one release has is a change, and not an error.
static Error checkEither(Side &Before, Side &After) {
  auto Check = [](Side &One) {
    if (Error Err = One.From->checkTarget())
      return Err;
    for (const Instruction *I : make_first_range(One.Sites))
      if (Error Err = One.From->enter(*I->getFunction()))
        return Err;
    return Error(Error::success());
  };
  return errorToBool(Check(Before)) ? Check(After) : Error::success();
}

Expected<SiteCounts> diffModule(MemoryBufferRef IR, const Upgrade &Step,
                                function_ref<void(const SiteChange &)> Report) {
  Side Before;
  Side After;
  if (Error Err = Before.read(IR, Step, Step.From))
    return std::move(Err);
  if (Error Err = After.read(IR, Step, Step.To))
    return std::move(Err);
  if (Error Err = checkEither(Before, After))
    return createFileError(IR.getBufferIdentifier(), std::move(Err));
  if (Before.Sites.size() != After.Sites.size())
    return createFileError(
        IR.getBufferIdentifier(),
        createStringError("LLVM's reader drops a call of a removed intrinsic, "
                          "since it has the wrong types"));

  // Each kind of change, with the instructions before and after it.
  UniqueVector<std::tuple<ChangeKind, std::string, std::string>> Tags;
  auto Forward = [&](const Finding &Found, const Subject &About) {
    const auto &[Kind, Old, New] = Tags[About.Tag];
    Report({Kind, Found, About, Old, New});
  };
  // As it is written, which is how the older release has it.
  Side &Shown = Step.From < Step.To ? Before : After;
  Reporter Out(Shown.Parsed.getModule(), Forward);
  SiteCounts Counts;
  for (auto [Index, At] : enumerate(Shown.Sites)) {
    Fate Old = Before.getFate(Index);
    Fate New = After.getFate(Index);
    std::vector<Change> Changes = compare(Old, New);
    ++Counts.All;
    Counts.Changed += !Changes.empty();
    for (const Change &Each : Changes)
      Out.report(describe(Each, Step), *At.first, At.second, /*Print=*/true,
                 Tags.insert({Each.Kind, Old.Instruction, New.Instruction}));
  }
  return Counts;
}

} // namespace atomic_tblgen::detail
