//===- Check.cpp - atomic-ir check ----------------------------------------===//

#include "atomic-tblgen/Check.h"
#include "Commands.h"
#include "Core/Words/WordTable.h"
#include "Findings.h"
#include "Records.h"
#include "Targets.h"
#include "Tool/Files.h"
#include "Tool/Program.h"

using namespace llvm;
using namespace atomic_tblgen;
using namespace atomic_tblgen::tool;

static int runCheck();

static Command Check("check", "Report on the atomics in IR or bitcode",
                     runCheck);
static cl::list<std::string> Inputs(cl::Positional,
                                    cl::desc("<files; - is standard input>"),
                                    cl::sub(Check),
                                    cl::cat(getOptionCategory()));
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
static cl::opt<bool> AsJSON("json", cl::desc("Print one JSON object a finding"),
                            cl::sub(Check), cl::cat(getOptionCategory()));

static Error checkFile(StringRef Path, const CheckOptions &Options,
                       FindingHandler Report) {
  Expected<std::unique_ptr<MemoryBuffer>> File = readModuleFile(Path);
  if (!File)
    return File.takeError();
  return checkIR(**File, Options, Report, getRecords());
}

static int runCheck() {
  CheckOptions Options;
  Options.CPU = Chip.CPU;
  Options.Features = Chip.Features;
  if (Error Err = Release.get().moveInto(Options.LLVM))
    return report(std::move(Err));
  Options.RequireNative = RequireNative;
  for (StringRef Name : Ignored) {
    Expected<FindingKind> ID =
        atomic_tblgen::detail::parseWord<FindingKind>("finding", Name);
    if (!ID)
      return report(ID.takeError());
    Options.Ignored.insert(*ID);
  }
  if (Inputs.empty())
    Inputs.push_back("-");

  int Status = 0;
  auto Report = [&](const Finding &Found) {
    Status |= Found.Severity == SeverityKind::Error;
    if (AsJSON)
      outs() << toJSON(Found) << '\n';
    else
      print(outs(), Found);
  };
  for (StringRef Path : Inputs) {
    Error Err = checkFile(Path, Options, Report);
    // Flushes the findings, so that they come before the error.
    Status |= report(joinErrors(writeFile("-", ""), std::move(Err)));
  }
  return Status;
}
