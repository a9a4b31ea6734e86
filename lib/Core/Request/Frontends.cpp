//===- Frontends.cpp - Applying a front end's profile ---------------------===//

#include "Core/Catalog/Lookup.h"
#include "Core/Catalog/Subtarget.h"
#include "Core/Request/Goal.h"
#include "Core/Words/WordTable.h"

using namespace llvm;

namespace atomic_tblgen::detail {

/// Finds the entry whose \p Field is \p Text, in any letter case.
template <typename T>
static Expected<const T *> findNamed(ArrayRef<T> All, StringRef T::*Field,
                                     StringRef What, StringRef Text) {
  SmallVector<StringRef, 16> Known;
  for (const T &Entry : All) {
    if ((Entry.*Field).equals_insensitive(Text.trim()))
      return &Entry;
    Known.push_back(Entry.*Field);
  }
  return unknownWord(What, Text, Known);
}

static Expected<const Call *> findCall(const Frontend &Language, StringRef Name,
                                       std::optional<ValueType> Type) {
  SmallVector<const Call *, 8> Named;
  SmallVector<StringRef, 64> Known;
  for (const Call &Candidate : Language.Calls) {
    if (Candidate.Generic.equals_insensitive(Name) ||
        Candidate.Specific.equals_insensitive(Name))
      Named.push_back(&Candidate);
    Known.append({Candidate.Generic, Candidate.Specific});
  }
  if (Named.empty())
    return unknownWord("call", Name, Known);
  if (!Type && Named.size() == 1)
    return Named.front();

  std::vector<std::string> Types;
  for (const Call *Candidate : Named) {
    if (Candidate->Type == Type)
      return Candidate;
    Types.push_back(Candidate->Type.getMangling());
  }
  if (!Type)
    return makeError("{0} needs a 'type': {1}", Name, joinWords(Types, "or"));

  // A vector procedure's arguments are arrays, known by their element type.
  for (const Call *Candidate : Named)
    if (Language.TakesArrays && Candidate->Type.getElement() == Type)
      return Candidate;
  return refuse("{0} takes {1}, not {2}", Name, joinWords(Types, "or"),
                Type->getMangling());
}

Expected<Profile> applyFrontend(const Request &Asked, Catalog Records) {
  Profile Result;
  bool PassesArray = Asked.Address != AddressKind::Scalar;
  if (Asked.Frontend.empty()) {
    if (!Asked.Call.empty() || !Asked.Options.empty() || PassesArray)
      return makeError("'call', 'options' and arrays need a 'frontend'");
    return Result;
  }

  Expected<const Frontend *> Found =
      findNamed(getTables(Records).Frontends, &Frontend::Name, "frontend",
                Asked.Frontend);
  if (!Found)
    return Found.takeError();
  const Frontend &Language = **Found;
  if (PassesArray && !Language.TakesArrays)
    return makeError("{0} takes no array as an address", Language.Name);

  Result.KeepsOperation = Language.KeepsOperation;
  Result.Promises = Language.Promises;
  for (StringRef Text : Asked.Options) {
    Expected<const Option *> Said =
        findNamed(Language.Options, &Option::Word, "option", Text);
    if (!Said)
      return Said.takeError();
    if ((*Said)->Makes)
      Result.Promises.insert((*Said)->Concerns);
    else
      Result.Promises.erase((*Said)->Concerns);
  }

  if (Asked.Call.empty())
    return Result;
  if (Error Err = findCall(Language, StringRef(Asked.Call).trim(), Asked.Type)
                      .moveInto(Result.Called))
    return std::move(Err);
  Result.Promises = Result.Promises | Result.Called->Promises;
  return Result;
}

} // namespace atomic_tblgen::detail
