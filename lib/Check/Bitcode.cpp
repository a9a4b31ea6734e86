//===- Bitcode.cpp - The outer shape of a bitcode file --------------------===//

#include "Check/Bitcode.h"
#include "Core/Words/Messages.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/Bitstream/BitstreamReader.h"

using namespace llvm;

namespace atomic_tblgen::detail {

bool isBitcode(MemoryBufferRef IR) {
  return identify_magic(IR.getBuffer()) == file_magic::bitcode;
}

constexpr StringLiteral Magic = "BC\xC0\xDE";
constexpr size_t BlockHeaderBytes = 8;

/// The ID of the outermost block that comes next, if one does.
static std::optional<unsigned> readBlockID(BitstreamCursor &Stream) {
  std::optional<BitstreamEntry> Block = expectedToOptional(
      Stream.advance(BitstreamCursor::AF_DontAutoprocessAbbrevs));
  if (!Block || Block->Kind != BitstreamEntry::SubBlock)
    return std::nullopt;
  return Block->ID;
}

std::pair<StringRef, StringRef> splitBitcode(StringRef Bytes) {
  if (!Bytes.starts_with(Magic))
    return {Bytes, ""};
  BitstreamCursor Stream(Bytes.drop_front(Magic.size()));
  while (Stream.canSkipToPos(Stream.getCurrentByteNo() + BlockHeaderBytes) &&
         readBlockID(Stream) && !errorToBool(Stream.SkipBlock())) {
    size_t End = Magic.size() + Stream.getCurrentByteNo();
    if (StringRef Next = Bytes.drop_front(End).ltrim('\0');
        Next.starts_with(Magic))
      return {Bytes.take_front(End), Next};
  }
  return {Bytes, ""};
}

/// Each outermost block states its length, and a module's names come after it.
static bool isTruncated(StringRef Bytes) {
  BitstreamCursor Stream(Bytes.drop_front(Magic.size()));
  bool HasModule = false;
  bool LacksNames = false;
  bool IsIdentified = false;
  while (Stream.canSkipToPos(Stream.getCurrentByteNo() + BlockHeaderBytes)) {
    std::optional<unsigned> Block = readBlockID(Stream);
    if (!Block)
      return false;
    if (errorToBool(Stream.SkipBlock()))
      return true;
    IsIdentified |= Block == bitc::IDENTIFICATION_BLOCK_ID;
    HasModule |= Block == bitc::MODULE_BLOCK_ID;
    if (Block == bitc::MODULE_BLOCK_ID || Block == bitc::STRTAB_BLOCK_ID)
      LacksNames = Block == bitc::MODULE_BLOCK_ID;
  }
  return !HasModule || Bytes.size() % 4 != 0 || (IsIdentified && LacksNames);
}

Error checkComplete(MemoryBufferRef IR) {
  ArrayRef<uint8_t> Bytes = arrayRefFromStringRef(IR.getBuffer());
  if (!isBitcode(IR) || !isRawBitcode(Bytes.begin(), Bytes.end()) ||
      !isTruncated(IR.getBuffer()))
    return Error::success();
  return createFileError(IR.getBufferIdentifier(),
                         makeError("the bitcode is truncated: it ends early, "
                                   "after {0} bytes",
                                   Bytes.size()));
}

} // namespace atomic_tblgen::detail
