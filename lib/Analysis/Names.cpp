//===- Names.cpp - Judging an intrinsic's name ----------------------------===//

#include "Analysis/Names.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Catalog/Overloads.h"
#include "Core/Catalog/Subtarget.h"
#include "Core/Words/Operations.h"
#include "Core/Words/WordTable.h"

using namespace llvm;

namespace atomic_tblgen::detail {

Problem describeMalformed(const RemovedIntrinsic &Gone) {
  Problem Found(FindingKind::RemovedIntrinsic,
                compose("{0} has been removed, and never took these operands; "
                        "LLVM's reader deletes the call, or fails",
                        Gone.Name),
                "write " + Gone.Replacement.str());
  Found.Severity = SeverityKind::Error;
  return Found;
}

Problem describeRemoved(const RemovedIntrinsic &Gone) {
  Problem Found(FindingKind::RemovedIntrinsic,
                compose("{0} has been removed", Gone.Name),
                "write " + Gone.Replacement.str());
  if (Gone.LastSeenIn)
    Found.What += compose(" after LLVM {0}", Gone.LastSeenIn);
  if (Gone.Upgrade.empty()) {
    Found.What += "; nothing upgrades it, so the symbol stays undefined";
    Found.Severity = SeverityKind::Error;
  } else {
    Found.What += compose("; LLVM's reader turns it into {0}", Gone.Upgrade);
  }
  return Found;
}

/// Every intrinsic whose name is as near as any.
static SmallVector<IntrinsicID, 4> findLikely(Catalog Records, StringRef Name,
                                              unsigned Release) {
  constexpr size_t MaxLength = 200;
  Name = Name.take_front(MaxLength);
  while (parseType(Name.rsplit('.').second))
    Name = Name.rsplit('.').first;

  SmallVector<IntrinsicID, 4> Likely;
  unsigned Best = ~0U;
  for (auto [ID, Info] : enumerate(getIntrinsics(Records))) {
    if (!Info.Releases.contains(Release))
      continue;
    unsigned Distance =
        Name.edit_distance(Info.Name, /*AllowReplacements=*/true, Best);
    if (Distance < Best)
      Likely.clear();
    Best = std::min(Best, Distance);
    if (Distance == Best && Likely.size() < 4)
      Likely.push_back(ID);
  }
  return Likely;
}

static StringRef getOperationWord(StringRef Name) {
  return Name.split(".atomic.").second.split('.').first;
}

static std::string suggestInstead(Catalog Records, StringRef Name,
                                  const Subtarget *ST, ValueType Type) {
  // A name one letter away may do something else: "nand" is no slip for "and".
  StringRef Word = getOperationWord(Name);
  std::optional<Operation> Meant = Records.lookupOperation(Word);
  SmallVector<IntrinsicID, 4> Likely =
      findLikely(Records, Name, ST ? ST->getLLVM() : Records.getDefaultLLVM());
  if (Meant && none_of(Likely, [&](IntrinsicID ID) {
        const Intrinsic &Info = getIntrinsics(Records)[ID];
        return Info.Op == Meant || getOperationWord(Info.Name) == Word;
      }))
    return formatv("use the code that `atomic-ir emit --op={0}` writes",
                   Records.getName(*Meant));

  std::vector<std::string> Names;
  std::string Refusal;
  for (IntrinsicID ID : Likely) {
    const Intrinsic &Info = getIntrinsics(Records)[ID];
    Names.push_back(Info.Name.str());
    SmallVector<ValueType, 4> Types = fillSlots(Info, Type, std::nullopt);
    bool Suits = !Type.isVoid() && isFloatOp(Info.Op) == Type.holdsFloats();
    if (ST && Suits && Refusal.empty() && !ST->tryResolve(ID, Types))
      Refusal =
          " (but " + explainRefusal(*ST, ID, Types, /*Used=*/true).str() + ")";
  }
  return Names.empty() ? "" : "call " + joinWords(Names, "or") + Refusal;
}

Problem describeUnknown(Catalog Records, StringRef Name, const Subtarget *ST,
                        ValueType Type) {
  return {FindingKind::UnknownIntrinsic,
          "there is no intrinsic " + quote(Name) +
              ", so the symbol stays undefined",
          suggestInstead(Records, Name, ST, Type)};
}

} // namespace atomic_tblgen::detail
