//===- Names.cpp - Intrinsic names, against a linear search ---------------===//

#include "Core/Catalog/Lookup.h"
#include "Core/Catalog/Subtarget.h"
#include "Fuzz.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace atomic_tblgen::fuzz {

static std::optional<IntrinsicID> search(Catalog Records, StringRef Name) {
  ArrayRef<detail::Intrinsic> All = detail::getIntrinsics(Records);
  // They are sorted, so the last prefix is the longest.
  for (IntrinsicID ID = All.size(); ID-- > 0;) {
    StringRef Suffix = Name;
    if (!Suffix.consume_front(All[ID].Name))
      continue;
    if (Suffix.empty())
      return ID;
    if (Suffix.front() == '.')
      return All[ID].Slots.empty() ? std::nullopt : std::optional(ID);
  }
  return std::nullopt;
}

void tryInput(FuzzedDataProvider &Input) {
  // No fuzzer guesses its way through a hash, so start from a real name.
  Catalog Records = Catalog::builtin();
  StringRef Start = pick(Input, detail::getIntrinsics(Records)).Name;
  std::string Text =
      Start.drop_back(Input.ConsumeIntegralInRange<size_t>(0, Start.size()))
          .str();
  Text += Input.ConsumeRemainingBytesAsString();
  // With no terminator, so that ASan sees a read past either end.
  std::vector<char> Bytes(Text.begin(), Text.end());
  StringRef Name(Bytes.data(), Bytes.size());

  std::optional<IntrinsicID> Found = detail::findIntrinsic(Records, Name);
  require(Found == search(Records, Name), "lookup agrees with a search");

  // Only now and then, since a refusal's search for the nearest name is slow.
  if (xxh3_64bits(Name) % 128)
    return;
  SmallVector<ValueType> Suffix;
  IntrinsicID Parsed = 0;
  if (!refused(
          detail::parseIntrinsicName(Records, Name, LLVM_VERSION_MAJOR, Suffix)
              .moveInto(Parsed)))
    require(Parsed == Found, "parsing agrees with lookup");
}

} // namespace atomic_tblgen::fuzz
