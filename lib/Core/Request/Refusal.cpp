//===- Refusal.cpp - The error for a request with no correct code ---------===//

#include "Core/Request/Refusal.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Catalog/Overloads.h"
#include "Core/Request/RequestKeys.h"
#include "Core/Words/Messages.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace atomic_tblgen;
using namespace atomic_tblgen::detail;

char UnsupportedError::ID = 0;
char RefusalError::ID = 0;

Sentence atomic_tblgen::detail::takeReason(Error Err) {
  Sentence Reason;
  handleAllErrors(
      std::move(Err),
      [&](const RefusalError &Refused) { Reason += Refused.Why; },
      [&](const ErrorInfoBase &Other) { Reason += Other.message(); });
  return Reason;
}

void UnsupportedError::print(raw_ostream &OS) const {
  OS << Reason;
  if (!Fixes.empty())
    OS << " (native with " << describeFix(Fixes.front()) << ')';
}

static std::string describeValue(const json::Value &Value) {
  if (std::optional<StringRef> Text = Value.getAsString())
    return Text->str();
  if (const json::Array *List = Value.getAsArray())
    return join(map_range(*List, describeValue), ",");
  return formatv("{0}", Value);
}

std::string atomic_tblgen::describeFix(const Fix &Keys) {
  SmallVector<std::string, 4> Pairs;
  for (const RequestKey &Key : getRequestKeys())
    if (const json::Value *Value = Keys.get(Key.Name))
      Pairs.push_back(formatv("{0}={1}", Key.Name, describeValue(*Value)));
  return join(Pairs, " ");
}

Expected<Overload> Subtarget::resolve(IntrinsicID ID, ArrayRef<ValueType> Types,
                                      bool Used) const {
  if (std::optional<Overload> Found = tryResolve(ID, Types, Used))
    return *Found;
  if (ID >= getIntrinsics(Records).size())
    return makeError("this catalog has no intrinsic number {0}", ID);
  const Intrinsic &Info = getIntrinsics(Records)[ID];
  SmallVector<ValueType, 4> All(Types);
  addUnnamedTypes(Info, getLLVM(), All);
  if (All.size() != Info.Slots.size())
    return makeError("{0} is overloaded on {1} types, not {2}", Info.Name,
                     countNamedSlots(Info, getLLVM()), Types.size());
  return make_error<RefusalError>(explainRefusal(*this, ID, All, Used));
}
