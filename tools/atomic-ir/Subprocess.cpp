//===- Subprocess.cpp - Running a project's compiler ----------------------===//

#include "Subprocess.h"
#include "Core/Words/Messages.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"

using namespace llvm;
using namespace atomic_tblgen::detail;

namespace atomic_tblgen::tool {

Expected<ScratchFile> ScratchFile::create() {
  SmallString<128> Path;
  std::error_code Failure = sys::fs::createTemporaryFile("atomic-ir", "", Path);
  // The compiler runs in another directory.
  if (!Failure)
    Failure = sys::fs::make_absolute(Path);
  if (Failure)
    return makeError("cannot make a temporary file: {0}", Failure.message());
  sys::RemoveFileOnSignal(Path);
  return ScratchFile(Path.str().str());
}

ScratchFile::~ScratchFile() {
  if (Path.empty())
    return;
  consumeError(errorCodeToError(sys::fs::remove(Path)));
  sys::DontRemoveFileOnSignal(Path);
}

Expected<std::string> runIn(StringRef Directory, ArrayRef<std::string> Line) {
  if (!sys::fs::is_directory(Directory))
    return makeError("there is no directory '{0}'", Directory);
  Expected<ScratchFile> Log = ScratchFile::create();
  if (!Log)
    return Log.takeError();
  // LLVM cannot give a child a directory of its own. The shell reads none of
  // these words as code.
  SmallVector<StringRef, 64> Words = {"/bin/sh", "-c",
                                      R"(cd "$0" && exec env "$@")", Directory};
  append_range(Words, Line);
  StringRef LogPath = Log->getPath();
  std::string Why;
  int Status = sys::ExecuteAndWait(
      Words.front(), Words, std::nullopt, {StringRef(), LogPath, LogPath},
      /*SecondsToWait=*/0, /*MemoryLimit=*/0, &Why);
  ErrorOr<std::unique_ptr<MemoryBuffer>> Printed =
      MemoryBuffer::getFile(LogPath);
  if (!Printed)
    return createFileError(LogPath, Printed.getError());
  StringRef Text = (*Printed)->getBuffer().rtrim();
  if (!Status)
    return Text.str();
  if (!Text.empty())
    return createStringError(Text);
  return createStringError(Why.empty() ? "exit status " + std::to_string(Status)
                                       : Why);
}

} // namespace atomic_tblgen::tool
