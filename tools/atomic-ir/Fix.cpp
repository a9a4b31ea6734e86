//===- Fix.cpp - atomic-ir fix --------------------------------------------===//

#include "Check/Bitcode.h"
#include "Check/Dialect.h"
#include "Commands.h"
#include "FindingText.h"
#include "Fix/Fixer.h"
#include "Inputs.h"
#include "Records.h"
#include "Targets.h"
#include "Tool/Files.h"
#include "Tool/Program.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeWriter.h"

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
static cl::opt<bool> Remarks("remarks",
                             cl::desc("Print a note for each change"),
                             cl::sub(FixCommand), cl::cat(getOptionCategory()));

static Error fixFile(MemoryBufferRef IR, const FixOptions &Options) {
  ParsedIR Parsed;
  if (Error Err = Parsed.readWhole(IR, getRecords(), Options.LLVM))
    return Err;
  Module &M = Parsed.getModule();

  FindingList Findings;
  auto Report = [&](const Finding &Found, const Subject &About) {
    if (Remarks || Found.Severity == SeverityKind::Error)
      Findings.add(Found, About);
  };
  StringRef Name = IR.getBufferIdentifier();
  Expected<FixResult> Result =
      fixSites(M, Parsed.Written.Definitions, Options, FixStage::AfterOptimizer,
               Report, getRecords());
  for (const LineFinding &Each : Findings.All)
    print(errs(), Each);
  if (!Result)
    return createFileError(Name, Result.takeError());
  if (unsigned Left = Result->Unmended)
    return createFileError(
        Name, createStringError(countOf(Left, "atomic") +
                                " cannot be mended, so nothing was written"));

  if (!isBitcode(IR))
    return writeFile(OutputFile, printModule(M, getRecords(), Options.LLVM));
  std::string Bytes;
  raw_string_ostream OS(Bytes);
  WriteBitcodeToFile(M, OS);
  return writeFile(OutputFile, Bytes);
}

static int runFix() {
  Request Asked;
  if (Error Err = Asked.set("promises", json::fixUTF8(join(Promises, ","))))
    return report(std::move(Err));
  if (Error Err = Release.get().moveInto(Asked.LLVM))
    return report(std::move(Err));
  return report(withModule(Input, [&](MemoryBufferRef IR) {
    return fixFile(IR, {Chip.CPU, Chip.Features, Asked.Promises, Asked.LLVM});
  }));
}
