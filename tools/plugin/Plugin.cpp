//===- Plugin.cpp - The pass and the checker, for opt and clang -----------===//

#include "Check/Checker.h"
#include "Compat.h"
#include "Diagnostics.h"
#include "Fix/Fixer.h"
#include "IR/Modules.h"
#include "Marks.h"
#include "Settings.h"
#include "llvm/Passes/PassBuilder.h"

#include ATOMIC_TBLGEN_PASS_PLUGIN_H

using namespace llvm;
using namespace atomic_tblgen;
using namespace atomic_tblgen::detail;
using namespace atomic_tblgen::plugin;

/// An offloading compiler gives us its host module too.
static bool isForGPU(const Module &M) {
  return any_of(getTables(Catalog::builtin()).Targets, [&](const Target &Arch) {
    return !Arch.IntrinsicPrefix.empty() && isFor(M, Arch);
  });
}

static Error check(const Module &M, const Settings &Chosen,
                   SiteHandler Report) {
  CheckOptions Options;
  Options.Ignored = Chosen.Ignored;
  Options.SystemHeaders = Chosen.SystemHeaders;
  // These findings only ask for the promise.
  if (Chosen.Promises.contains(Promise::IgnoreDenormalMode))
    Options.Ignored.insert(FindingKind::FlushesDenormals);
  if (Chosen.Promises.contains(Promise::NoFineGrainedMemory))
    Options.Ignored.insert(FindingKind::AssumesCoarseGrained);
  return checkSites(M, {}, Options, Report, Catalog::builtin(),
                    /*InPlugin=*/true);
}

/// An atomic that cannot be mended is a compile error. \p Watch, which may be
/// null, is told of those and of the changes.
static void fix(Module &M, const Settings &Chosen, FixStage Stage,
                SiteHandler Watch = nullptr) {
  FixOptions Options;
  Options.Promises = Chosen.Promises;
  Options.Ignored = Chosen.Ignored;
  auto Report = [&](const Finding &Found, const Subject &About) {
    // The changes are remarks already.
    if (Found.Severity == SeverityKind::Error)
      diagnose(Found, About);
    if (Watch)
      Watch(Found, About);
  };
  Expected<FixResult> Result =
      fixSites(M, {}, Options, Stage, Report, Catalog::builtin());
  if (Result && Result->Changed)
    diagnoseFailure(M, FixPassName,
                    verifyRepaired(M, Catalog::builtin(), std::nullopt));
  // The later run meets the same failure, unless its cause is dead code.
  else if (Stage == FixStage::BeforeOptimizer)
    consumeError(Result.takeError());
  else
    diagnoseFailure(M, FixPassName, Result.takeError());
}

static void runBeforeOptimizer(Module &M, const Settings &Chosen) {
  if (Chosen.Does == Mode::Check)
    return markWrappers(M);
  // The later check cannot see what is restated now. A guard against a fault is
  // only a precaution.
  Warnings Restated(M, Chosen.SystemHeaders);
  fix(M, Chosen, FixStage::BeforeOptimizer,
      [&](Finding Change, const Subject &About) {
        Change.Severity = SeverityKind::Warning;
        if (Chosen.Does == Mode::Both && Change.Fault.empty())
          Restated.add(Change, About);
      });
  Restated.emit();
}

static void runAfterOptimizer(Module &M, const Settings &Chosen) {
  if (Chosen.Does == Mode::Fix)
    return fix(M, Chosen, FixStage::AfterOptimizer);
  Warnings Found(M, Chosen.SystemHeaders);
  Found.add(check(M, Chosen, [&](const Finding &Each, const Subject &About) {
    Found.add(Each, About);
  }));
  if (Chosen.Does == Mode::Check) {
    unmarkWrappers(M);
    return Found.emit();
  }
  fix(M, Chosen, FixStage::AfterOptimizer,
      [&](const Finding &Each, const Subject &About) {
        Found.noteRepair(Each, About);
      });
  // The first check has met any failure.
  consumeError(check(M, Chosen, [&](const Finding &Each, const Subject &About) {
    Found.noteRemaining(Each, About);
  }));
  Found.emit();
}

namespace {

/// Where a pass stands in its pipeline.
enum class Position {
  ByName, ///< The user asked for it, so a module may lack its triple.
  First,
  Last,
  LastBeforeLink,
  FirstInLink,
};

struct AtomicFixPass : PassInfoMixin<AtomicFixPass> {
  explicit AtomicFixPass(Position At) : At(At) {}

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) const {
    if (!isForGPU(M) ||
        (At != Position::ByName && compat::getTriple(M).str().empty()))
      return PreservedAnalyses::all();
    Expected<Settings> Chosen = getSettings(M);
    if (Chosen)
      runWith(M, *Chosen);
    else if (At == Position::First || At == Position::FirstInLink)
      consumeError(Chosen.takeError()); // The last run says it.
    else
      diagnoseFailure(M, FixPassName, Chosen.takeError());
    return PreservedAnalyses::none();
  }

  void runWith(Module &M, const Settings &Chosen) const {
    switch (At) {
    case Position::ByName:
      return fix(M, Chosen, FixStage::AfterOptimizer);
    case Position::First:
      return runBeforeOptimizer(M, Chosen);
    case Position::Last:
      return runAfterOptimizer(M, Chosen);
    case Position::LastBeforeLink:
      runAfterOptimizer(M, Chosen);
      return noteSettings(M, Chosen);
    case Position::FirstInLink:
      // Inlining is about to hide which file each atomic came from.
      if (hasNotedSettings(M))
        noteSettings(M, Chosen);
    }
  }

  static bool isRequired() { return true; }

  Position At;
};

struct AtomicCheckPass : PassInfoMixin<AtomicCheckPass> {
  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    if (!isForGPU(M))
      return PreservedAnalyses::all();
    Expected<Settings> Chosen = getSettings(M);
    diagnoseFailure(M, CheckPassName,
                    Chosen ? check(M, *Chosen, diagnose) : Chosen.takeError());
    return PreservedAnalyses::all();
  }

  static bool isRequired() { return true; }
};

} // namespace

/// LLVM 19 does not give the phase.
static Position getLastPosition(ThinOrFullLTOPhase Phase = {}) {
  return Phase == ThinOrFullLTOPhase::FullLTOPreLink ? Position::LastBeforeLink
                                                     : Position::Last;
}

static void registerPasses(PassBuilder &Builder) {
  // clang repeats the flag that loads us in some offloading commands.
  if (ModulePassManager Probe;
      !errorToBool(Builder.parsePassPipeline(Probe, FixPassName)))
    return;
  if (auto *Names = Builder.getPassInstrumentationCallbacks()) {
    Names->addClassToPassName(AtomicFixPass::name(), FixPassName);
    Names->addClassToPassName(AtomicCheckPass::name(), CheckPassName);
  }
  Builder.registerPipelineParsingCallback(
      [](StringRef Name, ModulePassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (Name == FixPassName)
          Passes.addPass(AtomicFixPass(Position::ByName));
        else if (Name == CheckPassName)
          Passes.addPass(AtomicCheckPass());
        else
          return false;
        return true;
      });
  auto Adds = [](Position At) {
    return [At](ModulePassManager &Passes, OptimizationLevel) {
      Passes.addPass(AtomicFixPass(At));
    };
  };
  Builder.registerPipelineStartEPCallback(Adds(Position::First));
  // Before a link too, since the linker may run without us.
  Builder.registerOptimizerLastEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel, auto... Phase) {
        Passes.addPass(AtomicFixPass(getLastPosition(Phase...)));
      });
  Builder.registerFullLinkTimeOptimizationEarlyEPCallback(
      Adds(Position::FirstInLink));
  Builder.registerFullLinkTimeOptimizationLastEPCallback(Adds(Position::Last));
}

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "atomic-tblgen", ATOMIC_TBLGEN_VERSION,
          registerPasses};
}
