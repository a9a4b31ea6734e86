//===- DeviceCompile.cpp - From a compile command to a GPU's IR -----------===//

#include "DeviceCompile.h"
#include "Compat.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Words/Messages.h"
#include "IR/Modules.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace atomic_tblgen::detail;

namespace atomic_tblgen::tool {

static bool startsWithAny(StringRef Word, ArrayRef<StringRef> Prefixes) {
  return any_of(Prefixes,
                [&](StringRef Each) { return Word.starts_with(Each); });
}

static bool containsAny(StringRef Word, ArrayRef<StringRef> Parts) {
  return any_of(Parts, [&](StringRef Each) { return Word.contains(Each); });
}

/// The word after \p Flag, or null.
template <typename LineT> static auto *findValue(LineT &Line, StringRef Flag) {
  auto At = find(Line, Flag);
  return Line.end() - At > 1 ? &At[1] : nullptr;
}

static StringRef getValue(const Arguments &Line, StringRef Flag) {
  const std::string *Value = findValue(Line, Flag);
  return Value ? StringRef(*Value) : "";
}

/// The compiler and whatever launches it: the words before the first flag.
static ArrayRef<std::string> getPrograms(const Arguments &Line) {
  return ArrayRef(Line).take_until(
      [](StringRef Word) { return Word.starts_with("-"); });
}

/// Expands response files, and leaves out the caches, which may not be
/// installed here and would count the run. Any other launcher stays.
static Expected<Arguments> getPlainLine(const CompileCommand &Command) {
  SmallVector<const char *, 64> Words;
  for (const std::string &Each : Command.Line)
    Words.push_back(Each.c_str());
  BumpPtrAllocator Memory;
  if (Error Err = cl::ExpansionContext(Memory, cl::TokenizeGNUCommandLine)
                      .setCurrentDir(Command.Directory)
                      .expandResponseFiles(Words))
    return std::move(Err);
  for (StringRef Each : Words)
    if (Each.starts_with("@"))
      return makeError("cannot read the response file {0}",
                       quote(Each.drop_front()));
  Arguments Line(Words.begin(), Words.end());
  auto IsCache = [](StringRef Word) {
    return is_contained(
        {"ccache", "sccache", "buildcache", "distcc", "icecc", "gomacc"},
        sys::path::filename(Word));
  };
  auto Flags = Line.begin() + ptrdiff_t(getPrograms(Line).size());
  Line.erase(std::remove_if(Line.begin(), Flags, IsCache), Flags);
  return Line;
}

/// Spares a process for each file of the host's, whose compiler need not exist.
static bool mayBeForGPU(StringRef File, const Arguments &Line) {
  constexpr StringRef Targets[] = {"amdgcn", "amdgpu", "nvptx"};
  if (is_contained({".cu", ".hip", ".cuf", ".CUF", ".cl", ".clcpp"},
                   sys::path::extension(File)) ||
      containsAny(getValue(Line, "-target"), Targets) ||
      any_of(getPrograms(Line), [&](StringRef Each) {
        StringRef Name = sys::path::filename(Each);
        return Name.starts_with("hipcc") || containsAny(Name, Targets);
      }))
    return true;
  for (auto [Before, Word] : zip(Line, drop_begin(Line))) {
    StringRef Rest = Word;
    if (startsWithAny(Word, {"--offload", "-fopenmp-targets", "-foffload=",
                             "-fsycl", "--cuda-gpu-arch", "--config"}) ||
        (Rest.starts_with("--target=") && containsAny(Rest, Targets)) ||
        ((Before == "-x" || Rest.consume_front("-x")) &&
         startsWithAny(Rest, {"cu", "hip", "cl"})))
      return true;
  }
  return false;
}

static std::string findOtherCompiler(const Arguments &Line) {
  for (StringRef Each : getPrograms(Line))
    if (StringRef Name = sys::path::filename(Each);
        is_contained({"nvcc", "nvc", "nvc++", "nvfortran"}, Name) ||
        any_of(split(Name, '-'), [](StringRef Part) {
          return is_contained({"gcc", "g++", "gfortran"}, Part);
        }))
      return Name.str();
  return "";
}

/// The jobs of the front end itself, among what -### has printed.
static std::vector<Arguments> findJobs(StringRef Printed) {
  std::vector<Arguments> Jobs;
  for (StringRef Line : split(Printed, '\n'))
    if (Line.starts_with(" \""))
      if (Arguments Job = splitWords(Line);
          Job.size() > 1 && (Job[1] == "-cc1" || Job[1] == "-fc1"))
        Jobs.push_back(std::move(Job));
  return Jobs;
}

static std::optional<unsigned> findRelease(StringRef Printed) {
  unsigned Major = 0;
  if (Printed.split("lang version ").second.consumeInteger(10, Major))
    return std::nullopt;
  return Major;
}

static bool isCodeAction(StringRef Word) {
  return is_contained({"-S", "-emit-obj", "-emit-llvm", "-emit-llvm-bc"}, Word);
}

static bool makesDeviceCode(const Arguments &Job, Catalog Records) {
  Triple Given(getValue(Job, "-triple"));
  return any_of(Job, isCodeAction) && !is_contained(Job, "-emit-pch") &&
         !Given.str().empty() &&
         any_of(getTables(Records).Targets, [&](const Target &Arch) {
           return !Arch.IntrinsicPrefix.empty() && isFor(Given, Arch);
         });
}

/// Takes out of \p Job what would write a file beside its output, and what
/// would hide the true paths of the sources.
static Arguments dropSideEffects(const Arguments &Job) {
  constexpr StringRef WithValue[] = {
      "-dependency-file",     "-dependency-dot",
      "-header-include-file", "-module-dependency-dir",
      "-diagnostic-log-file", "-serialize-diagnostic-file",
      "-opt-record-file",     "-stack-usage-file",
      "-split-dwarf-file",    "-split-dwarf-output",
      "-module-dir",          "-J"};
  constexpr StringRef Prefixes[] = {
      "-ftime-trace",          "-stats-file=",
      "-coverage-notes-file=", "-fthin-link-bitcode=",
      "-fmodule-output",       "-fmodules-cache-path=",
      "-fdebug-prefix-map=",   "-fdebug-compilation-dir=",
      "-fcolor-diagnostics"};
  Arguments Kept;
  for (size_t At = 0; At < Job.size(); ++At)
    if (is_contained(WithValue, Job[At]))
      ++At;
    else if (!startsWithAny(Job[At], Prefixes))
      Kept.push_back(Job[At]);
  return Kept;
}

/// Runs \p Job for its IR alone.
static Expected<ScratchFile> runJob(const Arguments &Job, StringRef Directory,
                                    bool AsText) {
  Expected<ScratchFile> Output = ScratchFile::create();
  if (!Output)
    return Output;
  Arguments Line = dropSideEffects(Job);
  erase_if(Line, [](StringRef Word) {
    return isCodeAction(Word) || Word == "-emit-llvm-uselists";
  });
  append_range(Line, Arguments{AsText ? "-emit-llvm" : "-emit-llvm-bc", "-w",
                               "-o", Output->getPath()});

  std::string Modules = Output->getPath() + ".modules";
  if (Job[1] == "-fc1") {
    // flang writes its modules to the first place where it looks for them.
    if (StringRef Own = getValue(Job, "-module-dir"); !Own.empty())
      Line.push_back("-I" + Own.str());
    append_range(Line, Arguments{"-module-dir", Modules});
    if (std::error_code Failure = sys::fs::create_directory(Modules))
      return createFileError(Modules, Failure);
  } else {
    Line.push_back("-fdebug-compilation-dir=" + Directory.str());
    if (is_contained(Job, "-fmodules"))
      Line.push_back("-fmodules-cache-path=" + Modules);
  }
  Error Failure = runIn(Directory, Line).takeError();
  consumeError(errorCodeToError(sys::fs::remove_directories(Modules)));
  if (Failure)
    return std::move(Failure);
  return Output;
}

static Expected<std::string> askDriver(Arguments Line, StringRef Directory) {
  // With these, a job would read what another has left in the build.
  erase_if(Line, [](StringRef Word) {
    return startsWithAny(Word, {"-save-temps", "--save-temps"});
  });
  Line.insert(find(Line, "--"), {"-gline-tables-only", "-w", "-###"});
  Expected<std::string> Printed = runIn(Directory, Line);
  if (Printed)
    return Printed;
  // The driver prints its version and its jobs even so.
  std::string All = toString(Printed.takeError());
  std::string Errors;
  for (StringRef Each : split(All, '\n'))
    if (Each.contains("error: "))
      Errors += (Errors.empty() ? "" : "\n") + Each.str();
  return createStringError(Errors.empty() ? All : Errors);
}

Expected<DeviceCode> compileForDevices(const CompileCommand &Command,
                                       StringRef CPU, Catalog Records) {
  DeviceCode Code;
  Expected<Arguments> Line = getPlainLine(Command);
  if (!Line)
    return Line.takeError();
  if (!mayBeForGPU(Command.File, *Line))
    return Code;
  Code.OtherCompiler = findOtherCompiler(*Line);
  if (!Code.OtherCompiler.empty())
    return Code;

  Expected<std::string> Printed = askDriver(*Line, Command.Directory);
  if (!Printed)
    return Printed.takeError();
  std::vector<Arguments> Jobs = findJobs(*Printed);
  Code.Release = findRelease(*Printed);
  if (!Code.Release) {
    Code.OtherCompiler = sys::path::filename(Line->front());
    return Code;
  }

  // OpenMP's devices read the host's IR.
  std::optional<ScratchFile> HostIR;
  for (Arguments &Job : Jobs) {
    StringRef Processor = getValue(Job, "-target-cpu");
    if (!makesDeviceCode(Job, Records) || (!CPU.empty() && CPU != Processor))
      continue;
    if (std::string *Path = findValue(Job, "-fopenmp-host-ir-file-path")) {
      auto Host = find_if(Jobs, [&](const Arguments &Each) {
        return getValue(Each, "-o") == *Path;
      });
      if (!HostIR && Host != Jobs.end())
        if (Error Err = runJob(*Host, Command.Directory, /*AsText=*/false)
                            .moveInto(HostIR))
          return std::move(Err);
      if (HostIR)
        *Path = HostIR->getPath();
    }
    // Our reader refuses a later release's debug info in bitcode.
    Expected<ScratchFile> IR =
        runJob(Job, Command.Directory, Code.Release > compat::ReaderRelease);
    if (!IR)
      return IR.takeError();
    Code.Modules.push_back({Processor.str(), std::move(*IR)});
  }
  return Code;
}

} // namespace atomic_tblgen::tool
