//===- LineReader.cpp - Reading lines as they arrive ----------------------===//

#include "Tool/LineReader.h"
#include "Tool/Files.h"

using namespace llvm;
using namespace atomic_tblgen;

Expected<std::unique_ptr<LineReader>> LineReader::open(StringRef Path,
                                                       Callback BeforeRead) {
  Expected<sys::fs::file_t> File = Path == "-"
                                       ? sys::fs::getStdinHandle()
                                       : sys::fs::openNativeFileForRead(Path);
  if (!File)
    return createFileError(Path, File.takeError());
  return std::unique_ptr<LineReader>(
      new LineReader(Path == "-" ? "<stdin>" : Path, *File, BeforeRead));
}

LineReader::~LineReader() {
  if (File != sys::fs::getStdinHandle())
    consumeError(errorCodeToError(sys::fs::closeFile(File)));
}

Error LineReader::refill() {
  if (BeforeRead)
    if (Error Err = BeforeRead())
      return Err;
  Expected<size_t> Size = sys::fs::readNativeFile(File, Buffer);
  if (!Size)
    return createFileError(Name, Size.takeError());
  Unread = StringRef(Buffer.data(), *Size);
  AtEnd = Unread.empty();
  return Error::success();
}

Error LineReader::readLine() {
  Line.clear();
  ++LineNumber;
  while (!AtEnd) {
    if (Unread.empty()) {
      if (Error Err = refill())
        return Err;
    } else if (std::exchange(Completion, std::nullopt) == Unread.front()) {
      // As in toText, a carriage return after any line feed ends no line.
      if (Unread.front() == '\n')
        Completion = '\r';
      Unread = Unread.drop_front();
    } else {
      StringRef Part = Unread.take_front(Unread.find_first_of("\r\n"));
      Line += Part.take_front(MaxLineBytes - Line.size());
      Unread = Unread.drop_front(Part.size());
      if (Unread.empty())
        continue;
      Completion = Unread.front() == '\r' ? '\n' : '\r';
      Unread = Unread.drop_front();
      break;
    }
  }
  return Error::success();
}

Expected<StringRef> LineReader::next() {
  while (!AtEnd) {
    if (Error Err = readLine())
      return std::move(Err);
    StringRef Text = Line;
    // What was cut may have been the rest of a character, or all but blanks.
    if (Text.size() == MaxLineBytes)
      return Text;
    if (LineNumber == 1)
      Text.consume_front(ByteOrderMark);
    if (Error Err = checkText(Name, Text, LineNumber))
      return std::move(Err);
    if (!Text.trim().empty())
      return Text;
  }
  return "";
}
