//===- Check.cpp - Walking a module's atomics -----------------------------===//

#include "atomic-tblgen/Check.h"
#include "Analysis/BareBarriers.h"
#include "Analysis/HandLoops.h"
#include "Analysis/Judge.h"
#include "Analysis/Names.h"
#include "Check/Checker.h"
#include "Check/SystemCode.h"
#include "Compat.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Words/Messages.h"
#include "IR/Modules.h"
#include "Input/SiteNames.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;

namespace atomic_tblgen {
namespace detail {

static bool isShown(FindingKind ID, const CheckOptions &Options) {
  return !Options.Ignored.contains(ID) &&
         (!is(Trait::OnRequest, ID) || Options.Enabled.contains(ID));
}

namespace {

/// A library's note stands at its first finding.
struct LibraryNote {
  const Instruction *I;
  Site Where;
  LibraryTally Tally = {};
};

} // namespace

Error checkSites(const Module &M, ArrayRef<WrittenFunction> Written,
                 const CheckOptions &Options, SiteHandler Report,
                 Catalog Records, bool InPlugin) {
  Reader From(M, Options.CPU, Options.Features, Options.LLVM, Records);
  if (Error Err = From.checkTarget())
    return Err;
  Judge Verdicts(From, Records);
  HandLoopPlanner Loops;
  SystemCodeFinder System(M, Options.SystemHeaders);
  auto ReportWithLibrary = [&](const Finding &Found, Subject About) {
    About.Library = System.findLibrary(*About.I, From.getSubtarget());
    Report(Found, About);
  };
  Reporter Out(M, ReportWithLibrary, Options.SystemHeaders);
  MapVector<StringRef, LibraryNote> Notes;
  AtomicCounts Counts = From.countOutsideFunctions();

  const Function *Entered = nullptr;
  Audience For;
  for (const auto &[I, Where] : findSitesAndBarriers(M, Records, Written)) {
    bool IsBarrier = isBarrierName(Records, getCalleeName(*I));
    if (Error Err = From.enter(*I->getFunction())) {
      if (!IsBarrier)
        return Err;
      // Only a function with an atomic must name its processor.
      consumeError(std::move(Err));
      continue;
    }
    if (std::exchange(Entered, I->getFunction()) != I->getFunction())
      For = findAudience(*Entered);
    if (!IsBarrier)
      Counts += From.count(*I);
    For.HasPlugin = InPlugin;
    For.InHeader = Out.Places.isInSystemHeader(*I);
    ProblemList Problems =
        IsBarrier ? judgeBarrier(*I, From.getSubtarget(), From.getWaves(), For)
                  : Verdicts.judgeSite(*I, Where, For, Options.RequireNative);
    Loops.addProblems(*I, From, For, Options.RequireNative, Problems);
    for (Problem &Found : Problems) {
      if (Options.RequireNative && (Found.ID == FindingKind::CASLoop ||
                                    Found.ID == FindingKind::AssemblerLoop))
        Found.Severity = SeverityKind::Error;
      if (!isShown(Found.ID, Options))
        continue;
      StringRef Library =
          Options.SystemCode ? "" : System.findLibrary(*I, From.getSubtarget());
      if (Library.empty())
        Out.report(Found, *I, Where);
      else if (isShown(FindingKind::SystemCode, Options))
        Notes.insert({Library, {I, Where}})
            .first->second.Tally.add(Found.Severity);
    }
  }
  for (const auto &[Name, Note] : Notes)
    Out.report(Note.Tally.describe(Name), *Note.I, Note.Where, /*Print=*/false);
  if (Options.Counts)
    *Options.Counts += Counts;
  return Error::success();
}

/// Whether the module or the user says that it has code for a GPU. A triple of
/// any other target is refused earlier.
static bool isForGPU(const Module &M, StringRef CPU, Catalog Records) {
  return !compat::getTriple(M).str().empty() ||
         any_of(M, [&](const Function &F) {
           if (F.isDeclaration())
             return false;
           std::optional<Subtarget> ST = expectedToOptional(
               Records.getSubtarget(getProcessorName(Records, F)));
           return !CPU.empty() ||
                  (ST && !getTarget(*ST).IntrinsicPrefix.empty());
         });
}

/// A name that the reader does not know is a likely reason for it to fail.
static void reportNames(const WrittenIR &Written, StringRef File,
                        const CheckOptions &Options, SiteHandler Report,
                        Catalog Records) {
  for (const WrittenFunction &F : Written.Definitions)
    for (const Site &Each : F.Sites) {
      const RemovedIntrinsic *Gone =
          findRemoved(Records, Each.Callee,
                      Options.LLVM.value_or(Records.getDefaultLLVM()));
      if (!Gone && (!isAtomicName(Records, Each.Callee) ||
                    findIntrinsic(Records, Each.Callee)))
        continue;
      Problem Found =
          Gone ? describeRemoved(*Gone) : describeUnknown(Records, Each.Callee);
      std::string Message;
      Finding Out = toFinding(Found, Message);
      Out.Function = F.Name;
      Out.Instruction = Each.Text.ltrim();
      Out.File = File;
      Out.Line = Each.Line;
      Out.Column = Each.Column;
      if (isShown(Found.ID, Options))
        Report(Out, {&Found, nullptr, nullptr, Each.Text});
    }
}

Error checkSites(MemoryBufferRef IR, const CheckOptions &Options,
                 SiteHandler Report, Catalog Records, bool IsLast) {
  ParsedIR Parsed;
  if (Error Err = Parsed.read(IR, Records, Options.LLVM)) {
    reportNames(Parsed.Written, IR.getBufferIdentifier(), Options, Report,
                Records);
    return Err;
  }
  if (Error Err = checkSites(Parsed.getModule(), Parsed.Written.Definitions,
                             Options, Report, Records))
    return createFileError(IR.getBufferIdentifier(), std::move(Err));
  if (!isForGPU(Parsed.getModule(), Options.CPU, Records))
    return createFileError(
        IR.getBufferIdentifier(),
        makeError(
            "the file holds no LLVM IR for a GPU: {0}",
            all_of(Parsed.getModule(), std::mem_fn(&Function::isDeclaration))
                ? "it has no triple, and defines no function"
                : "it has no triple, and names no GPU; give one with --cpu"));
  if (IsLast)
    Parsed.abandon();
  return Error::success();
}

} // namespace detail

using namespace detail;

Error checkModule(const Module &M, const CheckOptions &Options,
                  FindingHandler Report, Catalog Records) {
  return checkSites(
      M, {}, Options,
      [&](const Finding &Found, const Subject &About) {
        reportEach(Found, About, Report);
      },
      Records);
}

Error checkIR(MemoryBufferRef IR, const CheckOptions &Options,
              FindingHandler Report, Catalog Records) {
  return checkSites(
      IR, Options,
      [&](const Finding &Found, const Subject &About) {
        reportEach(Found, About, Report);
      },
      Records);
}

json::Value toJSON(const Finding &Found) {
  auto Locate = [](StringRef File, unsigned Line, unsigned Column) {
    json::Object Location{{"file", toUTF8(File)}};
    if (Line)
      Location["line"] = Line;
    if (Column)
      Location["column"] = Column;
    return Location;
  };
  json::Object Keys{{"id", getName(Found.ID)},
                    {"severity", getName(Found.Severity)},
                    {"function", toUTF8(Found.Function)},
                    {"instruction", toUTF8(Found.Instruction)},
                    {"message", toUTF8(Found.Message)},
                    {"location", Locate(Found.File, Found.Line, Found.Column)}};
  if (!Found.Directory.empty())
    Keys["directory"] = toUTF8(Found.Directory);
  if (!Found.HeaderFile.empty())
    Keys["header"] =
        Locate(Found.HeaderFile, Found.HeaderLine, Found.HeaderColumn);
  if (!Found.Fix.empty())
    Keys["fix"] = toUTF8(Found.Fix);
  if (!Found.Fault.empty())
    Keys["fault"] = Found.Fault;
  return Keys;
}

} // namespace atomic_tblgen
