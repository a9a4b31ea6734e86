//===- Destination.cpp - Putting an action's output on disk ---------------===//

#include "Destination.h"
#include "Tool/Files.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/TableGen/Error.h"
#include <set>

using namespace llvm;

namespace atomic_tblgen::generator {

/// Lists the files in an output directory that are ours to replace or remove.
constexpr StringLiteral ManifestName = ".atomic-tblgen-files";

static bool holds(StringRef Path, StringRef Text) {
  if (!sys::fs::is_regular_file(Path))
    return false;
  ErrorOr<std::unique_ptr<MemoryBuffer>> Old = MemoryBuffer::getFile(Path);
  return Old && (*Old)->getBuffer() == Text;
}

static std::string escapeForMake(StringRef Path) {
  std::string Escaped;
  for (char C : Path) {
    if (C == ' ' || C == '#')
      Escaped += '\\';
    Escaped.append(C == '$' ? 2 : 1, C);
  }
  return Escaped;
}

static std::string listDependencies(StringRef Output) {
  SetVector<StringRef> Inputs;
  for (unsigned ID = 1; ID <= SrcMgr.getNumBuffers(); ++ID)
    if (StringRef Name = SrcMgr.getMemoryBuffer(ID)->getBufferIdentifier();
        sys::fs::is_regular_file(Name))
      Inputs.insert(Name);
  return escapeForMake(Output) + ": " +
         join(map_range(Inputs, escapeForMake), " \\\n  ") + "\n";
}

static std::set<std::string> readManifest(const Twine &Path) {
  std::set<std::string> Names;
  if (auto Text = MemoryBuffer::getFile(Path))
    for (StringRef Name : split((*Text)->getBuffer(), '\n'))
      if (!Name.empty() && sys::path::is_relative(Name) && !Name.contains(".."))
        Names.insert(Name.str());
  return Names;
}

static Error writeDirectory(const std::string &Directory,
                            const std::map<std::string, std::string> &Files,
                            OutputFiles &Pending) {
  auto Within = [&](StringRef Name) { return (Directory + "/" + Name).str(); };
  std::string Manifest = Within(ManifestName);
  std::set<std::string> Earlier = readManifest(Manifest);
  std::string Names;
  for (const auto &[Name, Text] : Files) {
    std::string Path = Within(Name);
    Names += Name + "\n";
    bool IsOurs = Earlier.erase(Name);
    if (holds(Path, Text))
      continue;
    if (!IsOurs && sys::fs::exists(Path))
      return createFileError(
          Path, createStringError("not written by atomic-tblgen; move it away, "
                                  "or choose another --output-dir"));
    if (std::error_code Code =
            sys::fs::create_directories(sys::path::parent_path(Path)))
      return createFileError(Path, Code);
    if (Error Err = Pending.add(Path, Text))
      return Err;
  }
  if (Error Err = Pending.add(Manifest, Names))
    return Err;
  if (Error Err = Pending.commit())
    return Err;

  for (const std::string &Stale : Earlier)
    if (std::error_code Code = sys::fs::remove(Within(Stale)))
      return createFileError(Within(Stale), Code);
  return Error::success();
}

Error Destination::write(
    StringRef Text, const std::map<std::string, std::string> &Files) const {
  OutputFiles Pending;
  if (!Depfile.empty()) {
    std::string Output =
        Directory.empty() ? File : Directory + "/" + ManifestName.str();
    if (Error Err = Pending.add(Depfile, listDependencies(Output)))
      return Err;
  }
  if (!Directory.empty())
    return writeDirectory(Directory, Files, Pending);
  if (!OnlyIfChanged || !holds(File, Text))
    if (Error Err = Pending.add(File, Text))
      return Err;
  return Pending.commit();
}

} // namespace atomic_tblgen::generator
