//===- Query.cpp - What a request becomes ---------------------------------===//

#include "atomic-tblgen/Query.h"
#include "Core/Plan.h"
#include "Core/RequestKeys.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace atomic_tblgen;
using namespace atomic_tblgen::detail;

char UnsupportedError::ID = 0;

void UnsupportedError::log(raw_ostream &OS) const {
  OS << Reason;
  if (!Fixes.empty())
    OS << " (native with " << describeFix(Fixes.front()) << ')';
}

std::error_code UnsupportedError::convertToErrorCode() const {
  return std::make_error_code(std::errc::not_supported);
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

json::Value atomic_tblgen::toJSON(const Answer &Given) {
  json::Object Keys{{"verdict", getName(Given.Verdict)}};
  if (!Given.Instruction.empty())
    Keys["instruction"] = Given.Instruction;
  if (!Given.MangledName.empty())
    Keys["mangled_name"] = Given.MangledName;
  if (Given.Verdict != VerdictKind::Native) {
    Keys["reason"] = Given.Reason;
    json::Array Fixes;
    for (Fix Each : Given.Fixes)
      Fixes.push_back(std::move(Each));
    Keys["fixes"] = std::move(Fixes);
  }
  if (!Given.Warnings.empty()) {
    json::Array Warnings;
    for (const Warning &Each : Given.Warnings)
      Warnings.push_back(
          json::Object{{"id", getName(Each.ID)}, {"message", Each.Message}});
    Keys["warnings"] = std::move(Warnings);
  }
  return Keys;
}

Expected<Answer> atomic_tblgen::query(const Request &Asked, Catalog Records) {
  Expected<Subtarget> ST = Records.getSubtarget(Asked.CPU, Asked.Features);
  if (!ST)
    return ST.takeError();

  Answer Result;
  Expected<Plan> P = makePlan(Asked, *ST);
  if (!P) {
    if (Error Err =
            handleErrors(P.takeError(), [&](const UnsupportedError &Refusal) {
              Result.Reason = Refusal.getReason();
              Result.Fixes = Refusal.getFixes();
            }))
      return std::move(Err);
    return Result;
  }

  Result.Verdict = P->Verdict;
  Result.Instruction = P->Main.getInstruction();
  if (P->Main.Callee)
    Result.MangledName = P->Main.Callee->MangledName;
  Result.Reason = std::move(P->Reason);
  Result.Warnings = std::move(P->Warnings);
  if (Result.Verdict != VerdictKind::Native)
    Result.Fixes = findFixes(Asked, *ST);
  return Result;
}
