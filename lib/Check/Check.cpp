//===- Check.cpp - Walking a module's atomics -----------------------------===//

#include "atomic-tblgen/Check.h"
#include "Check/Judge.h"
#include "Check/Names.h"
#include "Check/Reporter.h"
#include "Core/Catalog/Lookup.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;

namespace atomic_tblgen {
namespace detail {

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

Error checkSites(const Module &M, ArrayRef<WrittenFunction> Written,
                 const CheckOptions &Options, SiteHandler Report,
                 Catalog Records) {
  Reader From(M, Options.CPU, Options.Features, Records);
  if (Error Err = From.checkTarget())
    return Err;
  Judge Verdicts(From, Records);
  auto AsAsked = [&](Finding Found, const Instruction &I) {
    if (Found.ID == FindingKind::CASLoop && Options.RequireNative)
      Found.Severity = SeverityKind::Error;
    Report(Found, I);
  };
  Reporter Out(M, AsAsked);

  for (const auto &[I, Where] : findSites(M, Records, Written)) {
    if (Error Err = From.enter(*I->getFunction()))
      return Err;
    auto ReportAll = [&, &I = I, &Where = Where](ArrayRef<Problem> Problems) {
      for (const Problem &Found : Problems)
        if (!Options.Ignored.contains(Found.ID))
          Out.report(Found, *I, Where);
    };
    if (const auto *Call = dyn_cast<CallBase>(I))
      ReportAll(Verdicts.judge(*Call, Where));
    else if (const RemovedIntrinsic *Gone =
                 Where.Callee.empty() ? nullptr
                                      : findRemoved(Records, Where.Callee))
      ReportAll(judgeUpgraded(*Gone, Verdicts.judge(From.read(*I)),
                              Options.RequireNative));
    else
      ReportAll(Verdicts.judge(From.read(*I)));
  }
  return Error::success();
}

/// A name that the reader does not know is a likely reason for it to fail.
static void reportNames(const WrittenIR &Written, StringRef File,
                        const CheckOptions &Options, FindingHandler Report,
                        Catalog Records) {
  for (const WrittenFunction &F : Written.Definitions)
    for (const Site &Each : F.Sites) {
      if (!isAtomicName(Records, Each.Callee) ||
          Records.lookupIntrinsic(Each.Callee))
        continue;
      const RemovedIntrinsic *Gone = findRemoved(Records, Each.Callee);
      Problem Found =
          Gone ? describeRemoved(*Gone) : describeUnknown(Records, Each.Callee);
      if (!Options.Ignored.contains(Found.ID))
        Report({Found.ID, Found.Severity, F.Name, Each.Text, Found.Message,
                Found.Fix, File, Each.Line, Each.Column});
    }
}

} // namespace detail

using namespace detail;

Error checkModule(const Module &M, const CheckOptions &Options,
                  FindingHandler Report, Catalog Records) {
  return checkSites(
      M, {}, Options,
      [&](const Finding &Found, const Instruction &) { Report(Found); },
      Records);
}

Error checkIR(MemoryBufferRef IR, const CheckOptions &Options,
              FindingHandler Report, Catalog Records) {
  LLVMContext Context;
  WrittenIR Written;
  Expected<std::unique_ptr<Module>> M = readIR(IR, Records, Context, Written);
  if (!M) {
    reportNames(Written, IR.getBufferIdentifier(), Options, Report, Records);
    return M.takeError();
  }
  if (Error Err = checkSites(
          **M, Written.Definitions, Options,
          [&](const Finding &Found, const Instruction &) { Report(Found); },
          Records))
    return createFileError(IR.getBufferIdentifier(), std::move(Err));
  return Error::success();
}

json::Value toJSON(const Finding &Found) {
  // IR's names, and a file's, are bytes.
  auto Text = [](StringRef Bytes) {
    return json::isUTF8(Bytes) ? Bytes.str() : json::fixUTF8(Bytes);
  };
  json::Object Location{{"file", Text(Found.File)}};
  if (Found.Line)
    Location["line"] = Found.Line;
  if (Found.Column)
    Location["column"] = Found.Column;
  json::Object Keys{{"id", getName(Found.ID)},
                    {"severity", getName(Found.Severity)},
                    {"function", Text(Found.Function)},
                    {"instruction", Text(Found.Instruction)},
                    {"message", Text(Found.Message)},
                    {"location", std::move(Location)}};
  if (!Found.Fix.empty())
    Keys["fix"] = Text(Found.Fix);
  return Keys;
}

} // namespace atomic_tblgen
