//===- Plugin.cpp - The pass and the checker, for opt and clang -----------===//

#include "Check/Checker.h"
#include "Compat.h"
#include "Core/Words/FindingKinds.h"
#include "Core/Words/WordTable.h"
#include "Fix/Fixer.h"
#include "IR/Modules.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"

#include ATOMIC_TBLGEN_PASS_PLUGIN_H

using namespace llvm;
using namespace atomic_tblgen;
using namespace atomic_tblgen::detail;

constexpr char CheckPassName[] = "atomic-check";

static cl::list<std::string>
    Promises("atomic-promises", cl::CommaSeparated, cl::value_desc("list"),
             cl::desc("What atomic-fix may assume of every atomic"));
static cl::list<std::string>
    Ignored("atomic-ignore", cl::CommaSeparated, cl::value_desc("ids"),
            cl::desc("The findings that are neither repaired nor reported"));

/// An offloading compiler gives us its host module too.
static bool isForGPU(const Module &M) {
  return any_of(getTables(Catalog::builtin()).Targets, [&](const Target &Arch) {
    return !Arch.IntrinsicPrefix.empty() && isFor(M, Arch);
  });
}

static void diagnose(const Finding &Found, const Subject &About) {
  static constexpr DiagnosticSeverity Severities[] = {DS_Error, DS_Warning,
                                                      DS_Note};
  std::string Text = formatv("{0} [{1}]", Found.Message, getName(Found.ID));
  if (!Found.Fix.empty())
    Text += "; " + Found.Fix.str();
  About.I->getContext().diagnose(DiagnosticInfoUnsupported(
      *About.I->getFunction(), Text, DebugLoc(About.Place),
      Severities[unsigned(Found.Severity)]));
}

static void diagnoseFailure(Module &M, StringRef Pass, Error Err) {
  if (Err)
    M.getContext().emitError(Pass + ": " + toString(std::move(Err)));
}

static Expected<FixResult> fix(Module &M, FixStage Stage) {
  FixOptions Options;
  if (Error Err = parseFindingKinds(Ignored).moveInto(Options.Ignored))
    return std::move(Err);
  for (StringRef Name : Promises) {
    Expected<Promise> Promised = parseWord<Promise>("promise", Name.trim());
    if (!Promised)
      return Promised.takeError();
    Options.Promises.insert(*Promised);
  }
  auto Report = [](const Finding &Found, const Subject &About) {
    // The changes are remarks already.
    if (Found.Severity == SeverityKind::Error)
      diagnose(Found, About);
  };
  return fixSites(M, {}, Options, Stage, Report, Catalog::builtin());
}

static Error check(Module &M) {
  CheckOptions Options;
  if (Error Err = parseFindingKinds(Ignored).moveInto(Options.Ignored))
    return Err;
  return checkSites(M, {}, Options, diagnose, Catalog::builtin());
}

namespace {

struct AtomicFixPass : PassInfoMixin<AtomicFixPass> {
  AtomicFixPass(FixStage Stage, bool ByName) : Stage(Stage), ByName(ByName) {}

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) const {
    if (!isForGPU(M) || (!ByName && compat::getTriple(M).str().empty()))
      return PreservedAnalyses::all();
    Expected<FixResult> Result = fix(M, Stage);
    if (Result && Result->Changed) {
      diagnoseFailure(M, FixPassName,
                      verifyRepaired(M, Catalog::builtin(), std::nullopt));
      return PreservedAnalyses::none();
    }
    // The later run meets the same failure, unless its cause is dead code.
    if (Stage == FixStage::BeforeOptimizer)
      consumeError(Result.takeError());
    else
      diagnoseFailure(M, FixPassName, Result.takeError());
    return PreservedAnalyses::all();
  }

  static bool isRequired() { return true; }

  FixStage Stage;
  bool ByName; ///< The user asked for us, so a module may lack its triple.
};

struct AtomicCheckPass : PassInfoMixin<AtomicCheckPass> {
  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    if (isForGPU(M))
      diagnoseFailure(M, CheckPassName, check(M));
    return PreservedAnalyses::all();
  }

  static bool isRequired() { return true; }
};

} // namespace

static void registerPasses(PassBuilder &Builder) {
  if (auto *Names = Builder.getPassInstrumentationCallbacks()) {
    Names->addClassToPassName(AtomicFixPass::name(), FixPassName);
    Names->addClassToPassName(AtomicCheckPass::name(), CheckPassName);
  }
  Builder.registerPipelineParsingCallback(
      [](StringRef Name, ModulePassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (Name == FixPassName)
          Passes.addPass(
              AtomicFixPass(FixStage::AfterOptimizer, /*ByName=*/true));
        else if (Name == CheckPassName)
          Passes.addPass(AtomicCheckPass());
        else
          return false;
        return true;
      });
  auto Adds = [](FixStage Stage) {
    return [Stage](ModulePassManager &Passes, auto...) {
      Passes.addPass(AtomicFixPass(Stage, /*ByName=*/false));
    };
  };
  Builder.registerPipelineStartEPCallback(Adds(FixStage::BeforeOptimizer));
  // Before a link too, since the linker may run without us.
  Builder.registerOptimizerLastEPCallback(Adds(FixStage::AfterOptimizer));
  Builder.registerFullLinkTimeOptimizationLastEPCallback(
      Adds(FixStage::AfterOptimizer));
}

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "atomic-tblgen", ATOMIC_TBLGEN_VERSION,
          registerPasses};
}
