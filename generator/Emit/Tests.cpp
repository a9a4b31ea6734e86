//===- Tests.cpp - A directory of lit tests -------------------------------===//

#include "Emit/Tests.h"
#include "Action.h"
#include "Compat.h"
#include "Core/Words/WordTable.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;

namespace atomic_tblgen::generator {

static cl::opt<bool> Skeleton(
    "skeleton", cl::cat(getOptionCategory()),
    cl::desc("Leave the tests' CHECK lines to update_llc_test_checks.py"));

static void emitTests(const Model &M, Output &Out) {
  if (M.Releases.front() > compat::HostRelease)
    return Out.Diags.error(nullptr,
                           formatv("this program is built with LLVM {0}, which "
                                   "cannot write the IR of LLVM {1}",
                                   compat::HostRelease, M.Releases.front()));
  auto Add = [&](unsigned Target, const Twine &Path, std::string Text) {
    if (!Text.empty())
      Out.Files[(toIdentifier(M.Targets[Target].Name) + "/" + Path).str()] =
          std::move(Text);
  };

  std::set<std::string> Names;
  for (const FamilyInfo &Family : M.Families) {
    std::string Name =
        toIdentifier(Family.Def->isAnonymous()
                         ? M.IntrinsicInfos[Family.Intrinsics[0]].Identifier
                         : Family.Def->getName());
    while (!Names.insert(Name).second)
      Name += '_';
    Add(Family.Target, Name + ".ll", testOverloads(M, Family).print(Skeleton));
    if (!Skeleton)
      Add(Family.Target, Name + ".refused.test",
          testRefusals(M, Family).print());
  }

  for (unsigned Target = 0; Target < M.Targets.size(); ++Target) {
    for (const Word<Operation> &Op : words<Operation>())
      if (Op.Value != Operation::Fence)
        Add(Target, "rules/" + Op.Name + ".ll",
            testRules(M, Target, Op.Value).print(Skeleton));
    if (!Skeleton)
      Add(Target, "rules/faults.refused.test", testFaults(M, Target).print());
  }
  Out.Files["lit.cfg.py"] = printLitConfig(M);
}

static const Action GenTests("gen-tests", "lit tests, into --output-dir",
                             emitTests, Writes::Directory);

} // namespace atomic_tblgen::generator
