//===- Check.cpp - atomic-ir check ----------------------------------------===//

#include "Baseline.h"
#include "Check/Checker.h"
#include "Commands.h"
#include "Core/Catalog/Subtarget.h"
#include "Core/Words/Printable.h"
#include "Core/Words/WordTable.h"
#include "FindingText.h"
#include "IR/Modules.h"
#include "Input/Search.h"
#include "Project.h"
#include "Records.h"
#include "Sarif.h"
#include "Targets.h"
#include "Tool/Files.h"
#include "Tool/Program.h"

using namespace llvm;
using namespace atomic_tblgen;
using namespace atomic_tblgen::detail;
using namespace atomic_tblgen::tool;

static int runCheck();

static Command Check("check",
                     "Report on the atomics in IR, objects and archives",
                     runCheck);
static cl::list<std::string> Inputs(cl::Positional,
                                    cl::desc("<files; - is standard input>"),
                                    cl::sub(Check),
                                    cl::cat(getOptionCategory()));
static cl::opt<std::string>
    Build("p", cl::value_desc("directory"),
          cl::desc("Check the sources in this build's compile_commands.json, "
                   "or those of them that are named"),
          cl::sub(Check), cl::cat(getOptionCategory()));
static cl::opt<unsigned> Jobs(
    "j", cl::Prefix, cl::value_desc("count"),
    cl::desc(
        "With -p, how many files to compile at once; by default one a core"),
    cl::sub(Check), cl::cat(getOptionCategory()));
static cl::list<std::string>
    ExtraArguments("extra-arg", cl::value_desc("flag"),
                   cl::desc("With -p, add this to each compile command"),
                   cl::sub(Check), cl::cat(getOptionCategory()));
static ProcessorOptions Chip(Check);
static ReleaseOption Release(Check);
static cl::opt<bool> RequireNative("require-native",
                                   cl::desc("Make each retry loop an error"),
                                   cl::sub(Check),
                                   cl::cat(getOptionCategory()));
static cl::list<std::string> Ignored("ignore", cl::CommaSeparated,
                                     cl::value_desc("ids"),
                                     cl::desc("Switch these findings off"),
                                     cl::sub(Check),
                                     cl::cat(getOptionCategory()));
static cl::list<std::string>
    Enabled("enable", cl::CommaSeparated, cl::value_desc("ids"),
            cl::desc("Switch on these findings, which are off by default"),
            cl::sub(Check), cl::cat(getOptionCategory()));
static cl::opt<bool>
    ListsFindings("list-findings",
                  cl::desc("Print each kind of finding, and check nothing"),
                  cl::sub(Check), cl::cat(getOptionCategory()));
static cl::opt<bool> AsJSON("json", cl::desc("Print one JSON object a finding"),
                            cl::sub(Check), cl::cat(getOptionCategory()));
static cl::opt<bool> AsSarif("sarif", cl::desc("Print a SARIF 2.1.0 log"),
                             cl::sub(Check), cl::cat(getOptionCategory()));
static cl::opt<std::string>
    BaselineFile("baseline", cl::value_desc("file"),
                 cl::desc("Leave out the findings that this file accepts"),
                 cl::sub(Check), cl::cat(getOptionCategory()));
static cl::opt<std::string> NewBaselineFile(
    "write-baseline", cl::value_desc("file"),
    cl::desc("Accept every finding, and list them in this file"),
    cl::sub(Check), cl::cat(getOptionCategory()));
static cl::list<std::string> SystemHeaders(
    "system-headers", cl::value_desc("directory"),
    cl::desc("Report an atomic in these headers at the line that uses it"),
    cl::sub(Check), cl::cat(getOptionCategory()));
static cl::opt<bool> ShowsSystemCode(
    "system-code",
    cl::desc("Show the findings in libraries where no line of yours leads"),
    cl::sub(Check), cl::cat(getOptionCategory()));

static Expected<CheckOptions> getOptions() {
  if (AsJSON && AsSarif)
    return createStringError("give --json or --sarif, not both");
  if (!Build.getNumOccurrences() && !ExtraArguments.empty())
    return createStringError("--extra-arg needs -p");
  CheckOptions Options;
  Options.CPU = Chip.CPU;
  Options.Features = Chip.Features;
  if (Error Err = Release.get().moveInto(Options.LLVM))
    return std::move(Err);
  Options.RequireNative = RequireNative;
  if (Error Err = parseFindingKinds(Ignored).moveInto(Options.Ignored))
    return std::move(Err);
  if (Error Err = parseFindingKinds(Enabled).moveInto(Options.Enabled))
    return std::move(Err);
  // A library gets one note for all files, once the baseline has had its turn.
  Options.SystemCode = true;
  for (StringRef Directory : SystemHeaders)
    Options.SystemHeaders.push_back(
        getFullPath(getWorkingDirectory(), Directory));
  return Options;
}

namespace {

class CheckRun {
public:
  CheckRun() { Findings.ShowsSystemCode = ShowsSystemCode; }

  void check(StringRef Path, const CheckOptions &Options, bool IsLast);
  void checkProject(const CheckOptions &Options);
  void accept(const Baseline &Entries);
  void acceptAll();
  void foldLibraries(const CheckOptions &Options) {
    Findings.foldLibraries(!Options.Ignored.contains(FindingKind::SystemCode));
  }
  void print() const;
  bool hasFailed() const;

private:
  Error checkModule(MemoryBufferRef IR, bool InContainer,
                    const CheckOptions &Options, bool IsLast);
  void noteProducer(MemoryBufferRef IR, std::optional<unsigned> Named);
  void warn(StringRef Message);
  void fail(Error Err);
  void printSummary() const;

  std::string WorkingDirectory = getWorkingDirectory();
  FindingList Findings;
  AtomicCounts Atomics;
  std::vector<Notice> Notices;
  bool HasDoubted = false;
  std::string OtherProducer; ///< The first that is not the release judged for.
  unsigned Modules = 0;
  unsigned FailedFiles = 0;
  size_t SkippedFiles = 0;
  size_t Accepted = 0;
  size_t StaleEntries = 0;
};

} // namespace

void CheckRun::warn(StringRef Message) {
  Notices.push_back({SeverityKind::Warning, Message.str()});
  atomic_tblgen::warn(Message);
}

void CheckRun::fail(Error Err) {
  handleAllErrors(std::move(Err), [&](const ErrorInfoBase &Each) {
    Notices.push_back({SeverityKind::Error, Each.message()});
    report(Each);
  });
}

Error CheckRun::checkModule(MemoryBufferRef IR, bool InContainer,
                            const CheckOptions &Options, bool IsLast) {
  auto Add = [&](const Finding &Found, const Subject &About) {
    StringRef Processor;
    if (InContainer && About.I && Options.CPU.empty())
      Processor = getProcessorName(getRecords(), *About.I->getFunction());
    Finding Shown = Found;
    // The compilers of a build run in many directories.
    std::string File;
    if (Build.getNumOccurrences() && About.Place) {
      Shown.File = File = shortenPath(getFullPath(Found.Directory, Found.File));
      Shown.Directory = WorkingDirectory;
    }
    Findings.add(Shown, About, Processor);
  };
  CheckOptions Counting = Options;
  Counting.Counts = &Atomics;
  if (Error Err = checkSites(IR, Counting, Add, getRecords(), IsLast))
    return Err;
  ++Modules;
  noteProducer(IR, Options.LLVM);
  return Error::success();
}

void CheckRun::noteProducer(MemoryBufferRef IR, std::optional<unsigned> Named) {
  Producer Wrote = findProducer(IR);
  unsigned Judged = Named.value_or(getRecords().getDefaultLLVM());
  // Whoever names a release knows which one the front end has.
  if (Wrote.Name.empty() || Wrote.Release == Judged ||
      (Named && !Wrote.Release))
    return;
  if (OtherProducer.empty())
    OtherProducer = formatv("judged for LLVM {0}, but written by {1}{2}",
                            Judged, Wrote.Name, Named ? "" : " (see --llvm)");
  // JSON and SARIF have no summary, and a later release may not even be read
  // right.
  if (!Named && (AsJSON || AsSarif || Wrote.Release > Judged) &&
      !std::exchange(HasDoubted, true))
    warn(Release.describeDoubt(IR.getBufferIdentifier(), Wrote));
}

void CheckRun::check(StringRef Path, const CheckOptions &Options, bool IsLast) {
  auto Use = [&](MemoryBufferRef IR, bool InContainer) {
    return checkModule(IR, InContainer, Options, IsLast && !InContainer);
  };
  auto Warn = [&](StringRef Message) { warn(Message); };
  if (Error Err = forEachModule(Path, {getRecords(), Options.CPU, Use, Warn})) {
    ++FailedFiles;
    fail(std::move(Err));
  }
}

void CheckRun::checkProject(const CheckOptions &Options) {
  auto Use = [&](MemoryBufferRef IR, std::optional<unsigned> Compiler) {
    CheckOptions Own = Options;
    if (!Own.LLVM && Compiler &&
        !errorToBool(checkRelease(getRecords(), *Compiler)))
      Own.LLVM = Compiler;
    return checkModule(IR, /*InContainer=*/true, Own, /*IsLast=*/false);
  };
  auto Fail = [&](Error Err) {
    ++FailedFiles;
    fail(std::move(Err));
  };
  auto Skip = [&](StringRef Message, size_t Files) {
    SkippedFiles += Files;
    warn(Message);
  };
  std::vector<std::string> Sources(Inputs.begin(), Inputs.end());
  std::vector<std::string> Extra(ExtraArguments.begin(), ExtraArguments.end());
  if (Error Err = forEachModule({getRecords(), Build, Sources, Extra,
                                 Options.CPU, Jobs, Use, Fail, Skip}))
    Fail(std::move(Err));
}

void CheckRun::accept(const Baseline &Entries) {
  if (acceptsEveryUse(Entries))
    atomic_tblgen::warn(
        "this baseline, of format_version 1, accepts every use of a line in "
        "a toolkit; write it again to see new uses");
  size_t Before = Findings.All.size();
  StaleEntries = removeAccepted(Entries, Findings.All);
  Accepted = Before - Findings.All.size();
}

void CheckRun::acceptAll() {
  if (FailedFiles)
    return fail(createStringError(
        "the baseline would be incomplete, so it was not written"));
  if (Error Err = writeBaseline(NewBaselineFile, Findings.All))
    return fail(std::move(Err));
  Accepted = std::exchange(Findings.All, {}).size();
}

void CheckRun::printSummary() const {
  bool HasFindings = !Findings.All.empty();
  if (!HasFindings && !Modules && FailedFiles)
    return;
  raw_ostream &OS = HasFindings ? outs() : errs();
  OS << summarize(Findings.All);
  if (Modules)
    OS << " in " << countOf(Modules, "module");
  if (Accepted)
    OS << "; " << Accepted << " accepted by the baseline";
  if (StaleEntries)
    OS << "; " << countOf(StaleEntries, "line")
       << " of the baseline matched nothing";
  if (size_t Left = FailedFiles + SkippedFiles)
    OS << "; " << countOf(Left, "file") << " could not be checked";
  if (!OtherProducer.empty())
    OS << "; " << OtherProducer;
  OS << ". " << summarize(Atomics) << '\n';
}

void CheckRun::print() const {
  if (AsSarif)
    return printSarif(outs(), Findings.All, Notices, Atomics);
  for (const LineFinding &Each : Findings.All)
    if (AsJSON)
      printJSONLine(outs(), toJSON(Each));
    else
      tool::print(outs(), Each);
  if (!AsJSON)
    return printSummary();
  // Readers take each line of the output for a finding.
  outs().flush();
  errs() << json::Value(json::Object{{"modules", Modules},
                                     {"judged", Atomics.Judged},
                                     {"unread", Atomics.Unread}})
         << '\n';
}

bool CheckRun::hasFailed() const {
  auto IsError = [](const auto &Each) {
    return Each.Severity == SeverityKind::Error;
  };
  return any_of(Notices, IsError) || any_of(Findings.All, IsError);
}

static Error listFindings() {
  for (const FindingInfo &Each : getFindingKinds())
    outs() << formatv("{0,-24}{1,-9}{2}\n", Each.Name, getName(Each.Severity),
                      Each.Summary);
  return writeFile("-", "");
}

static int runCheck() {
  if (ListsFindings)
    return report(listFindings());
  Expected<CheckOptions> Options = getOptions();
  if (!Options)
    return report(Options.takeError());
  bool Writes = NewBaselineFile.getNumOccurrences();
  Baseline Entries;
  if (BaselineFile.getNumOccurrences() && !Writes)
    if (Error Err = readBaseline(BaselineFile).moveInto(Entries))
      return report(std::move(Err));
  if (Inputs.empty() && !Build.getNumOccurrences())
    Inputs.push_back("-");

  CheckRun Run;
  if (Build.getNumOccurrences())
    Run.checkProject(*Options);
  else
    for (auto [Index, Path] : enumerate(Inputs))
      Run.check(Path, *Options, /*IsLast=*/Index + 1 == Inputs.size());
  if (Writes)
    Run.acceptAll();
  else if (Entries.Version)
    Run.accept(Entries);
  Run.foldLibraries(*Options);
  Run.print();
  return report(writeFile("-", "")) || Run.hasFailed();
}
