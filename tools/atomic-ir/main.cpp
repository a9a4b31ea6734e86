//===- main.cpp - atomic-ir -----------------------------------------------===//

#include "Commands.h"
#include "Core/Words/WordTable.h"
#include "Records.h"
#include "Tool/Program.h"
#include "llvm/Support/InitLLVM.h"

using namespace llvm;
using namespace atomic_tblgen;
using namespace atomic_tblgen::tool;

static constexpr StringLiteral Overview =
    R"(Says what a GPU atomic becomes, builds it, and checks and mends existing ones.

EXAMPLES:
  atomic-ir query --cpu=gfx942 --op=fadd --type=f32 --storage=global
  atomic-ir query --json --batch requests.jsonl
  atomic-ir emit --cpu=sm_90 --op=umax --type=i32 --scope=block -o umax.ll
  atomic-ir check --cpu=gfx1100 kernel.ll
  atomic-ir fix kernel.bc -o mended.bc
  atomic-ir query --records=Mine.td --cpu=gfx1299 --op=add --type=i32
  atomic-ir diff --from=19 --to=22 kernel.ll
)";

Command::Command(StringRef Name, StringRef Description, int (*Run)())
    : SubCommand(Name, Description), Run(Run) {
  all().push_back(this);
}

std::vector<Command *> &Command::all() {
  static std::vector<Command *> Registered;
  return Registered;
}

cl::OptionCategory &tool::getOptionCategory() {
  static cl::OptionCategory Category("Options");
  return Category;
}

/// cl does not name the subcommands when one is misspelt.
static Error checkCommandName(StringRef Name) {
  SmallVector<StringRef, 4> Known;
  for (const Command *Each : Command::all())
    Known.push_back(Each->getName());
  if (Name.starts_with("-") || is_contained(Known, Name))
    return Error::success();
  return atomic_tblgen::detail::unknownWord("command", Name, Known);
}

int main(int argc, char **argv) {
  InitLLVM Init(argc, argv);
  startProgram("atomic-ir");
  if (argc > 1 && report(checkCommandName(argv[1])))
    return 1;
  cl::HideUnrelatedOptions(getOptionCategory());
  for (Command *Each : Command::all())
    cl::HideUnrelatedOptions(getOptionCategory(), *Each);
  parseOptions(argc, argv, Overview);

  for (const Command *Each : Command::all())
    if (*Each)
      return loadRecords(argv[0]) ? 1 : Each->Run();
  return report(createStringError("no command is given; --help lists them"));
}
