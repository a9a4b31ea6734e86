//===- Goals.cpp - Each result beside its peer's --------------------------===//

#include "Bench.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace atomic_tblgen::bench {

bool GoalReporter::ReportContext(const Context &Machine) {
  PrintBasicContext(&GetErrorStream(), Machine);
  return true;
}

void GoalReporter::ReportRuns(const std::vector<Run> &Runs) {
  for (const Run &Each : Runs) {
    const std::string &Name = Each.run_name.function_name;
    if (Each.error_occurred) {
      errs() << "error: " << Name << ": " << Each.error_message << '\n';
      HadErrors = true;
    } else if (Each.run_type == Run::RT_Iteration) {
      if (Results[Name].empty())
        errs() << "measured " << Name << '\n';
      Results[Name].push_back(Each);
    }
  }
}

static double getValue(const GoalReporter::Run &Each, Demand Kind) {
  if (Kind == Demand::Allocation)
    return Each.counters.at(Allocations);
  if (Kind == Demand::Memory || Kind == Demand::MemoryRatio)
    return Each.counters.at(Megabytes);
  // The manual time of a program is its CPU time.
  bool IsManual = !Each.run_name.time_type.empty();
  return (IsManual ? Each.real_accumulated_time : Each.cpu_accumulated_time) /
         double(Each.iterations);
}

double GoalReporter::getMedian(const std::string &Name, Demand Kind) const {
  std::vector<double> Values;
  for (const Run &Each : Results.at(Name))
    Values.push_back(getValue(Each, Kind));
  sort(Values);
  return Values[Values.size() / 2];
}

static std::string withUnit(double Value, Demand Kind) {
  if (Kind == Demand::Allocation)
    return formatv("{0:f1} mallocs", Value);
  if (Kind == Demand::Memory || Kind == Demand::MemoryRatio)
    return formatv("{0:f0} MB", Value);
  return Value < 1e-4 ? formatv("{0:f1} ns", Value * 1e9).str()
                      : formatv("{0:f1} ms", Value * 1e3).str();
}

void GoalReporter::Finalize() {
  const char *Row = "{0,-32} {1,11}  {2,-32} {3,11}  {4,13}  {5,8}  {6}\n";
  outs() << formatv(Row, "Work", "", "Peer", "", "Result", "Goal", "Holds");
  for (const Goal &G : Goals) {
    if (!Results.count(G.Ours) || !Results.count(G.Peer))
      continue;
    double Ours = getMedian(G.Ours, G.Kind);
    double Peer = getMedian(G.Peer, G.Kind);
    bool IsFloor = G.Kind == Demand::TimesFaster;
    bool IsAbsolute = G.Kind == Demand::Memory || G.Kind == Demand::Allocation;
    double Result = IsAbsolute ? Ours : IsFloor ? Peer / Ours : Ours / Peer;
    bool Holds = IsFloor ? Result >= G.Bound : Result <= G.Bound;
    std::string Shown =
        IsAbsolute ? withUnit(Ours, G.Kind)
                   : formatv("{0:f2}x{1}", Result, IsFloor ? " faster" : "");
    outs() << formatv(Row, G.Ours, withUnit(Ours, G.Kind), G.Peer,
                      withUnit(Peer, G.Kind), Shown,
                      formatv("{0} {1:f2}", IsFloor ? ">=" : "<=", G.Bound),
                      Holds ? "yes" : "NO");
  }
}

} // namespace atomic_tblgen::bench
