//===- Judge.cpp - The problems of each site in a module ------------------===//

#include "Check/Judge.h"
#include "Check/LibraryCalls.h"
#include "Check/Names.h"
#include "Check/Suggestions.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Words/Messages.h"
#include "IR/Operands.h"
#include "IR/Types.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;

namespace atomic_tblgen::detail {

static constexpr StringLiteral UseThePass =
    "run `atomic-ir fix`, or compile with the plugin";

ArrayRef<Problem> Judge::judge(const AtomicFacts &Facts) {
  auto [Entry, IsNew] = Instructions.try_emplace(Facts);
  if (IsNew) {
    Entry->second = judgeInstruction(Facts);
    for (Problem &Each : Entry->second)
      Each.Fix = suggest(Each.ID, Facts);
  }
  return Entry->second;
}

Judge::KnownCall Judge::judgeIntrinsic(const CallBase &Call,
                                       StringRef Name) const {
  unsigned Release = From.getSubtarget().getLLVM();
  if (const RemovedIntrinsic *Gone = findRemoved(Records, Name, Release))
    return {{describeRemoved(*Gone)}, std::nullopt};
  std::optional<IntrinsicID> ID = findIntrinsic(Records, Name);
  if (!ID)
    return {
        {describeUnknown(Records, Name, &From.getSubtarget(),
                         toValueType(Call.getType()).value_or(ValueType()))},
        std::nullopt};
  StringRef BaseName = Records.getBaseName(*ID);
  std::optional<CallFacts> Facts = readCall(Call, *ID, From);
  if (!Facts)
    return {{{FindingKind::Unsupported, BaseName.str() + " takes no such types",
              ""}},
            std::nullopt};

  KnownCall Known;
  // LLVM takes a bare base name as a request to add the suffix.
  if (std::string Right = mangle(Facts->getInfo(), Facts->Types, Release);
      Name != Right && Name != BaseName)
    Known.Problems.push_back(
        {FindingKind::WrongSuffix,
         "the suffix of " + quote(Name) +
             " disagrees with the operand types; LLVM's reader renames it",
         "call " + Right, SeverityKind::Warning});
  if (std::optional<Problem> Found = judgeCall(*Facts)) {
    Found->Fix = suggest(Found->ID, *Facts);
    Known.Problems.push_back(std::move(*Found));
  }
  if (Facts->ST->tryResolve(*ID, Facts->Types, Facts->Used))
    Known.For = expectedToOptional(makeGoal(Facts->toRequest(), *Facts->ST));
  return Known;
}

const Judge::KnownCall &Judge::getCall(const CallBase &Call, StringRef Name) {
  auto [Entry, IsNew] =
      Calls.try_emplace({&From.getSubtarget(), Call.getFunctionType(),
                         Name.str(), Call.use_empty(), From.getPromises(Call)});
  if (IsNew)
    Entry->second = judgeIntrinsic(Call, Name);
  return Entry->second;
}

std::pair<FaultList, const Goal *> Judge::findUnguarded(const CallBase &Call) {
  const std::optional<Goal> &For = getCall(Call, getCalleeName(Call)).For;
  if (!For)
    return {};
  return {From.findUnguarded(Call, *For), &*For};
}

std::vector<Problem> Judge::judge(const CallBase &Call, const Site &Written) {
  StringRef Name = getCalleeName(Call);
  if (std::optional<LibraryCall> Known = parseLibraryCall(Name)) {
    if (!cast<Function>(Call.getCalledOperand())->isDeclaration())
      return {};
    return {{FindingKind::LibraryCall,
             Name.str() + " is in libatomic, which a GPU lacks, so the symbol "
                          "stays undefined",
             Known->Op == Operation::Other
                 ? ""
                 : UseThePass.str() +
                       ", if the processor has atomics of this size"}};
  }
  if (isElementwiseCopy(Name))
    return {{FindingKind::Unsupported,
             "llc needs a library for a copy or a fill of atomic elements, and "
             "a GPU has none",
             UseThePass.str()}};

  std::vector<Problem> Problems =
      getCall(Call, Written.Callee.empty() ? Name : Written.Callee).Problems;
  auto [Unguarded, For] = findUnguarded(Call);
  if (For)
    if (Error Err =
            checkImmediates(*For, SmallVector<Value *, 12>(Call.args())))
      Problems.push_back(
          {FindingKind::Unsupported, toString(std::move(Err)), ""});
  for (const Fault *Rule : Unguarded)
    Problems.push_back({*Rule->Finding, Rule->What.str(), UseThePass.str(),
                        getSeverity(*Rule->Finding)});
  if (std::optional<Wrapper> Around =
          For ? findWrapper(Call, Records) : std::nullopt;
      Around && Around->Meaning->Op != For->Op)
    Problems.push_back({FindingKind::Unsupported,
                        formatv("{0} means {1}, but it was compiled as {2}",
                                Around->Meaning->Specific,
                                getName(Around->Meaning->Op), getName(For->Op)),
                        UseThePass.str()});
  return Problems;
}

/// For an instruction that LLVM's reader made of a removed intrinsic. The
/// upgrade's own doubtful choices are part of that one finding.
static std::vector<Problem> judgeUpgraded(const RemovedIntrinsic &Gone,
                                          ArrayRef<Problem> OfInstruction,
                                          bool RequireNative) {
  std::vector<Problem> Problems = {describeRemoved(Gone)};
  for (const Problem &Found : OfInstruction)
    if (Found.ID == FindingKind::Unsupported ||
        (Found.ID == FindingKind::CASLoop && RequireNative))
      Problems.push_back(Found);
    else if (Found.ID == FindingKind::CASLoop)
      Problems.front().Message += "; " + Found.Message;
  return Problems;
}

std::vector<Problem> Judge::judgeSite(const Instruction &I, const Site &Written,
                                      bool RequireNative) {
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return judge(*Call, Written);
  ArrayRef<Problem> Problems = judge(From.read(I));
  if (!Written.Callee.empty())
    if (const RemovedIntrinsic *Gone =
            findRemoved(Records, Written.Callee, From.getSubtarget().getLLVM()))
      return judgeUpgraded(*Gone, Problems, RequireNative);
  return Problems;
}

} // namespace atomic_tblgen::detail
