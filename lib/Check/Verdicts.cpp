//===- Verdicts.cpp - What llc will get wrong -----------------------------===//

#include "Check/Verdicts.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Catalog/Overloads.h"
#include "Core/Catalog/Subtarget.h"
#include "Core/Plan/Diagnosis.h"
#include "Core/Plan/Exposure.h"
#include "Core/Words/Messages.h"
#include "IR/Types.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;

namespace atomic_tblgen::detail {

SeverityKind getSeverity(FindingKind ID) {
  if (is_contained({FindingKind::AssumesCoarseGrained,
                    FindingKind::AssemblerLoop, FindingKind::Reassociated},
                   ID))
    return SeverityKind::Note;
  return is_contained({FindingKind::CASLoop, FindingKind::Widened,
                       FindingKind::FlushesDenormals, FindingKind::UpdateLost,
                       FindingKind::Platform, FindingKind::LaneDeadlock},
                      ID)
             ? SeverityKind::Warning
             : SeverityKind::Error;
}

bool isExcused(FindingKind ID, const AtomicFacts &Facts) {
  if (ID == FindingKind::FlushesDenormals)
    return Facts.AddsLargeConstant;
  return Facts.Ordering == AtomicOrdering::Unordered &&
         (ID == FindingKind::ScopeLost || ID == FindingKind::OrderingLost);
}

/// Follows a generic pointer as far as llc will, and then as far as we can.
static std::vector<Warning> diagnoseWhereItLeads(Goal G,
                                                 const AtomicFacts &Facts) {
  G.Storage = Facts.From.Inferred.value_or(G.Storage);
  std::vector<Warning> Found = diagnose(G, Facts.Escaped);
  if (G.Storage != StorageKind::Generic ||
      (!Found.empty() && isFatal(Found.front().ID)))
    return Found;

  // llc writes a generic instruction, but these two depend on the memory.
  if (std::optional<StorageKind> Only = Facts.From.getOnly()) {
    Goal There = G;
    There.Storage = *Only;
    std::vector<Warning> Real = diagnose(There, Facts.Escaped);
    erase_if(Found, [&](const Warning &Each) {
      return is_contained(
                 {FindingKind::ScopeLost, FindingKind::FlushesDenormals},
                 Each.ID) &&
             none_of(Real,
                     [&](const Warning &Too) { return Too.ID == Each.ID; });
    });
  }
  for (const AddressTest *Test : findAddressTests(G))
    if (Facts.From.Seen.contains(Test->Tested))
      Found.push_back(
          {*Test->Finding, formatv("the pointer can lead to {0} memory: {1}",
                                   getName(Test->Tested), Test->Why)});
  return Found;
}

std::vector<Problem> judgeInstruction(const AtomicFacts &Facts) {
  const Target &Arch = getTarget(*Facts.ST);
  if (!findSyncScope(Arch, Facts.Scope))
    return {{FindingKind::UnknownScope,
             formatv("{0} has no scope named {1}: llc stops, or ignores it",
                     Arch.Name, quote(Facts.Scope)),
             ""}};
  Expected<Request> Asked = Facts.toRequest();
  Expected<Goal> G = Asked ? Facts.toGoal(*Asked) : Asked.takeError();
  if (!G)
    return {{FindingKind::Unsupported, toString(G.takeError()), ""}};

  std::vector<Problem> Problems;
  for (Warning &Found : diagnoseWhereItLeads(*G, Facts)) {
    if (Found.ID == FindingKind::CASLoop && !Facts.DeadAttribute.empty())
      Found.Message += "; the attribute \"" + Facts.DeadAttribute.str() +
                       "\" no longer does anything about that";
    if (!isExcused(Found.ID, Facts))
      Problems.push_back({Found.ID, Found.Message, "", getSeverity(Found.ID)});
  }
  return Problems;
}

const Intrinsic &CallFacts::getInfo() const {
  return getIntrinsics(ST->getCatalog())[ID];
}

Request CallFacts::toRequest() const {
  const Intrinsic &Info = getInfo();
  Request Asked;
  Asked.LLVM = ST->getLLVM();
  Asked.CPU = ST->getCPU();
  Asked.Features = getRelevantFeatures(*ST);
  Asked.Intrinsic = mangle(Info, Types);
  Asked.Used = Used;
  Asked.Promises = Promises;
  if (Info.Data.isOverloaded())
    Asked.Type = Info.Data.get(Types);
  for (auto [Slot, Type] : zip_equal(Info.Slots, Types))
    if (Slot.Use == Role::Index)
      Asked.CoordType = Type;
  return Asked;
}

std::optional<Request> CallFacts::toPortableRequest() const {
  const Intrinsic &Info = getInfo();
  Request Asked = toRequest();
  if (!Asked.Type || Info.Op == Operation::Other)
    return std::nullopt;
  Asked.Intrinsic.clear();
  Asked.Op = Info.Op;
  Asked.Storage = getTables(ST->getCatalog()).Overloads[ID].front().Storage;
  Asked.Dim = Info.Dim;
  Asked.Ordering = AtomicOrdering::Monotonic;
  Asked.Scope = Info.Scope.value_or(ScopeKind::Device);
  return Asked;
}

std::optional<CallFacts> readCall(const CallBase &Call, IntrinsicID ID,
                                  const Reader &From) {
  CallFacts Facts{
      &From.getSubtarget(), ID, {}, !Call.use_empty(), From.getPromises(Call)};
  const Intrinsic &Info = Facts.getInfo();
  Facts.Types.resize(Info.Slots.size());
  auto Fits = [&](const TypeRef &Wanted, const Value *Given) {
    std::optional<ValueType> Type = toValueType(Given->getType());
    if (Type && Wanted.isOverloaded() && Facts.Types[Wanted.Slot].isVoid())
      Facts.Types[Wanted.Slot] = *Type;
    return Type == Wanted.get(Facts.Types);
  };
  if (Call.arg_size() != Info.Operands.size() ||
      !Fits(Info.HasResult ? Info.Data : TypeRef(), &Call))
    return std::nullopt;
  for (auto [Op, Arg] : zip_equal(Info.Operands, Call.args()))
    if (!Fits(Op.Type, Arg))
      return std::nullopt;
  return Facts;
}

std::optional<Problem> judgeCall(const CallFacts &Facts) {
  const Subtarget &ST = *Facts.ST;
  if (!ST.tryResolve(Facts.ID, Facts.Types, Facts.Used))
    return Problem{FindingKind::Unsupported,
                   explainRefusal(ST, Facts.ID, Facts.Types, Facts.Used), ""};
  std::optional<Goal> G = expectedToOptional(makeGoal(Facts.toRequest(), ST));
  std::optional<Warning> Assumed = G ? diagnoseCall(*G) : std::nullopt;
  if (!Assumed)
    return std::nullopt;
  return Problem{Assumed->ID, Assumed->Message, "", getSeverity(Assumed->ID)};
}

} // namespace atomic_tblgen::detail
