//===- Query.cpp - atomic-ir query ----------------------------------------===//

#include "atomic-tblgen/Query.h"
#include "Commands.h"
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

static int runQuery() {
  // Answers are known by their order, so there are all of them or none.
  std::string Text;
  raw_string_ostream OS(Text);
  int Status =
      Requests.forEach([&](const Request &Asked, StringRef Place) -> Error {
        Expected<Answer> Given = query(Asked, getRecords());
        if (!Given)
          return Given.takeError();
        if (!AsJSON) {
          print(OS << Place, *Given);
          return Error::success();
        }
        json::Value Keys = toJSON(*Given);
        if (!Asked.Name.empty())
          (*Keys.getAsObject())["name"] = Asked.Name;
        OS << Keys << '\n';
        return Error::success();
      });
  return Status ? Status : report(writeFile("-", Text));
}
