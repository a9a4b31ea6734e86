//===- Files.cpp - How the programs read and write files ------------------===//

#include "Tool/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"
#include <filesystem>
#include <unistd.h>

using namespace llvm;
using namespace atomic_tblgen;

Expected<std::unique_ptr<MemoryBuffer>>
atomic_tblgen::readText(StringRef Path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> File =
      MemoryBuffer::getFileOrSTDIN(Path);
  if (!File)
    return createFileError(Path, File.getError());
  return toText(**File);
}

Error atomic_tblgen::checkText(StringRef Name, StringRef Bytes,
                               size_t FirstLine) {
  size_t Offset = Bytes.find('\0');
  if (json::isUTF8(Bytes.take_front(Offset), &Offset) && Offset >= Bytes.size())
    return Error::success();
  return createFileError(Name, Bytes.take_front(Offset).count('\n') + FirstLine,
                         createStringError("not UTF-8 text; save it as UTF-8"));
}

Expected<std::unique_ptr<MemoryBuffer>>
atomic_tblgen::toText(MemoryBufferRef File) {
  StringRef Name = File.getBufferIdentifier();
  StringRef Bytes = File.getBuffer();
  Bytes.consume_front(ByteOrderMark);
  if (Error Err = checkText(Name, Bytes))
    return std::move(Err);

  std::string Text;
  Text.reserve(Bytes.size() + 1);
  while (!Bytes.empty()) {
    auto [Line, Rest] = Bytes.split('\r');
    Text += Line;
    if (!Rest.starts_with("\n") && !Line.ends_with("\n"))
      Text += '\n';
    Bytes = Rest;
  }
  return MemoryBuffer::getMemBufferCopy(Text, Name);
}

static std::string getRealFolder(StringRef Path) {
  StringRef Given = sys::path::parent_path(Path);
  SmallString<256> Real;
  return sys::fs::real_path(Given.empty() ? "." : Given, Real)
             ? ""
             : Real.str().str();
}

/// Whether \p Path is a process's descriptor, which is where /dev/stdout and
/// /dev/fd/N lead.
static bool isDescriptor(StringRef Path) {
  std::string Folder = getRealFolder(Path);
  return StringRef(Folder).starts_with("/proc/") &&
         sys::path::filename(Folder) == "fd";
}

/// Unlike real_path, this stops at a descriptor, and needs no file at the end.
static ErrorOr<std::string> followLinks(StringRef Path) {
  constexpr unsigned MaxLinks = 40; // As in Linux.
  std::filesystem::path At = Path.str();
  for (unsigned Links = 0; Links <= MaxLinks; ++Links) {
    std::error_code NotALink;
    std::filesystem::path Next = std::filesystem::read_symlink(At, NotALink);
    if (NotALink || isDescriptor(At.native()))
      return At.native();
    At = At.parent_path() / Next;
  }
  return std::make_error_code(std::errc::too_many_symbolic_link_levels);
}

static std::optional<int> getOwnDescriptor(StringRef Path) {
  int Number = 0;
  if (is_contained({getRealFolder("/proc/self/fd/0"),
                    getRealFolder("/proc/thread-self/fd/0")},
                   getRealFolder(Path)) &&
      to_integer(sys::path::filename(Path), Number, 10) && Number >= 0)
    return Number;
  return std::nullopt;
}

bool atomic_tblgen::namesRegularFile(StringRef Path) {
  ErrorOr<std::string> Real = followLinks(Path);
  return Path != "-" && Real && sys::fs::is_regular_file(*Real) &&
         !isDescriptor(*Real);
}

std::string atomic_tblgen::getWorkingDirectory() {
  SmallString<256> Path;
  return sys::fs::current_path(Path) ? "" : Path.str().str();
}

bool atomic_tblgen::holdsText(StringRef Path, StringRef Text) {
  if (!namesRegularFile(Path))
    return false;
  ErrorOr<std::unique_ptr<MemoryBuffer>> Old = MemoryBuffer::getFile(Path);
  return Old && (*Old)->getBuffer() == Text;
}

static Error write(raw_fd_ostream &OS, StringRef Path, StringRef Text) {
  OS << Text;
  OS.flush();
  std::error_code Code = OS.error();
  OS.clear_error();
  return Code ? createFileError(Path, Code) : Error::success();
}

static Error append(StringRef Path, StringRef Text) {
  std::error_code Code;
  raw_fd_ostream OS(Path, Code, sys::fs::OF_Append);
  return Code ? createFileError(Path, Code) : write(OS, Path, Text);
}

static Error writeToDescriptor(int Number, StringRef Path, StringRef Text) {
  if (Number == STDOUT_FILENO)
    return write(outs(), Path, Text);
  raw_fd_ostream OS(Number, /*shouldClose=*/false);
  return write(OS, Path, Text);
}

OutputFiles::~OutputFiles() {
  for (const Pending &File : Written)
    consumeError(errorCodeToError(sys::fs::remove(File.Temporary)));
}

Error OutputFiles::add(StringRef Path, StringRef Text, std::string Temporary) {
  if (Path == "-")
    return write(outs(), "<stdout>", Text);
  // Replace what a link points to, and not the link.
  ErrorOr<std::string> Real = followLinks(Path);
  if (!Real)
    return createFileError(Path, Real.getError());
  if (isDescriptor(*Real)) {
    // Opened anew, it would not share its offset with the other writers.
    std::optional<int> Own = getOwnDescriptor(*Real);
    return Own ? writeToDescriptor(*Own, Path, Text) : append(Path, Text);
  }
  if (sys::fs::exists(*Real) && !sys::fs::is_regular_file(*Real))
    return append(Path, Text);

  // createUniqueFile would also replace a % in the path itself.
  if (Temporary.empty())
    Temporary =
        (*Real + "." + Twine(sys::Process::getProcessId()) + ".tmp").str();
  std::error_code Code;
  raw_fd_ostream OS(Temporary, Code);
  if (Code)
    return createFileError(Path, Code);
  sys::RemoveFileOnSignal(Temporary);
  Written.push_back({Temporary, *Real});
  return write(OS, Path, Text);
}

Error OutputFiles::commit() {
  for (const Pending &File : Written)
    if (std::error_code Code = sys::fs::rename(File.Temporary, File.Path))
      return createFileError(File.Path, Code);
  Written.clear();
  return Error::success();
}

Error atomic_tblgen::writeFile(StringRef Path, StringRef Text) {
  OutputFiles Files;
  if (Error Err = Files.add(Path, Text))
    return Err;
  return Files.commit();
}
