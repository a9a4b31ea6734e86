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
  std::optional<IntrinsicID> Longest;
  for (auto [ID, Each] : enumerate(All))
    if (StringRef Suffix = Name;
        Suffix.consume_front(Each.Name) &&
        (Suffix.empty() || Suffix.front() == '.') &&
        (!Longest || Each.Name.size() > All[*Longest].Name.size()))
      Longest = ID;
  if (Longest && All[*Longest].Name != Name && All[*Longest].Slots.empty())
    return std::nullopt;
  return Longest;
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
