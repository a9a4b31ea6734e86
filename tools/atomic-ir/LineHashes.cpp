//===- LineHashes.cpp - GitHub's fingerprint of a line --------------------===//

#include "LineHashes.h"
#include "Core/Words/Messages.h"
#include "Tool/Files.h"
#include "llvm/Support/ConvertUTF.h"
#include <unordered_map>

using namespace llvm;

namespace atomic_tblgen::tool {

/// What is hashed: the UTF-16 of \p Bytes without blanks, with a line feed for
/// each line's end, and with a mark for the file's.
static SmallVector<UTF16, 0> normalize(StringRef Bytes) {
  SmallVector<UTF16, 0> Units;
  convertUTF8ToUTF16String(detail::toUTF8(Bytes), Units);
  size_t Kept = 0;
  UTF16 Previous = 0;
  for (UTF16 Each : Units) {
    bool EndsPair = std::exchange(Previous, Each) == '\r' && Each == '\n';
    if (!EndsPair && Each != ' ' && Each != '\t')
      Units[Kept++] = Each == '\r' ? '\n' : Each;
  }
  Units.truncate(Kept);
  constexpr UTF16 EndOfFile = 0xFFFF;
  Units.push_back(EndOfFile);
  return Units;
}

/// A line's hash is a polynomial of the units from its start on, which reach
/// into the next lines. Zeros follow the end of the file.
static std::vector<std::pair<uint64_t, unsigned>> hashLines(StringRef Bytes) {
  constexpr size_t Window = 100;
  constexpr uint64_t Base = 37;
  SmallVector<UTF16, 0> Units = normalize(Bytes);
  size_t End = Units.size();
  Units.append(Window, 0);
  std::vector<std::pair<uint64_t, unsigned>> Lines;
  std::unordered_map<uint64_t, unsigned> Counts;
  for (size_t Start = 0; Start < End; ++Start) {
    if (Start > 0 && Units[Start - 1] != '\n')
      continue;
    uint64_t Hash = 0;
    for (UTF16 Each : ArrayRef(Units).slice(Start, Window))
      Hash = Hash * Base + Each;
    Lines.emplace_back(Hash, ++Counts[Hash]);
  }
  return Lines;
}

std::string LineHashes::find(StringRef Path, unsigned Line) {
  if (Line == 0)
    return "";
  auto [Known, IsNew] = Files.try_emplace(Path);
  // Reading a pipe or a device might never end.
  if (IsNew && namesRegularFile(Path))
    if (ErrorOr<std::unique_ptr<MemoryBuffer>> Text =
            MemoryBuffer::getFile(Path))
      Known->second = hashLines((*Text)->getBuffer());
  if (Line > Known->second.size())
    return "";
  auto [Hash, Count] = Known->second[Line - 1];
  return formatv("{0:x-}:{1}", Hash, Count);
}

} // namespace atomic_tblgen::tool
