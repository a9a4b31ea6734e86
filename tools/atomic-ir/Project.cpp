//===- Project.cpp - The GPU code of a whole build ------------------------===//

#include "Project.h"
#include "Analysis/Places.h"
#include "Core/Words/Messages.h"
#include "Core/Words/Printable.h"
#include "DeviceCompile.h"
#include "Input/Crashes.h"
#include "Tool/Files.h"
#include "llvm/Support/ThreadPool.h"
#include <deque>
#include <map>
#include <set>

using namespace llvm;
using namespace atomic_tblgen::detail;

namespace atomic_tblgen::tool {

static bool consumeDirectory(StringRef &Path, StringRef Directory) {
  StringRef Rest = Path;
  if (!Rest.consume_front(Directory.rtrim('/')) || !Rest.consume_front("/"))
    return false;
  Path = Rest;
  return true;
}

std::string shortenPath(StringRef FullPath) {
  static const std::string Here = getWorkingDirectory();
  if (Here.size() > 1)
    consumeDirectory(FullPath, Here);
  return FullPath.str();
}

static std::string resolveLinks(StringRef Path) {
  SmallString<256> Real;
  return sys::fs::real_path(Path, Real)
             ? getFullPath(getWorkingDirectory(), Path)
             : Real.str().str();
}

namespace {

/// One line of standard error, if that is a terminal.
class ProgressLine {
public:
  ProgressLine(size_t Done, size_t Total) {
    if (errs().is_displayed())
      Width = (Text = formatv("checked {0} of {1} files", Done, Total)).size();
    errs() << Text;
  }
  ProgressLine(const ProgressLine &) = delete;
  ProgressLine &operator=(const ProgressLine &) = delete;
  ~ProgressLine() {
    if (Width)
      errs() << '\r' << std::string(Width, ' ') << '\r';
  }

private:
  std::string Text;
  size_t Width = 0;
};

struct Unit {
  CompileCommand Command;
  bool IsNamed = false; ///< By itself, and so it must have GPU code.
  std::optional<Expected<DeviceCode>> Code = std::nullopt;
  std::shared_future<void> Compiled = {};
};

class ProjectRun {
public:
  explicit ProjectRun(const ProjectSearch &Search) : Search(Search) {}
  void select(std::vector<CompileCommand> Commands);
  void useAll();
  Error finish();

private:
  void fail(Error Err);
  Error use(Unit &Each);
  Error use(const DeviceModule &Module, StringRef File,
            std::optional<unsigned> Release);

  const ProjectSearch &Search;
  std::deque<Unit> Units;
  bool HasCalledBack = false;
  std::set<std::string> WithCode; ///< The files that have some for a GPU.
  std::map<std::string, std::set<std::string>> Skipped; ///< By compiler.
};

} // namespace

void ProjectRun::fail(Error Err) {
  HasCalledBack = true;
  Search.Fail(std::move(Err));
}

void ProjectRun::select(std::vector<CompileCommand> Commands) {
  auto Wanted = to_vector(map_range(Search.Paths, resolveLinks));
  std::vector<bool> IsFound(Wanted.size());
  for (CompileCommand &Command : Commands) {
    std::string File = Wanted.empty() ? "" : resolveLinks(Command.File);
    bool IsWanted = Wanted.empty();
    bool IsNamed = false;
    for (auto [Index, Path] : enumerate(Wanted))
      if (StringRef Rest = File; File == Path || consumeDirectory(Rest, Path)) {
        IsFound[Index] = IsWanted = true;
        IsNamed |= File == Path;
      }
    if (!IsWanted)
      continue;
    Command.Line.insert(find(Command.Line, "--"), Search.ExtraArguments.begin(),
                        Search.ExtraArguments.end());
    Units.push_back({std::move(Command), IsNamed});
  }
  for (auto [Index, Path] : enumerate(Search.Paths))
    if (!IsFound[Index])
      fail(makeError("'{0}': no compile command is for it{1}", Path,
                     sys::fs::is_regular_file(Path)
                         ? "; a header is checked with the files that use it"
                         : ""));
}

Error ProjectRun::use(const DeviceModule &Module, StringRef File,
                      std::optional<unsigned> Release) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> IR =
      MemoryBuffer::getFile(Module.IR.getPath());
  if (!IR)
    return createFileError(File, IR.getError());
  HasCalledBack = true;
  return survive(
      File, [&] { return Search.Use({(*IR)->getBuffer(), File}, Release); });
}

static std::string describeOtherCompiler(StringRef Name) {
  return formatv("{0} writes no LLVM IR; configure a build with clang{1}", Name,
                 Name == "nvcc" ? ", as by -DCMAKE_CUDA_COMPILER=clang++" : "");
}

Error ProjectRun::use(Unit &Each) {
  std::string File = shortenPath(Each.Command.File);
  Expected<DeviceCode> Code = std::move(*Each.Code);
  if (Code && Code->Modules.empty() && Code->OtherCompiler.empty())
    return Error::success();
  WithCode.insert(Each.Command.File);
  if (!Code)
    return make_error<LongError>("'" + File + "': it could not be compiled:",
                                 toString(Code.takeError()));
  if (StringRef Other = Code->OtherCompiler; !Other.empty()) {
    if (Each.IsNamed)
      return makeError("'{0}': {1}", File, describeOtherCompiler(Other));
    Skipped[Other.str()].insert(File);
  }
  Error Failures = Error::success();
  for (const DeviceModule &Module : Code->Modules)
    Failures =
        joinErrors(std::move(Failures), use(Module, File, Code->Release));
  return Failures;
}

void ProjectRun::useAll() {
  DefaultThreadPool Workers(hardware_concurrency(Search.Jobs));
  for (Unit &Each : Units)
    Each.Compiled = Workers.async([&] {
      Each.Code.emplace(
          compileForDevices(Each.Command, Search.CPU, Search.Records));
    });
  for (auto [Done, Each] : enumerate(Units)) {
    {
      ProgressLine Shown(Done, Units.size());
      Each.Compiled.wait();
    }
    if (Error Err = use(Each))
      fail(std::move(Err));
  }
}

Error ProjectRun::finish() {
  std::string Device = Search.CPU.empty() ? "a GPU" : Search.CPU.str();
  for (const Unit &Each : Units)
    if (Each.IsNamed && WithCode.insert(Each.Command.File).second)
      fail(makeError("'{0}': it is not compiled for {1}",
                     shortenPath(Each.Command.File), Device));
  for (const auto &[Compiler, Files] : Skipped)
    Search.Skip(formatv("'{0}'{1}: not checked: {2}", *Files.begin(),
                        Files.size() > 1
                            ? formatv(" and {0} more", Files.size() - 1).str()
                            : "",
                        describeOtherCompiler(Compiler))
                    .str(),
                Files.size());
  if (HasCalledBack)
    return Error::success();
  return makeError("nothing was checked: clang compiles no file for {0} in "
                   "'{1}'",
                   Device, Search.Database);
}

Error forEachModule(const ProjectSearch &Search) {
  Expected<std::vector<CompileCommand>> Commands =
      readCompileCommands(Search.Database);
  if (!Commands)
    return Commands.takeError();
  ProjectRun Run(Search);
  Run.select(std::move(*Commands));
  Run.useAll();
  return Run.finish();
}

} // namespace atomic_tblgen::tool
