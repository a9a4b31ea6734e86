//===- Bitcode.cpp - Reading bitcode --------------------------------------===//

#include "Input/Bitcode.h"
#include "Core/Words/Messages.h"
#include "Input/TooNew.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/Bitstream/BitstreamReader.h"
#include <map>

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

std::vector<std::unique_ptr<MemoryBuffer>> splitModules(MemoryBufferRef IR) {
  std::vector<std::unique_ptr<MemoryBuffer>> Files;
  std::optional<std::vector<BitcodeModule>> Modules =
      expectedToOptional(getBitcodeModuleList(IR));
  if (!Modules || Modules->size() == 1)
    return Files;
  for (const BitcodeModule &Each : *Modules) {
    SmallString<0> Alone;
    BitcodeWriter Writer(Alone);
    Alone += Each.getBuffer();
    Writer.copyStrtab(Each.getStrtab());
    Files.push_back(MemoryBuffer::getMemBufferCopy(
        Alone,
        IR.getBufferIdentifier() + "(module " + Twine(Files.size() + 1) + ")"));
  }
  return Files;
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

/// Gives \p Visit the records of the first module's own block, while it returns
/// true. Returns false if the bitcode is damaged before then.
static bool
forEachRecord(StringRef Blocks,
              function_ref<bool(unsigned Code, ArrayRef<uint64_t>)> Visit) {
  BitstreamCursor Stream(Blocks);
  for (std::optional<unsigned> Block;
       (Block = readBlockID(Stream)) != bitc::MODULE_BLOCK_ID;)
    if (!Block || errorToBool(Stream.SkipBlock()))
      return false;
  if (errorToBool(Stream.EnterSubBlock(bitc::MODULE_BLOCK_ID)))
    return false;
  while (true) {
    std::optional<BitstreamEntry> Entry =
        expectedToOptional(Stream.advanceSkippingSubblocks());
    if (!Entry || Entry->Kind != BitstreamEntry::Record)
      return Entry && Entry->Kind == BitstreamEntry::EndBlock;
    SmallVector<uint64_t, 32> Fields;
    std::optional<unsigned> Code =
        expectedToOptional(Stream.readRecord(Entry->ID, Fields));
    if (!Code || !Visit(*Code, Fields))
      return Code.has_value();
  }
}

/// LLVM's own function reads on through the record of every function.
std::optional<std::string> findTriple(MemoryBufferRef IR) {
  std::optional<std::vector<BitcodeModule>> Modules =
      expectedToOptional(getBitcodeModuleList(IR));
  std::string Triple;
  auto Take = [&](unsigned Code, ArrayRef<uint64_t> Fields) {
    if (Code == bitc::MODULE_CODE_TRIPLE)
      Triple.assign(Fields.begin(), Fields.end());
    return Triple.empty();
  };
  if (!Modules || Modules->empty() ||
      !forEachRecord(Modules->front().getBuffer(), Take))
    return std::nullopt;
  return Triple;
}

/// For each kind of record in the module's own block, the most fields that one
/// has. \p Trims leaves out the zeros at its end.
static std::map<unsigned, size_t> measureRecords(const BitcodeModule &M,
                                                 bool Trims) {
  std::map<unsigned, size_t> Lengths;
  forEachRecord(M.getBuffer(), [&](unsigned Code, ArrayRef<uint64_t> Fields) {
    while (Trims && !Fields.empty() && !Fields.back())
      Fields = Fields.drop_back();
    Lengths[Code] = std::max(Lengths[Code], Fields.size());
    return true;
  });
  return Lengths;
}

bool losesRecords(const BitcodeModule &Old, const BitcodeModule &New) {
  // Since LLVM 23, an index of the GUIDs, which the metadata holds too.
  constexpr unsigned GUIDList = 20;
  std::map<unsigned, size_t> Kept = measureRecords(New, /*Trims=*/false);
  return any_of(measureRecords(Old, /*Trims=*/true), [&](const auto &Each) {
    return Each.first != GUIDList && Each.first != bitc::MODULE_CODE_HASH &&
           Each.second > Kept[Each.first];
  });
}

Expected<std::unique_ptr<Module>> readBitcode(MemoryBufferRef IR,
                                              LLVMContext &Context,
                                              NameFilter Keeps,
                                              bool KeepsAttributes) {
  auto InFile = [&](Error Err) {
    return make_error<Unreadable>(IR, toString(std::move(Err)));
  };
  // LLVM's reader would call it anything but that.
  if (IR.getBuffer().starts_with(Magic) && isTruncated(IR.getBuffer()))
    return createFileError(
        IR.getBufferIdentifier(),
        makeError("the bitcode is truncated: it ends early, after {0} bytes",
                  IR.getBufferSize()));

  // The reader shows us each function as it declares it, and later upgrades it
  // by its name. So a function that is to stay has no name meanwhile.
  std::vector<std::pair<Function *, std::string>> Unnamed;
  ParserCallbacks Callbacks;
  Callbacks.ValueType = [&](Value *Declared, auto &&...) {
    StringRef Name = Declared->getName();
    if (isa<Function>(Declared) && canKeep(Name) && Keeps(Name)) {
      Unnamed.emplace_back(cast<Function>(Declared), Name);
      Declared->setName("");
    }
  };
  Expected<std::unique_ptr<Module>> M =
      getLazyBitcodeModule(IR, Context, /*ShouldLazyLoadMetadata=*/false,
                           /*IsImporting=*/false, Callbacks);
  if (!M)
    return InFile(M.takeError());
  for (Function &F : **M) {
    AttributeList Written = F.getAttributes();
    if (Error Err = F.materialize())
      return InFile(std::move(Err));
    if (KeepsAttributes)
      F.setAttributes(Written);
  }
  for (const auto &[F, Name] : Unnamed)
    F->setName(Name);
  return M;
}

} // namespace atomic_tblgen::detail
