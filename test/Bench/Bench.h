//===- Bench.h - Benchmarks, and the goals that compare them ----*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_TEST_BENCH_BENCH_H
#define ATOMIC_TBLGEN_TEST_BENCH_BENCH_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"
#include <benchmark/benchmark.h>
#include <map>
#include <string>
#include <vector>

namespace atomic_tblgen::bench {

/// The counters that a benchmark may set.
constexpr const char *Allocations = "allocations";
constexpr const char *Megabytes = "megabytes";

enum class Demand {
  TimesFaster, ///< At least this many times faster than the peer.
  TimeRatio,   ///< At most this many times the peer's time.
  MemoryRatio, ///< At most this many times the peer's memory.
  Memory,      ///< At most this many megabytes.
  Allocation,  ///< At most this many allocations.
};

/// Compares two benchmarks, by their names.
struct Goal {
  std::string Ours;
  std::string Peer;
  Demand Kind;
  double Bound;
};

/// Shows progress, and at the end each goal with the medians of its two sides.
class GoalReporter : public benchmark::BenchmarkReporter {
public:
  explicit GoalReporter(std::vector<Goal> Goals) : Goals(std::move(Goals)) {}

  bool ReportContext(const Context &Machine) override;
  void ReportRuns(const std::vector<Run> &Runs) override;
  void Finalize() override;

  bool hadErrors() const { return HadErrors; }

private:
  double getMedian(const std::string &Name, Demand Kind) const;

  std::vector<Goal> Goals;
  std::map<std::string, std::vector<Run>> Results;
  bool HadErrors = false;
};

/// A run of atomic-ir on a module of any size.
struct Growth {
  std::string Name;
  std::vector<std::string> Arguments;
  void (*Print)(llvm::raw_ostream &OS, unsigned Atomics);
};

std::vector<Growth> getGrowths();

/// How often this process has allocated so far.
uint64_t countAllocations();

void addLibraryBenchmarks(std::vector<Goal> &Goals);
/// Their inputs and outputs go into the directory \p Scratch.
void addProgramBenchmarks(std::vector<Goal> &Goals, llvm::StringRef Scratch);

} // namespace atomic_tblgen::bench

#endif
