//===- Directory.cpp - An output directory that runs share ----------------===//
//
// The new files are first written under other names. They then take their
// places with signals held back. SIGKILL cannot be held back, so during that
// step the manifest lists the old files and the new, and the next run can
// finish it.
//
//===----------------------------------------------------------------------===//

#include "Directory.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <csignal>
#include <sys/file.h>
#include <unistd.h>

using namespace llvm;

namespace atomic_tblgen::generator {

constexpr StringLiteral TemporaryPrefix = ".atomic-tblgen-new-";

namespace {

/// The owner of each file, by its path.
using Manifest = std::map<std::string, std::string>;

class SignalsHeld {
public:
  SignalsHeld() {
    sigset_t All;
    sigfillset(&All);
    sigprocmask(SIG_BLOCK, &All, &Usual);
  }
  SignalsHeld(const SignalsHeld &) = delete;
  SignalsHeld &operator=(const SignalsHeld &) = delete;
  ~SignalsHeld() { sigprocmask(SIG_SETMASK, &Usual, nullptr); }

private:
  sigset_t Usual{};
};

class DirectoryUpdate {
public:
  DirectoryUpdate(StringRef Directory, const FileSet &Set)
      : Directory(Directory), Set(Set) {}
  Error run(OutputFiles &Others);

private:
  std::string within(const Twine &Name) const {
    return (Directory + "/" + Name).str();
  }
  void removeLeftovers() const;
  Manifest readManifest() const;
  Error stage(OutputFiles &Pending, StringRef Name, StringRef Text);
  Error stageManifest(OutputFiles &Pending, const Manifest &Owners);
  Error stageFiles(OutputFiles &Pending, const Manifest &Earlier);
  bool isStale(const std::string &Name, StringRef Owner) const;
  Error removeFile(StringRef Name) const;

  StringRef Directory;
  const FileSet &Set;
  unsigned NumStaged = 0;
};

} // namespace

/// Those of a run that was killed.
void DirectoryUpdate::removeLeftovers() const {
  std::error_code Code;
  for (sys::fs::directory_iterator Entry(Directory, Code), End;
       !Code && Entry != End; Entry.increment(Code))
    if (sys::path::filename(Entry->path()).starts_with(TemporaryPrefix))
      Code = sys::fs::remove(Entry->path());
}

Manifest DirectoryUpdate::readManifest() const {
  Manifest Owners;
  auto Text = MemoryBuffer::getFile(within(ManifestName));
  if (!Text)
    return Owners;
  for (StringRef Line : split((*Text)->getBuffer(), '\n')) {
    auto [Name, Owner] = Line.rtrim('\r').split('\t');
    if (Name.empty() || !sys::path::is_relative(Name) || Name.contains(".."))
      continue;
    // The first release wrote no owners. Its tests are in their target's
    // folder.
    Owners[Name.str()] = Owner.empty() && Name.contains('/')
                             ? ("tests/" + Name.split('/').first + "/").str()
                             : Owner.str();
  }
  return Owners;
}

Error DirectoryUpdate::stage(OutputFiles &Pending, StringRef Name,
                             StringRef Text) {
  return Pending.add(within(Name), Text,
                     within(TemporaryPrefix + Twine(NumStaged++)));
}

Error DirectoryUpdate::stageManifest(OutputFiles &Pending,
                                     const Manifest &Owners) {
  std::string Text;
  for (const auto &[Name, Owner] : Owners)
    (((Text += Name) += Owner.empty() ? "" : "\t") += Owner) += '\n';
  return stage(Pending, ManifestName, Text);
}

Error DirectoryUpdate::stageFiles(OutputFiles &Pending,
                                  const Manifest &Earlier) {
  for (const auto &[Name, File] : Set.Files) {
    std::string Path = within(Name);
    if (holdsText(Path, File.Text))
      continue;
    if (!Earlier.count(Name) && sys::fs::exists(Path))
      return createFileError(
          Path, createStringError("not written by atomic-tblgen; move it away, "
                                  "or choose another --output-dir"));
    if (Error Err = stage(Pending, Name, File.Text))
      return Err;
  }
  return Error::success();
}

bool DirectoryUpdate::isStale(const std::string &Name, StringRef Owner) const {
  return !Set.Files.count(Name) && any_of(Set.Replaces, [&](StringRef Prefix) {
    return Owner.starts_with(Prefix);
  });
}

/// And each folder that it leaves empty.
Error DirectoryUpdate::removeFile(StringRef Name) const {
  if (std::error_code Code = sys::fs::remove(within(Name)))
    return createFileError(within(Name), Code);
  StringRef Folder = sys::path::parent_path(Name);
  while (!Folder.empty() && ::rmdir(within(Folder).c_str()) == 0)
    Folder = sys::path::parent_path(Folder);
  return Error::success();
}

Error DirectoryUpdate::run(OutputFiles &Others) {
  removeLeftovers();
  Manifest Earlier = readManifest();
  Manifest Both = Earlier;
  for (const auto &[Name, File] : Set.Files)
    Both[Name] = File.Owner;
  Manifest Later;
  for (const auto &[Name, Owner] : Both)
    if (!isStale(Name, Owner))
      Later[Name] = Owner;

  OutputFiles First;
  OutputFiles Last;
  if (Error Err = stageManifest(First, Both))
    return Err;
  if (Error Err = stageFiles(First, Earlier))
    return Err;
  if (Error Err = stageManifest(Last, Later))
    return Err;

  SignalsHeld Uninterrupted;
  for (const auto &[Name, File] : Set.Files)
    if (std::error_code Code =
            sys::fs::create_directories(sys::path::parent_path(within(Name))))
      return createFileError(within(Name), Code);
  if (Error Err = First.commit())
    return Err;
  for (const auto &[Name, Owner] : Both)
    if (!Later.count(Name))
      if (Error Err = removeFile(Name))
        return Err;
  return joinErrors(Last.commit(), Others.commit());
}

Error updateDirectory(const std::string &Path, const FileSet &Set,
                      OutputFiles &Pending) {
  int Descriptor = -1;
  std::error_code Code = sys::fs::create_directories(Path);
  if (!Code)
    Code = sys::fs::openFileForRead(Path, Descriptor);
  if (Code)
    return createFileError(Path, Code);
  // A parallel build starts several runs at once. LLVM's locks need a writable
  // file.
  ::flock(Descriptor, LOCK_EX);
  Error Err = DirectoryUpdate(Path, Set).run(Pending);
  return joinErrors(std::move(Err),
                    errorCodeToError(sys::fs::closeFile(Descriptor)));
}

} // namespace atomic_tblgen::generator
