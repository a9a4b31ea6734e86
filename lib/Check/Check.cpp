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

Error checkSites(const Module &M, ArrayRef<WrittenFunction> Written,
                 const CheckOptions &Options, SiteHandler Report,
                 Catalog Records) {
  Reader From(M, Options.CPU, Options.Features, Options.LLVM, Records);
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
    for (const Problem &Found :
         Verdicts.judgeSite(*I, Where, Options.RequireNative))
      if (!Options.Ignored.contains(Found.ID))
        Out.report(Found, *I, Where);
  }
  return Error::success();
}

/// A name that the reader does not know is a likely reason for it to fail.
static void reportNames(const WrittenIR &Written, StringRef File,
                        const CheckOptions &Options, FindingHandler Report,
                        Catalog Records) {
  for (const WrittenFunction &F : Written.Definitions)
    for (const Site &Each : F.Sites) {
      const RemovedIntrinsic *Gone =
          findRemoved(Records, Each.Callee,
                      Options.LLVM.value_or(Records.getDefaultLLVM()));
      if (!Gone && (!isAtomicName(Records, Each.Callee) ||
                    findIntrinsic(Records, Each.Callee)))
        continue;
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
  Expected<std::unique_ptr<Module>> M =
      readIR(IR, Records, Options.LLVM, Context, Written);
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
