//===- CompileCommands.cpp - Reading compile_commands.json ----------------===//
//
// clang's tools read the file as YAML, and so do we. Files in use rely on that:
// one that is joined from the output of -MJ has a comma after its last entry.
//
//===----------------------------------------------------------------------===//

#include "CompileCommands.h"
#include "Analysis/Places.h"
#include "Core/Words/Messages.h"
#include "Tool/Files.h"
#include "Tool/Text.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/StringSaver.h"
#include "llvm/Support/YAMLParser.h"

using namespace llvm;
using namespace atomic_tblgen::detail;

namespace atomic_tblgen::tool {

Arguments splitWords(StringRef Command) {
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *, 64> Words;
  cl::TokenizeGNUCommandLine(Command, Saver, Words);
  return {Words.begin(), Words.end()};
}

namespace {

class DatabaseReader {
public:
  explicit DatabaseReader(MemoryBufferRef File)
      : Name(File.getBufferIdentifier()),
        Home(getFullPath(getWorkingDirectory(), sys::path::parent_path(Name))),
        Stream(File, Sources) {
    Sources.setDiagHandler(noteFailure, this);
  }

  Expected<std::vector<CompileCommand>> read();

private:
  static void noteFailure(const SMDiagnostic &Found, void *Reader);
  void fail(yaml::Node *At, const Twine &Why) { Stream.printError(At, Why); }
  std::string readString(yaml::Node *Value);
  Arguments readList(yaml::Node *Value);
  CompileCommand readEntry(yaml::MappingNode &Entry);

  StringRef Name;
  std::string Home; ///< Where a relative "directory" starts.
  SourceMgr Sources;
  yaml::Stream Stream;
  std::string Failure; ///< The first. Nothing is read after it.
};

} // namespace

void DatabaseReader::noteFailure(const SMDiagnostic &Found, void *Reader) {
  auto &Self = *static_cast<DatabaseReader *>(Reader);
  if (Self.Failure.empty())
    Self.Failure = formatv("line {0}: {1}", std::max(Found.getLineNo(), 1),
                           Found.getMessage());
}

std::string DatabaseReader::readString(yaml::Node *Value) {
  SmallString<256> Storage;
  if (auto *Text = dyn_cast_if_present<yaml::ScalarNode>(Value))
    return Text->getValue(Storage).str();
  fail(Value, "expected a string");
  return "";
}

Arguments DatabaseReader::readList(yaml::Node *Value) {
  Arguments Words;
  auto *List = dyn_cast_if_present<yaml::SequenceNode>(Value);
  if (!List) {
    fail(Value, "expected a list of strings");
    return Words;
  }
  for (yaml::Node &Each : *List) {
    Words.push_back(readString(&Each));
    if (!Failure.empty())
      break;
  }
  return Words;
}

CompileCommand DatabaseReader::readEntry(yaml::MappingNode &Entry) {
  CompileCommand Read;
  std::string Command;
  for (yaml::KeyValueNode &Pair : Entry) {
    std::string Key = readString(Pair.getKey());
    if (!Failure.empty())
      return Read;
    yaml::Node *Value = Pair.getValue();
    if (Key == "directory")
      Read.Directory = readString(Value);
    else if (Key == "file")
      Read.File = readString(Value);
    else if (Key == "command")
      Command = readString(Value);
    else if (Key == "arguments")
      Read.Line = readList(Value);
    else
      readString(Value); // Skipping a nested value would recurse without end.
    if (!Failure.empty())
      return Read;
  }
  if (Read.Line.empty())
    Read.Line = splitWords(Command);
  if (Read.Directory.empty() || Read.File.empty() || Read.Line.empty())
    fail(&Entry, "an entry needs \"directory\", \"file\", and \"arguments\" or "
                 "\"command\"");
  Read.Directory = getFullPath(Home, Read.Directory);
  Read.File = getFullPath(Read.Directory, Read.File);
  return Read;
}

Expected<std::vector<CompileCommand>> DatabaseReader::read() {
  std::vector<CompileCommand> Commands;
  yaml::Node *Root = Stream.begin()->getRoot();
  if (auto *List = dyn_cast_if_present<yaml::SequenceNode>(Root)) {
    for (yaml::Node &Each : *List) {
      if (auto *Entry = dyn_cast<yaml::MappingNode>(&Each))
        Commands.push_back(readEntry(*Entry));
      else
        fail(&Each, "expected an object for each command");
      if (!Failure.empty())
        break;
    }
  } else if (Failure.empty()) {
    Failure = "expected a JSON list of compile commands";
  }
  if (!Failure.empty())
    return createFileError(Name, createStringError(Failure));
  sort(Commands, [](const CompileCommand &L, const CompileCommand &R) {
    return std::tie(L.File, L.Directory, L.Line) <
           std::tie(R.File, R.Directory, R.Line);
  });
  return Commands;
}

Expected<std::vector<CompileCommand>> readCompileCommands(StringRef Path) {
  SmallString<256> File(Path);
  if (Path.empty() || sys::fs::is_directory(Path)) {
    sys::path::append(File, "compile_commands.json");
    if (!sys::fs::exists(File))
      return makeError("there is no '{0}'; CMake writes it if given "
                       "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
                       File);
  }
  Expected<std::unique_ptr<MemoryBuffer>> Text = readText(File);
  if (!Text)
    return Text.takeError();
  return DatabaseReader(**Text).read();
}

} // namespace atomic_tblgen::tool
