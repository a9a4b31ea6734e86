//===- Containers.cpp - The files that hold modules -----------------------===//

#include "Containers.h"
#include "Check/Bitcode.h"
#include "CompatBundles.h"
#include "Core/Words/Messages.h"
#include "Tool/Files.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Object/OffloadBinary.h"

using namespace llvm;
using namespace llvm::object;

namespace atomic_tblgen::tool {

constexpr StringLiteral BundleSection = "__CLANG_OFFLOAD_BUNDLE__";
constexpr StringLiteral TextStart = "; __CLANG_OFFLOAD_BUNDLE____START__ ";
constexpr StringLiteral TextEnd = "; __CLANG_OFFLOAD_BUNDLE____END__ ";

namespace {

class Unpacker {
public:
  Unpacker(MemoryBufferRef File, function_ref<void(const Part &)> Visit)
      : File(File), Visit(Visit) {}

  Error readArchive();
  Error readObject();
  Error readOffloadBinaries();
  Error readBundle();
  Error readTextBundle();
  Error readJoinedBitcode();
  Error readBitcode();

private:
  void add(const Twine &Name, StringRef Bytes, StringRef Label = "");

  MemoryBufferRef File;
  function_ref<void(const Part &)> Visit;
};

} // namespace

void Unpacker::add(const Twine &Name, StringRef Bytes, StringRef Label) {
  // The readers need it aligned, and followed by a NUL.
  Visit({*MemoryBuffer::getMemBufferCopy(Bytes, File.getBufferIdentifier() +
                                                    "(" + Name + ")"),
         Label});
}

Error Unpacker::readArchive() {
  Expected<std::unique_ptr<Archive>> Library = Archive::create(File);
  if (!Library)
    return Library.takeError();
  Error Damage = Error::success();
  Error Missing = Error::success();
  for (const Archive::Child &Each : (*Library)->children(Damage))
    if (Expected<MemoryBufferRef> Member = Each.getMemoryBufferRef())
      add(Member->getBufferIdentifier(), Member->getBuffer());
    else
      Missing = joinErrors(std::move(Missing), Member.takeError());
  return joinErrors(std::move(Missing), std::move(Damage));
}

Error Unpacker::readOffloadBinaries() {
  SmallVector<OffloadFile> Images;
  if (Error Err = extractOffloadBinaries(File, Images))
    return Err;
  for (const OffloadFile &Each : Images) {
    const OffloadBinary &Image = *Each.getBinary();
    std::string Label = (Image.getTriple() + "-" + Image.getArch()).str();
    add(StringRef(Label).rtrim('-'), Image.getImage(), Label);
  }
  return Error::success();
}

Error Unpacker::readObject() {
  Expected<std::unique_ptr<ObjectFile>> Object =
      ObjectFile::createObjectFile(File);
  if (!Object)
    return Object.takeError();
  for (const SectionRef &Section : (*Object)->sections()) {
    Expected<StringRef> Name = Section.getName();
    if (!Name)
      return Name.takeError();
    if (*Name == ".hip_fatbin" || *Name == ".nv_fatbin")
      Visit({{"", File.getBufferIdentifier()}, "", /*IsFinished=*/true});
    bool IsBundled = Name->consume_front(BundleSection);
    if (!IsBundled && !Section.isBitcode() && *Name != ".llvmbc")
      continue;
    Expected<StringRef> Bytes = Section.getContents();
    if (!Bytes)
      return Bytes.takeError();
    add(*Name, *Bytes, IsBundled ? *Name : "");
  }
  return readOffloadBinaries();
}

Error Unpacker::readBundle() {
  return compat::forEachBundled(
      File, [&](StringRef ID, StringRef Bytes) { add(ID, Bytes, ID); });
}

/// Only clang's own tool reads these.
Error Unpacker::readTextBundle() {
  StringRef Text = File.getBuffer();
  for (size_t At = 0; (At = Text.find(TextStart, At)) != StringRef::npos;) {
    auto [Line, Rest] = Text.drop_front(At + TextStart.size()).split('\n');
    StringRef ID = Line.rtrim();
    size_t Length = Rest.find(TextEnd);
    if (Length == StringRef::npos)
      return detail::makeError("the bundle is truncated: {0} has no end",
                               detail::quote(ID));
    // So that each line keeps its number.
    size_t LinesBefore = Text.take_front(At).count('\n') + 1;
    add(ID, std::string(LinesBefore, '\n') + Rest.take_front(Length).str(), ID);
    At = Rest.data() + Length - Text.data();
  }
  return Error::success();
}

static bool isJoined(StringRef Bytes) {
  return !detail::splitBitcode(Bytes).second.empty();
}

Error Unpacker::readJoinedBitcode() {
  StringRef Rest = File.getBuffer();
  for (unsigned Number = 1; !Rest.empty(); ++Number) {
    auto [First, Others] = detail::splitBitcode(Rest);
    add("module " + Twine(Number), First);
    Rest = Others;
  }
  return Error::success();
}

Error Unpacker::readBitcode() {
  Expected<std::vector<BitcodeModule>> Modules = getBitcodeModuleList(File);
  if (!Modules)
    return Modules.takeError();
  if (Modules->size() == 1)
    return readOffloadBinaries();
  for (auto [Index, Each] : enumerate(*Modules)) {
    SmallString<0> Alone;
    BitcodeWriter Writer(Alone);
    Alone += Each.getBuffer();
    Writer.copyStrtab(Each.getStrtab());
    add("module " + Twine(Index + 1), Alone);
  }
  return Error::success();
}

static Error (Unpacker::*findReader(StringRef Bytes))() {
  switch (identify_magic(Bytes)) {
  case file_magic::archive:
    return &Unpacker::readArchive;
  case file_magic::elf_relocatable:
  case file_magic::elf_executable:
  case file_magic::elf_shared_object:
  case file_magic::coff_object:
  case file_magic::macho_object:
    return &Unpacker::readObject;
  case file_magic::offload_binary:
    return &Unpacker::readOffloadBinaries;
  case file_magic::offload_bundle:
  case file_magic::offload_bundle_compressed:
    return &Unpacker::readBundle;
  case file_magic::bitcode:
    return isJoined(Bytes) ? &Unpacker::readJoinedBitcode
                           : &Unpacker::readBitcode;
  default:
    Bytes.consume_front(ByteOrderMark);
    return Bytes.ltrim().starts_with(TextStart) ? &Unpacker::readTextBundle
                                                : nullptr;
  }
}

bool isContainer(MemoryBufferRef File) {
  if (auto Reader = findReader(File.getBuffer());
      Reader != &Unpacker::readBitcode)
    return Reader != nullptr;
  std::optional<std::vector<BitcodeModule>> Modules =
      expectedToOptional(getBitcodeModuleList(File));
  return Modules && Modules->size() > 1;
}

Error forEachPart(MemoryBufferRef File,
                  function_ref<void(const Part &)> Visit) {
  if (Error Err =
          std::invoke(findReader(File.getBuffer()), Unpacker(File, Visit)))
    return createFileError(File.getBufferIdentifier(), std::move(Err));
  return Error::success();
}

} // namespace atomic_tblgen::tool
