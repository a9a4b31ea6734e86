//===- Files.cpp - How the programs read and write files ------------------===//

#include "Tool/Files.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"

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

Expected<std::unique_ptr<MemoryBuffer>>
atomic_tblgen::toText(MemoryBufferRef File) {
  StringRef Name = File.getBufferIdentifier();
  StringRef Bytes = File.getBuffer();
  Bytes.consume_front("\xEF\xBB\xBF");

  size_t Offset = Bytes.find('\0');
  if (!json::isUTF8(Bytes.take_front(Offset), &Offset) || Offset < Bytes.size())
    return createFileError(
        Name, Bytes.take_front(Offset).count('\n') + 1,
        createStringError("not UTF-8 text; save it as UTF-8"));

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

bool atomic_tblgen::holdsText(StringRef Path, StringRef Text) {
  if (!sys::fs::is_regular_file(Path))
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

OutputFiles::~OutputFiles() {
  for (const Pending &File : Written)
    consumeError(errorCodeToError(sys::fs::remove(File.Temporary)));
}

Error OutputFiles::add(StringRef Path, StringRef Text, std::string Temporary) {
  if (Path == "-")
    return write(outs(), "<stdout>", Text);
  if (sys::fs::exists(Path) && !sys::fs::is_regular_file(Path)) {
    std::error_code Code;
    raw_fd_ostream OS(Path, Code);
    return Code ? createFileError(Path, Code) : write(OS, Path, Text);
  }

  // Replace what a link points to, and not the link.
  SmallString<256> Real;
  if (sys::fs::real_path(Path, Real))
    Real = Path;
  // createUniqueFile would also replace a % in the path itself.
  if (Temporary.empty())
    Temporary =
        (Real + "." + Twine(sys::Process::getProcessId()) + ".tmp").str();
  std::error_code Code;
  raw_fd_ostream OS(Temporary, Code);
  if (Code)
    return createFileError(Path, Code);
  sys::RemoveFileOnSignal(Temporary);
  Written.push_back({Temporary, Real.str().str()});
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
