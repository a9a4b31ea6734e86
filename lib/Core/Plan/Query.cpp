//===- Query.cpp - What a request becomes ---------------------------------===//

#include "atomic-tblgen/Query.h"
#include "Core/Plan/Fixes.h"
#include "Core/Request/RequestKeys.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace atomic_tblgen;
using namespace atomic_tblgen::detail;

json::Value atomic_tblgen::toJSON(const Answer &Given) {
  json::Object Keys{{"verdict", getName(Given.Verdict)}};
  if (!Given.Instruction.empty())
    Keys["instruction"] = Given.Instruction;
  if (!Given.Sequence.empty())
    Keys["sequence"] = Given.Sequence;
  if (!Given.Notes.empty())
    Keys["notes"] = Given.Notes;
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
  Expected<Subtarget> ST = getSubtarget(Asked, Records);
  if (!ST)
    return ST.takeError();

  Answer Result;
  Expected<Plan> P = planRequest(Asked, *ST);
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
  Result.Instruction = P->getInstruction();
  Result.Sequence = P->listInstructions();
  Result.Notes = P->listNotes();
  if (const AtomicStep *Atomic = P->getAtomic(); Atomic && Atomic->Main.Callee)
    Result.MangledName = Atomic->Main.Callee->MangledName;
  Result.Reason = std::move(P->Reason);
  Result.Warnings = std::move(P->Warnings);
  if (Result.Verdict != VerdictKind::Native)
    Result.Fixes = findFixes(Asked, *ST);
  return Result;
}
