//===- Programs.cpp - Whole processes, beside LLVM's tools ----------------===//

#include "Bench.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace atomic_tblgen::bench {

using Command = std::vector<std::string>;

static const ExitOnError Check("atomic-bench: ");

static std::string getTool(const char *Name) {
  return std::string(LLVM_TOOLS_PATH "/") + Name;
}

enum class Clock {
  CPU,    ///< In user and system mode, of all threads.
  Elapsed ///< For a program that uses several cores.
};

/// Returns the seconds that it took.
static Expected<double> run(const Command &Words, Clock By = Clock::CPU) {
  std::optional<StringRef> Silent[] = {"", "", ""};
  std::optional<sys::ProcessStatistics> Used;
  auto Start = std::chrono::steady_clock::now();
  if (sys::ExecuteAndWait(Words.front(), to_vector_of<StringRef>(Words),
                          std::nullopt, Silent, 0, 0, nullptr, nullptr, &Used))
    return createStringError("this failed: " + join(Words, " "));
  using Seconds = std::chrono::duration<double>;
  return (By == Clock::CPU ? Seconds(Used->TotalTime)
                           : Seconds(std::chrono::steady_clock::now() - Start))
      .count();
}

/// Asks GNU time, because a child of ours would start from our own peak.
static Expected<double> measureMegabytes(Command Words,
                                         const std::string &Report) {
  Words.insert(Words.begin(), {"/usr/bin/time", "-f%M", "-o", Report});
  if (Error Err = run(Words).takeError())
    return std::move(Err);
  std::unique_ptr<MemoryBuffer> Kibibytes =
      Check(errorOrToExpected(MemoryBuffer::getFile(Report)));
  return std::stod(Kibibytes->getBuffer().str()) * 1024 / 1e6;
}

namespace {

class Programs {
public:
  Programs(std::vector<Goal> &Goals, StringRef Scratch)
      : Goals(Goals), Scratch(Scratch) {}

  void addTableGenPeers();
  void addActions();
  void addScaling();
  void addChecker();
  void addGrowths();
  void addPlugin();

private:
  std::string getPath(const Twine &Name) const {
    return (Scratch + "/" + Name).str();
  }
  std::string write(const Twine &Name,
                    function_ref<void(raw_ostream &)> Print) const;
  void add(const std::string &Name, const Command &Words,
           Clock By = Clock::CPU) const;
  std::string assemble(const std::string &Text) const;
  void addCheck(const std::string &Name, const std::string &File);
  void addReports(const std::string &File);
  void addFix(const std::string &File, bool IsText, const char *CPU);
  Command generate(const std::string &Action,
                   const std::string &Records = "Atomics.td") const {
    return {GENERATOR_PATH, "--" + Action, Records, "-o", getPath(Action)};
  }

  std::vector<Goal> &Goals;
  StringRef Scratch;
};

} // namespace

std::string Programs::write(const Twine &Name,
                            function_ref<void(raw_ostream &)> Print) const {
  Check(writeToOutput(getPath(Name), [&](raw_ostream &OS) {
    Print(OS);
    return Error::success();
  }));
  return getPath(Name);
}

void Programs::add(const std::string &Name, const Command &Words,
                   Clock By) const {
  auto Measure = [Words, By, Report = getPath("memory"),
                  Peak = std::make_shared<double>()](benchmark::State &S) {
    if (!*Peak)
      if (Error Err = measureMegabytes(Words, Report).moveInto(*Peak))
        return S.SkipWithError(toString(std::move(Err)).c_str());
    S.counters[Megabytes] = *Peak;
    while (S.KeepRunning())
      S.SetIterationTime(Check(run(Words, By)));
  };
  benchmark::RegisterBenchmark(Name.c_str(), Measure)->UseManualTime();
}

void Programs::addTableGenPeers() {
  Command Peer = {getTool("llvm-tblgen"),
                  "-gen-intrinsic-impl",
                  "-I",
                  LLVM_INCLUDE_PATH,
                  "-o",
                  getPath("impl")};
  Peer.push_back(LLVM_INCLUDE_PATH "/llvm/IR/Intrinsics.td");
  add("llvm-tblgen", Peer);
  add("llvm-tblgen/elapsed", Peer, Clock::Elapsed);

  Check(run(generate("gen-intrinsic-defs")));
  Peer.back() = write("Alone.td", [&](raw_ostream &OS) {
    OS << "#define TEST_INTRINSICS_SUPPRESS_DEFS\n"
       << "include \"llvm/IR/Intrinsics.td\"\n"
       << "include \"" << getPath("gen-intrinsic-defs") << "\"\n";
  });
  add("llvm-tblgen/our-defs", Peer);

  add("gen-intrinsic-tables/families",
      generate("gen-intrinsic-tables", "Families.td"));
  for (const char *Ours :
       {"gen-intrinsic-tables", "gen-intrinsic-tables/families"}) {
    Goals.push_back({Ours, "llvm-tblgen", Demand::TimesFaster, 10});
    Goals.push_back({Ours, "llvm-tblgen/our-defs", Demand::TimesFaster, 1});
  }

  Command Page = generate("gen-docs");
  Page.emplace_back("--docs-format=html");
  add("gen-docs/html", Page);
  add("gen-docs/html/elapsed", Page, Clock::Elapsed);
  Goals.push_back(
      {"gen-docs/html/elapsed", "llvm-tblgen/elapsed", Demand::TimeRatio, 8});
  Goals.push_back({"gen-docs/html", "llvm-tblgen", Demand::TimeRatio, 8});
  Goals.push_back({"gen-docs/html", "llvm-tblgen", Demand::Memory, 100});
}

void Programs::addActions() {
  add("null-backend", generate("null-backend"));
  for (std::string Action : {"gen-intrinsic-defs", "gen-intrinsic-tables",
                             "gen-overloads", "gen-json", "gen-docs"}) {
    add(Action, generate(Action));
    if (Action != "gen-docs")
      Goals.push_back({Action, "null-backend", Demand::TimeRatio, 2});
    Goals.push_back({Action, "null-backend", Demand::Memory, 100});
  }
}

void Programs::addScaling() {
  constexpr const char *Copies = R"(include "Atomics.td"
defvar Stock = !instances<Family>();
foreach copy = !range(1, {0}) in
  foreach F = Stock in
    def : Family<F.Title, F.Stem # ".copy" # copy, F.Op, F.Returns, F.Forms,
                 F.Lowerings>;
)";
  for (const char *Action : {"gen-intrinsic-tables", "gen-overloads"}) {
    std::string Smaller = Action;
    for (unsigned Times : {10, 100}) {
      std::string Name = formatv("{0}/x{1}", Action, Times);
      add(Name, generate(Action, write(formatv("Times{0}.td", Times),
                                       [&](raw_ostream &OS) {
                                         OS << formatv(Copies, Times);
                                       })));
      Goals.push_back({Name, Smaller, Demand::TimeRatio, 10});
      Goals.push_back({Name, Smaller, Demand::MemoryRatio, 10});
      Smaller = Name;
    }
  }
}

/// 100,000 atomics, a fifth of which earn a warning of a retry loop. On
/// gfx1100 llc gets them all right, and on gfx942 two fifths need repair.
static void printLargeModule(raw_ostream &OS) {
  constexpr StringLiteral Atomics[] = {
      R"(atomicrmw add ptr addrspace(1) %g, i32 %i syncscope("agent") monotonic)",
      R"(atomicrmw fadd ptr addrspace(3) %s, float %f syncscope("workgroup") acq_rel)",
      R"(cmpxchg ptr addrspace(1) %g, i32 %i, i32 0 seq_cst acquire)",
      R"(atomicrmw nand ptr addrspace(1) %g, i32 %i seq_cst)",
      R"(call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.add.i32(i32 %i, ptr addrspace(8) %b, i32 %i, i32 0, i32 0))"};
  OS << "target triple = \"amdgcn-amd-amdhsa\"\n"
     << "declare i32 @llvm.amdgcn.raw.ptr.buffer.atomic.add.i32(i32, "
        "ptr addrspace(8), i32, i32, i32)\n";
  for (unsigned Function = 0; Function < 1000; ++Function) {
    OS << "define void @f" << Function
       << "(ptr addrspace(1) %g, ptr addrspace(3) %s, ptr addrspace(8) %b, "
          "i32 %i, float %f) {\n";
    for (unsigned Index = 0; Index < 100; ++Index)
      OS << "  %r" << Index << " = " << Atomics[Index % std::size(Atomics)]
         << '\n';
    OS << "  ret void\n}\n";
  }
}

/// Each has a finding, so any work for one that grows with the module shows.
static void printManyFunctions(raw_ostream &OS) {
  OS << "target triple = \"amdgcn-amd-amdhsa\"\n";
  for (unsigned Function = 0; Function < 40000; ++Function)
    OS << "define i32 @f" << Function << "(ptr addrspace(1) %g, i32 %i) {\n"
       << "  %r = atomicrmw nand ptr addrspace(1) %g, i32 %i monotonic\n"
       << "  ret i32 %r\n}\n";
}

std::string Programs::assemble(const std::string &Text) const {
  Check(run({getTool("llvm-as"), Text, "-o", Text + ".bc"}));
  return Text + ".bc";
}

void Programs::addCheck(const std::string &Name, const std::string &File) {
  std::string Peer = Name + "/opt";
  add(Name, {ATOMIC_IR_PATH, "check", "--cpu=gfx1100", File});
  add(Peer, {getTool("opt"), "-passes=verify", "-disable-output", File});
  Goals.push_back({Name, Peer, Demand::TimeRatio, 1.5});
  Goals.push_back({Name, Peer, Demand::MemoryRatio, 1.5});
}

void Programs::addChecker() {
  std::string Text = write("large.ll", printLargeModule);
  for (const std::string &File : {Text, assemble(Text)}) {
    addCheck(File == Text ? "check/text" : "check/bitcode", File);
    for (const char *CPU : {"gfx1100", "gfx942"})
      addFix(File, File == Text, CPU);
  }
  addReports(Text);
  std::string Many = write("many.ll", printManyFunctions);
  addCheck("check/many-functions/text", Many);
  addCheck("check/many-functions/bitcode", assemble(Many));
}

/// No form of report may need much more memory than text does.
void Programs::addReports(const std::string &File) {
  auto With = [&](const std::string &Flag) -> Command {
    return {ATOMIC_IR_PATH, "check", "--cpu=gfx1100", Flag, File};
  };
  std::string Baseline = getPath("baseline");
  Check(run(With("--write-baseline=" + Baseline)));
  for (const auto &[Name, Flag] : std::map<std::string, std::string>{
           {"check/json", "--json"},
           {"check/sarif", "--sarif"},
           {"check/baseline", "--baseline=" + Baseline},
           {"check/write-baseline", "--write-baseline=" + Baseline}}) {
    add(Name, With(Flag));
    Goals.push_back({Name, "check/text", Demand::MemoryRatio, 1.5});
  }
}

void Programs::addGrowths() {
  for (const Growth &Each : getGrowths()) {
    auto Add = [&](unsigned Atomics) {
      std::string Name = formatv("growth/{0}/{1}", Each.Name, Atomics);
      Command Words = {ATOMIC_IR_PATH};
      append_range(Words, Each.Arguments);
      Words.push_back(write(join(split(Name, '/'), "-") + ".ll",
                            [&](raw_ostream &OS) { Each.Print(OS, Atomics); }));
      add(Name, Words);
      return Name;
    };
    std::string Small = Add(2000);
    std::string Large = Add(20000);
    // A larger module misses the caches more often.
    Goals.push_back({Large, Small, Demand::TimeRatio, 15});
    Goals.push_back({Large, Small, Demand::MemoryRatio, 10});
  }
}

void Programs::addFix(const std::string &File, bool IsText, const char *CPU) {
  std::string Ours = formatv("fix/{0}/{1}", IsText ? "text" : "bitcode", CPU);
  std::string Peer = Ours + "/opt";
  std::string Output = getPath("fixed");
  add(Ours, {ATOMIC_IR_PATH, "fix", "--cpu", CPU, File, "-o", Output});
  add(Peer, {getTool("opt"), "-passes=verify", IsText ? "-S" : "-S=false", File,
             "-o", Output});
  Goals.push_back({Ours, Peer, Demand::TimeRatio, 1.5});

  // A repair makes the module larger, and whoever reads it next pays for that.
  std::string Repaired = File + "." + CPU;
  Check(run({ATOMIC_IR_PATH, "fix", "--cpu", CPU, File, "-o", Repaired}));
  Peer += "/repaired";
  add(Peer, {getTool("opt"), "-passes=verify", IsText ? "-S" : "-S=false",
             Repaired, "-o", Output});
  Goals.push_back({Ours, Peer, Demand::TimeRatio, 1.5});
}

/// Kernels that each count into a histogram, under a lock that needs repair.
static void printKernels(raw_ostream &OS) {
  constexpr const char *Kernel = R"(
__attribute__((global)) void k{0}(const float *In, int *Bins, int *Lock, int N) {{
  float Sum = 0;
  for (int I = __nvvm_read_ptx_sreg_tid_x(); I < N; I += {0}) {{
    Sum += In[I] * In[I + 1];
    __nvvm_atom_add_gen_i(&Bins[int(In[I]) & 255], 1);
  }
  while (__atomic_exchange_n(Lock, 1, __ATOMIC_ACQUIRE)) {{}
  Bins[256] += Sum;
  __atomic_store_n(Lock, 0, __ATOMIC_RELEASE);
})";
  for (unsigned Index = 1; Index <= 300; ++Index)
    OS << formatv(Kernel, Index);
}

void Programs::addPlugin() {
  Command Clang = {getTool("clang++"),
                   "--offload-arch=sm_90",
                   "--offload-device-only",
                   "-nogpulib",
                   "-nogpuinc",
                   "-O2",
                   "-S",
                   write("kernels.cu", printKernels),
                   "-o",
                   getPath("kernels.s")};
  add("clang", Clang);
  Clang.push_back("-fpass-plugin=" PLUGIN_PATH);
  add("clang/plugin", Clang);
  Goals.push_back({"clang/plugin", "clang", Demand::TimeRatio, 1.02});
}

void addProgramBenchmarks(std::vector<Goal> &Goals, StringRef Scratch) {
  Programs All(Goals, Scratch);
  All.addTableGenPeers();
  All.addActions();
  All.addScaling();
  All.addChecker();
  All.addGrowths();
  All.addPlugin();
}

} // namespace atomic_tblgen::bench
