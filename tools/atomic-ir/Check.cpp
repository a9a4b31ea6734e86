//===- Check.cpp - atomic-ir check ----------------------------------------===//

#include "atomic-tblgen/Check.h"
#include "Commands.h"
#include "Core/Vocabulary.h"
#include "Tool/Files.h"
#include "Tool/Program.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/WithColor.h"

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
static cl::opt<std::string>
    CPU("cpu", cl::value_desc("name"),
        cl::desc("The processor; by default each function's target-cpu"),
        cl::sub(Check), cl::cat(getOptionCategory()));
static cl::opt<std::string> Features("features", cl::value_desc("list"),
                                     cl::desc("As llc's -mattr"),
                                     cl::sub(Check),
                                     cl::cat(getOptionCategory()));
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

static void print(raw_ostream &OS, const Finding &Found) {
  static constexpr HighlightColor Colors[] = {
      HighlightColor::Error, HighlightColor::Warning, HighlightColor::Note};
  OS << Found.File;
  for (unsigned Number : {Found.Line, Found.Column})
    if (Number)
      OS << ':' << Number;
  OS << ": ";
  WithColor(OS, Colors[unsigned(Found.Severity)])
      << getName(Found.Severity) << ": ";
  OS << Found.Message << " [" << getName(Found.ID) << "]\n  in "
     << atomic_tblgen::detail::quote(Found.Function) << ": "
     << Found.Instruction << '\n';
  if (!Found.Fix.empty())
    OS << "  fix: " << Found.Fix << '\n';
}

static Error checkFile(StringRef Path, const CheckOptions &Options,
                       FindingHandler Report) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> File =
      MemoryBuffer::getFileOrSTDIN(Path);
  if (!File)
    return createFileError(Path, File.getError());
  if (identify_magic((*File)->getBuffer()) != file_magic::bitcode)
    if (Error Err = toText(**File).moveInto(*File))
      return Err;
  return checkIR(**File, Options, Report);
}

static int runCheck() {
  CheckOptions Options;
  Options.CPU = CPU;
  Options.Features = Features;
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
