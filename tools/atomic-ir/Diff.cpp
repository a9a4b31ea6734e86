//===- Diff.cpp - atomic-ir diff ------------------------------------------===//

#include "Commands.h"
#include "Core/Words/Messages.h"
#include "Core/Words/Printable.h"
#include "Diff/MatrixDiff.h"
#include "Diff/ModuleDiff.h"
#include "FindingText.h"
#include "Input/Search.h"
#include "Records.h"
#include "Targets.h"
#include "Tool/Files.h"
#include "Tool/Program.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace atomic_tblgen;
using namespace atomic_tblgen::detail;
using namespace atomic_tblgen::tool;

static int runDiff();

static Command Diff("diff", "Say what another release of LLVM changes",
                    runDiff);
static cl::opt<std::string> Input(cl::Positional,
                                  cl::desc("[file; - is standard input]"),
                                  cl::sub(Diff), cl::cat(getOptionCategory()));
static ReleaseOption From(Diff, "from", "The release of LLVM in use");
static ReleaseOption
    To(Diff, "to",
       "The other release; by default the one that this program is built with");
static ProcessorOptions Chip(Diff);
static cl::opt<bool> AsJSON("json", cl::desc("Print one JSON object a change"),
                            cl::sub(Diff), cl::cat(getOptionCategory()));

static void printSite(const SiteChange &Found, const Upgrade &Step,
                      SourceLines &Sources) {
  const Finding &Cause = Found.Cause;
  unsigned Count = 1 + Found.About.Repeats.size();
  if (AsJSON) {
    json::Value Line = toJSON(Cause);
    json::Object &Keys = *Line.getAsObject();
    Keys.erase("severity");
    Keys["change"] = getChangeName(Found.Kind);
    if (Count > 1)
      Keys["count"] = Count;
    if (!Found.Before.empty())
      Keys["before"] = Found.Before;
    if (!Found.After.empty())
      Keys["after"] = Found.After;
    printJSONLine(outs(), Line);
    return;
  }
  print(outs(), {Cause, Sources.find(Found.About.Place), Count},
        getChangeName(Found.Kind));
  for (auto [Release, Instruction] :
       {std::pair(Step.From, Found.Before), std::pair(Step.To, Found.After)})
    if (!Instruction.empty())
      outs() << "  LLVM " << Release << ": " << Instruction << '\n';
}

static Error diffFile(MemoryBufferRef IR, const Upgrade &Step) {
  SourceLines Sources;
  Expected<SiteCounts> Counts =
      diffModule(IR, Step, [&](const SiteChange &Found) {
        printSite(Found, Step, Sources);
      });
  if (Counts && !AsJSON)
    outs() << formatv(
        "From LLVM {0} to {1}, atomics that change: {2} of {3}.\n", Step.From,
        Step.To, Counts->Changed, Counts->All);
  return Counts.takeError();
}

static json::Value toJSON(const ChangeGroup &Group) {
  json::Array Cases;
  for (const CaseSet &Set : Group.Cases) {
    json::Object Keys;
    for (const auto &[Key, Words] : Set)
      Keys[Key] = Words;
    Cases.push_back(std::move(Keys));
  }
  json::Object Keys{{"change", getChangeName(Group.Kind)},
                    {"id", getName(Group.Cause.ID)},
                    {"message", Group.Cause.What.str()},
                    {"cases", std::move(Cases)}};
  if (!Group.Cause.Advice.empty())
    Keys["fix"] = Group.Cause.Advice;
  return Keys;
}

static void printGroup(const ChangeGroup &Group) {
  outs() << getChangeName(Group.Kind) << ": " << Group.Cause.What.str() << " ["
         << getName(Group.Cause.ID) << "]\n";
  for (const CaseSet &Set : Group.Cases) {
    outs() << (Set.empty() ? "  every atomic" : " ");
    for (const auto &[Key, Words] : Set)
      outs() << ' ' << Key << '=' << join(Words, ",");
    outs() << '\n';
  }
  if (!Group.Cause.Advice.empty())
    outs() << "  fix, for example: " << Group.Cause.Advice << '\n';
  outs() << '\n';
}

static Error diffProcessor(const Upgrade &Step) {
  if (Step.CPU.empty())
    return makeError("give a file, or a processor with --cpu");
  Expected<std::vector<ChangeGroup>> Groups = diffMatrix(Step);
  if (!Groups)
    return Groups.takeError();
  for (const ChangeGroup &Each : *Groups)
    if (AsJSON)
      printJSONLine(outs(), toJSON(Each));
    else
      printGroup(Each);
  if (!AsJSON)
    outs() << formatv("From LLVM {0} to {1}, kinds of change: {2}.\n",
                      Step.From, Step.To, Groups->size());
  return Error::success();
}

static Error diff() {
  std::optional<unsigned> Old;
  std::optional<unsigned> New;
  if (Error Err = From.get().moveInto(Old))
    return Err;
  if (Error Err = To.get().moveInto(New))
    return Err;
  if (!Old)
    return makeError("give the release in use with --from");
  Catalog Records = getRecords();
  Upgrade Step{*Old, New.value_or(Records.getDefaultLLVM()), Chip.CPU,
               Chip.Features, Records};
  if (!Input.getNumOccurrences())
    return diffProcessor(Step);
  return withModule(Input,
                    [&](MemoryBufferRef IR) { return diffFile(IR, Step); });
}

static int runDiff() {
  Error Err = diff();
  return report(joinErrors(writeFile("-", ""), std::move(Err)));
}
