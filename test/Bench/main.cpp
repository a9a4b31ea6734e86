//===- main.cpp - atomic-bench --------------------------------------------===//

#include "Bench.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace atomic_tblgen::bench;

int main(int argc, char **argv) {
  // Short, shuffled repetitions share the machine's moods between both sides.
  std::string Defaults[] = {"--benchmark_repetitions=9",
                            "--benchmark_min_time=0.1",
                            "--benchmark_enable_random_interleaving"};
  std::vector<char *> Args(argv, argv + argc);
  for (std::string &Flag : Defaults)
    Args.insert(Args.begin() + 1, Flag.data());
  int Count = Args.size();
  benchmark::Initialize(&Count, Args.data());
  if (benchmark::ReportUnrecognizedArguments(Count, Args.data()))
    return 1;

  ExitOnError Check("atomic-bench: ");
  SmallString<128> Scratch;
  Check(errorCodeToError(
      sys::fs::createUniqueDirectory("atomic-bench", Scratch)));

  std::vector<Goal> Goals;
  addLibraryBenchmarks(Goals);
  addProgramBenchmarks(Goals, Scratch);
  GoalReporter Reporter(std::move(Goals));
  benchmark::RunSpecifiedBenchmarks(&Reporter);
  Check(errorCodeToError(sys::fs::remove_directories(Scratch)));
  return Reporter.hadErrors();
}
