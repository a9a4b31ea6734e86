//===- Check.cpp - Walking a module's atomics -----------------------------===//

#include "atomic-tblgen/Check.h"
#include "Analysis/Judge.h"
#include "Analysis/Names.h"
#include "Check/Checker.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Words/Messages.h"
#include "Input/SiteNames.h"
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
  Reporter Out(M, Report, Options.SystemHeaders);

  const Function *Entered = nullptr;
  Audience For;
  for (const auto &[I, Where] : findSites(M, Records, Written)) {
    if (Error Err = From.enter(*I->getFunction()))
      return Err;
    if (std::exchange(Entered, I->getFunction()) != I->getFunction())
      For = findAudience(*Entered);
    For.InHeader = Out.Places.isInSystemHeader(*I);
    for (Problem &Found :
         Verdicts.judgeSite(*I, Where, For, Options.RequireNative)) {
      if (Found.ID == FindingKind::CASLoop && Options.RequireNative)
        Found.Severity = SeverityKind::Error;
      if (!Options.Ignored.contains(Found.ID))
        Out.report(Found, *I, Where);
    }
  }
  return Error::success();
}

/// A name that the reader does not know is a likely reason for it to fail.
static void reportNames(const WrittenIR &Written, StringRef File,
                        const CheckOptions &Options, SiteHandler Report,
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
      std::string Message;
      Finding Out = toFinding(Found, Message);
      Out.Function = F.Name;
      Out.Instruction = Each.Text.ltrim();
      Out.File = File;
      Out.Line = Each.Line;
      Out.Column = Each.Column;
      if (!Options.Ignored.contains(Found.ID))
        Report(Out, {&Found, nullptr, nullptr, Each.Text});
    }
}

Error checkSites(MemoryBufferRef IR, const CheckOptions &Options,
                 SiteHandler Report, Catalog Records, bool IsLast) {
  ParsedIR Parsed;
  if (Error Err = Parsed.read(IR, Records, Options.LLVM)) {
    reportNames(Parsed.Written, IR.getBufferIdentifier(), Options, Report,
                Records);
    return Err;
  }
  if (Error Err = checkSites(Parsed.getModule(), Parsed.Written.Definitions,
                             Options, Report, Records))
    return createFileError(IR.getBufferIdentifier(), std::move(Err));
  if (IsLast)
    Parsed.abandon();
  return Error::success();
}

} // namespace detail

using namespace detail;

Error checkModule(const Module &M, const CheckOptions &Options,
                  FindingHandler Report, Catalog Records) {
  return checkSites(
      M, {}, Options,
      [&](const Finding &Found, const Subject &About) {
        reportEach(Found, About, Report);
      },
      Records);
}

Error checkIR(MemoryBufferRef IR, const CheckOptions &Options,
              FindingHandler Report, Catalog Records) {
  return checkSites(
      IR, Options,
      [&](const Finding &Found, const Subject &About) {
        reportEach(Found, About, Report);
      },
      Records);
}

json::Value toJSON(const Finding &Found) {
  auto Locate = [](StringRef File, unsigned Line, unsigned Column) {
    json::Object Location{{"file", toUTF8(File)}};
    if (Line)
      Location["line"] = Line;
    if (Column)
      Location["column"] = Column;
    return Location;
  };
  json::Object Keys{{"id", getName(Found.ID)},
                    {"severity", getName(Found.Severity)},
                    {"function", toUTF8(Found.Function)},
                    {"instruction", toUTF8(Found.Instruction)},
                    {"message", toUTF8(Found.Message)},
                    {"location", Locate(Found.File, Found.Line, Found.Column)}};
  if (!Found.Directory.empty())
    Keys["directory"] = toUTF8(Found.Directory);
  if (!Found.HeaderFile.empty())
    Keys["header"] =
        Locate(Found.HeaderFile, Found.HeaderLine, Found.HeaderColumn);
  if (!Found.Fix.empty())
    Keys["fix"] = toUTF8(Found.Fix);
  if (!Found.Fault.empty())
    Keys["fault"] = Found.Fault;
  return Keys;
}

} // namespace atomic_tblgen
