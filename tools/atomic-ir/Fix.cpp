//===- Fix.cpp - atomic-ir fix --------------------------------------------===//

#include "Commands.h"
#include "Core/Words/FindingKinds.h"
#include "FindingText.h"
#include "Fix/Fixer.h"
#include "Input/Bitcode.h"
#include "Input/Search.h"
#include "Input/TooNew.h"
#include "Records.h"
#include "Rewrite.h"
#include "Targets.h"
#include "Tool/Files.h"
#include "Tool/Program.h"
#include "llvm/ADT/StringExtras.h"
#include <deque>

using namespace llvm;
using namespace atomic_tblgen;
using namespace atomic_tblgen::detail;
using namespace atomic_tblgen::tool;

static int runFix();

static Command FixCommand("fix", "Replace the atomics that llc would get wrong",
                          runFix);
static cl::opt<std::string> Input(cl::Positional, cl::init("-"),
                                  cl::desc("<file; - is standard input>"),
                                  cl::sub(FixCommand),
                                  cl::cat(getOptionCategory()));
static cl::opt<std::string> OutputFile(
    "o", cl::value_desc("file"), cl::init("-"),
    cl::desc("Where to write the module, as text or bitcode like the input"),
    cl::sub(FixCommand), cl::cat(getOptionCategory()));
static ProcessorOptions Chip(FixCommand);
static ReleaseOption Release(FixCommand);
static cl::list<std::string>
    Promises("promises", cl::value_desc("list"),
             cl::desc("What is true of every atomic, as in a request"),
             cl::sub(FixCommand), cl::cat(getOptionCategory()));
static cl::list<std::string>
    Ignored("ignore", cl::CommaSeparated, cl::value_desc("ids"),
            cl::desc("Decline the repairs of these findings"),
            cl::sub(FixCommand), cl::cat(getOptionCategory()));
static cl::opt<bool>
    Remarks("remarks", cl::desc("Print a note for each change, and the totals"),
            cl::sub(FixCommand), cl::cat(getOptionCategory()));

static void printTotals(const FixResult &Totals) {
  errs() << countOf(Totals.Changed, "atomic")
         << " changed: " << countOf(Totals.LoopsRemoved, "loop") << " removed, "
         << countOf(Totals.FencesAdded, "fence") << " added";
  auto PrintAny = [](unsigned Count, StringRef Noun, StringRef Verb) {
    if (Count)
      errs() << ", " << countOf(Count, Noun) << ' ' << Verb;
  };
  PrintAny(Totals.LoopsAdded, "loop", "added");
  PrintAny(Totals.WaitsAdded, "wait", "added");
  PrintAny(Totals.AddressTestsAdded, "address test", "added");
  PrintAny(Totals.ScopesNarrowed, "scope", "narrowed");
  errs() << ".\n";
}

static Expected<FixResult>
readAndFix(MemoryBufferRef IR, const FixOptions &Options, ParsedIR &Parsed) {
  if (Error Err = Parsed.readWhole(IR, getRecords(), Options.LLVM))
    return std::move(Err);
  Module &M = Parsed.getModule();
  StringRef Name = IR.getBufferIdentifier();
  if (std::string Doubt = Release.describeDoubt(Name, findProducer(IR));
      !Doubt.empty())
    warn(Doubt);

  FindingList Findings;
  auto Report = [&](const Finding &Found, const Subject &About) {
    if (Remarks || Found.Severity != SeverityKind::Note)
      Findings.add(Found, About);
  };
  Expected<FixResult> Result =
      fixSites(M, Parsed.Written.Definitions, Options, FixStage::AfterOptimizer,
               Report, getRecords());
  for (const LineFinding &Each : Findings.All)
    print(errs(), Each);
  if (!Result)
    return createFileError(Name, Result.takeError());
  if (unsigned Left = Result->Unmended) {
    errs() << summarize(Result->Atomics) << '\n';
    return createFileError(
        Name, createStringError(countOf(Left, "atomic") +
                                " cannot be mended, so nothing was written"));
  }
  if (!Result->Changed)
    return Result;
  if (Error Err = verifyRepaired(M, getRecords(), Options.LLVM,
                                 /*WithDebugInfo=*/true, Parsed.isKept()))
    return joinErrors(createFileError(Name, std::move(Err)),
                      createStringError("nothing was written"));
  return Result;
}

static Error fixFile(MemoryBufferRef File, const FixOptions &Options) {
  std::vector<std::unique_ptr<MemoryBuffer>> Parts = splitModules(File);
  if (Parts.empty())
    Parts.push_back(MemoryBuffer::getMemBuffer(File));
  std::deque<ParsedIR> Parsed;
  FixResult Totals;
  for (const std::unique_ptr<MemoryBuffer> &IR : Parts) {
    Expected<FixResult> Done = readAndFix(*IR, Options, Parsed.emplace_back());
    if (!Done)
      return Done.takeError();
    Totals += *Done;
  }
  errs() << summarize(Totals.Atomics) << '\n';
  auto Finish = [&](StringRef Bytes) {
    Parsed.front().abandon();
    return writeFile(OutputFile, Bytes);
  };
  if (!Totals.Changed)
    return Finish(File.getBuffer());

  SmallVector<Module *, 1> Modules;
  for (ParsedIR &Each : Parsed) {
    Modules.push_back(&Each.getModule());
    if (Each.Written.DebugInfoFault.empty())
      continue;
    // That release may well think it valid.
    if (mayBeNewer(File, Options.LLVM))
      return explainAge(
          make_error<Unreadable>(File, "the debug info would be lost, so "
                                       "nothing was written: " +
                                           Each.Written.DebugInfoFault),
          File, getRecords(), Options.LLVM);
    warn("'" + Modules.back()->getModuleIdentifier() +
         "': the debug info is invalid, so it is dropped, as llc would drop "
         "it: " +
         Each.Written.DebugInfoFault);
  }
  Expected<std::string> Bytes =
      rewrite(File, Modules, getRecords(), Options.LLVM);
  if (Bytes.errorIsA<Unreadable>())
    return explainAge(Bytes.takeError(), File, getRecords(), Options.LLVM);
  if (!Bytes)
    return createFileError(File.getBufferIdentifier(), Bytes.takeError());
  if (Error Err = checkReadable(File, *Bytes, getRecords(), Options.LLVM))
    return createFileError(File.getBufferIdentifier(), std::move(Err));
  if (Remarks)
    printTotals(Totals);
  return Finish(*Bytes);
}

static int runFix() {
  Request Asked;
  if (Error Err = Asked.set("promises", json::fixUTF8(join(Promises, ","))))
    return report(std::move(Err));
  if (Error Err = Release.get().moveInto(Asked.LLVM))
    return report(std::move(Err));
  FixOptions Options{Chip.CPU, Chip.Features, Asked.Promises, Asked.LLVM};
  if (Error Err = parseFindingKinds(Ignored).moveInto(Options.Ignored))
    return report(std::move(Err));
  auto Use = [&](MemoryBufferRef File) { return fixFile(File, Options); };
  return report(withModule(Input, Use, /*OrSeveral=*/true));
}
