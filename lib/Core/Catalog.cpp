//===- Catalog.cpp - Finding an intrinsic by name -------------------------===//

#include "atomic-tblgen/Catalog.h"
#include "Core/Internals.h"
#include "Core/Vocabulary.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace atomic_tblgen;
using namespace atomic_tblgen::detail;

uint64_t atomic_tblgen::detail::hashName(StringRef Name) {
  return xxh3_64bits(Name);
}

static std::optional<IntrinsicID> findBaseName(const IntrinsicTables &Tables,
                                               StringRef Name) {
  if (!(Tables.NameLengths >> Name.size() % 64 & 1))
    return std::nullopt;
  size_t Mask = Tables.NameHash.size() - 1;
  for (size_t Bucket = hashName(Name) & Mask; Tables.NameHash[Bucket];
       Bucket = (Bucket + 1) & Mask) {
    IntrinsicID ID = Tables.NameHash[Bucket] - 1;
    if (Tables.Intrinsics[ID].Name == Name)
      return ID;
  }
  return std::nullopt;
}

std::optional<IntrinsicID> Catalog::lookupIntrinsic(StringRef Name) const {
  if (std::optional<IntrinsicID> ID = findBaseName(*Intrinsics, Name))
    return ID;
  // The longest base name wins, and only an overloaded one takes a suffix.
  for (size_t End = Name.size(); End-- > 0;) {
    if (Name[End] != '.')
      continue;
    if (auto ID = findBaseName(*Intrinsics, Name.take_front(End)))
      return Intrinsics->Intrinsics[*ID].Slots.empty() ? std::nullopt : ID;
  }
  return std::nullopt;
}

StringRef Catalog::getBaseName(IntrinsicID ID) const {
  return ID < getNumIntrinsics() ? Intrinsics->Intrinsics[ID].Name : "";
}

/// Moves the types at the end of \p Name into \p Types, until \p Keep
/// characters are left or a part is not a type.
static StringRef stripTypes(StringRef Name, size_t Keep,
                            SmallVectorImpl<ValueType> &Types) {
  while (Name.size() > Keep) {
    auto [Rest, Last] = Name.rsplit('.');
    std::optional<ValueType> Type = parseType(Last);
    if (!Type)
      break;
    Types.push_back(*Type);
    Name = Rest;
  }
  std::reverse(Types.begin(), Types.end());
  return Name;
}

Expected<IntrinsicID>
atomic_tblgen::detail::parseIntrinsicName(Catalog C, StringRef Name,
                                          SmallVectorImpl<ValueType> &Suffix) {
  // Lookup takes time in the square of the length.
  constexpr size_t MaxLength = 1024;
  StringRef Start = Name.take_front(MaxLength);
  std::optional<IntrinsicID> ID = C.lookupIntrinsic(Start);
  StringRef Base =
      stripTypes(Start, ID ? C.getBaseName(*ID).size() : 0, Suffix);
  if (ID && Base == C.getBaseName(*ID) && Name.size() <= MaxLength)
    return *ID;

  std::vector<StringRef> Known;
  for (const Intrinsic &Info : getIntrinsics(C))
    Known.push_back(Info.Name);
  if (Known.empty())
    return unknownWord("intrinsic", Name, Known);
  return makeError("unknown intrinsic {0}; did you mean '{1}'?", quote(Name),
                   findNearest(Base, Known));
}

std::string atomic_tblgen::detail::mangle(StringRef BaseName,
                                          ArrayRef<ValueType> Types) {
  std::string Name = BaseName.str();
  for (ValueType Type : Types)
    Name += "." + Type.getMangling();
  return Name;
}
