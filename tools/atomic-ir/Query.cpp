//===- Query.cpp - atomic-ir query ----------------------------------------===//

#include "atomic-tblgen/Query.h"
#include "Commands.h"
#include "Core/Words/Printable.h"
#include "Records.h"
#include "Requests.h"
#include "Tool/Files.h"
#include "Tool/Program.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace atomic_tblgen;
using namespace atomic_tblgen::tool;

static int runQuery();

static Command Query("query", "Say what a request becomes", runQuery);
static const RequestOptions Requests(Query);
static cl::opt<bool> AsJSON("json", cl::desc("Print one JSON object a line"),
                            cl::sub(Query), cl::cat(getOptionCategory()));

static void print(raw_ostream &OS, const Answer &Given) {
  OS << getName(Given.Verdict);
  if (!Given.Instruction.empty())
    OS << ": " << Given.Instruction;
  OS << '\n';
  if (Given.Sequence.size() > 1)
    OS << "  sequence: " << join(Given.Sequence, "; ") << '\n';
  if (!Given.MangledName.empty())
    OS << "  calls: " << Given.MangledName << '\n';
  if (!Given.Reason.empty())
    OS << "  reason: " << Given.Reason << '\n';
  for (const Warning &Each : Given.Warnings)
    OS << "  warning: " << Each.Message << " [" << getName(Each.ID) << "]\n";
  for (const std::string &Note : Given.Notes)
    OS << "  note: " << Note << '\n';
  for (const Fix &Each : Given.Fixes)
    OS << "  native with: " << describeFix(Each) << '\n';
}

static Error answer(raw_ostream &OS, const Request &Asked, StringRef Place) {
  Expected<Answer> Given = query(Asked, getRecords());
  if (!Given)
    return Given.takeError();
  if (!AsJSON) {
    print(OS << atomic_tblgen::detail::makePrintable(Place), *Given);
    return Error::success();
  }
  json::Value Keys = toJSON(*Given);
  if (!Asked.Name.empty())
    (*Keys.getAsObject())["name"] = Asked.Name;
  atomic_tblgen::detail::printJSONLine(OS, Keys);
  return Error::success();
}

static int runQuery() {
  std::string Text;
  raw_string_ostream OS(Text);
  auto Handle = [&](const Request &Asked, StringRef Place) {
    return answer(OS, Asked, Place);
  };
  auto Flush = [&] {
    return Text.empty() ? Error::success()
                        : writeFile("-", std::exchange(Text, ""));
  };
  // A file outlasts the exit status, so it gets all of the answers or none.
  if (sys::fs::file_status Output;
      !sys::fs::status(sys::fs::getStdoutHandle(), Output) &&
      is_regular_file(Output))
    return Requests.forEach(Handle) || report(Flush());

  // Answers in JSON are known by their order. The others name their line.
  auto KeepPlace = [&](size_t Line, StringRef Why) {
    if (AsJSON)
      atomic_tblgen::detail::printJSONLine(
          OS, json::Object{{"error", Why}, {"line", Line}});
  };
  BatchListener Stream{Flush, KeepPlace};
  int Status = Requests.forEach(Handle, &Stream);
  return report(Flush()) || Status;
}
