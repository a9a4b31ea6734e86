//===- Diagnostics.cpp - Findings as a compiler's diagnostics -------------===//

#include "Diagnostics.h"
#include "Core/Words/Messages.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DiagnosticInfo.h"

using namespace llvm;
using namespace atomic_tblgen::detail;

namespace atomic_tblgen::plugin {

static std::string describe(const Finding &Found) {
  return formatv("{0} [{1}]", Found.Message, getName(Found.ID));
}

static std::string addAdvice(StringRef Message, StringRef Advice) {
  return (Message + (Advice.empty() ? "" : "; ") + Advice).str();
}

void diagnose(const Finding &Found, const Subject &About) {
  static constexpr DiagnosticSeverity Severities[] = {DS_Error, DS_Warning,
                                                      DS_Note};
  About.I->getContext().diagnose(DiagnosticInfoUnsupported(
      *About.I->getFunction(), addAdvice(describe(Found), Found.Fix),
      DebugLoc(About.Place), Severities[unsigned(Found.Severity)]));
}

void diagnoseFailure(Module &M, StringRef Pass, Error Err) {
  if (Err)
    M.getContext().emitError(Pass + ": " + toString(std::move(Err)));
}

void Warnings::add(const Finding &Found, const Subject &About) {
  All.push_back({About.I->getFunction(), About.Place, Found.ID, Found.Severity,
                 describe(Found), Found.Fix.str()});
  // A device library has no lines, but its first caller may.
  if (!About.Place)
    if (auto Calls = Places.findCalls(*About.I->getFunction()); !Calls.empty())
      All.back().Caller = Calls.front();
}

void Warnings::add(Error Err) {
  if (!Err)
    return;
  std::string Why = "the atomics are not checked: " + toString(std::move(Err));
  // A warning needs a function.
  auto Defined = find_if_not(M, std::mem_fn(&Function::isDeclaration));
  if (Defined != M.end())
    All.push_back(
        {&*Defined, nullptr, std::nullopt, SeverityKind::Warning, Why, ""});
}

void Warnings::noteRepair(const Finding &Found, const Subject &About) {
  Spot At{About.I->getFunction(), About.Place};
  if (Found.Severity == SeverityKind::Note)
    Changed.insert(At);
  else if (Found.Severity == SeverityKind::Error)
    Unmended[At].insert(Found.ID);
}

void Warnings::noteRemaining(const Finding &Found, const Subject &About) {
  Remaining[{About.I->getFunction(), About.Place}].insert(Found.ID);
}

bool Warnings::isRepaired(const Warning &Each) const {
  auto Left = Remaining.find({Each.In, Each.Place});
  return Each.ID && Changed.count({Each.In, Each.Place}) &&
         (Left == Remaining.end() || !Left->second.contains(*Each.ID));
}

void Warnings::emit() const {
  std::set<std::tuple<const DIFile *, unsigned, std::string>> Said;
  for (const Warning &Each : All) {
    if (auto Errors = Unmended.find({Each.In, Each.Place});
        Each.ID && Errors != Unmended.end() &&
        Errors->second.contains(*Each.ID))
      continue;
    std::string Text =
        addAdvice(Each.Message, isRepaired(Each) ? "the plugin has repaired it"
                                                 : Each.Advice);
    const DILocation *Shown = Each.Place ? Each.Place : Each.Caller;
    if (Each.ID && !Shown)
      Text.insert(0, "in " + quote(demangle(Each.In->getName())) + ": ");
    if (!Said.emplace(Shown ? Shown->getFile() : nullptr,
                      Shown ? Shown->getLine() : 0, Text)
             .second)
      continue;
    StringRef Name = Each.ID ? getName(*Each.ID) : "unchecked";
    DebugLoc Place(Shown);
    const BasicBlock *Region = &Each.In->getEntryBlock();
    // Of the warnings that a pass can give, this one has a flag in clang.
    if (Each.Severity != SeverityKind::Note)
      M.getContext().diagnose(
          DiagnosticInfoOptimizationFailure(CheckPassName, Name, Place, Region)
          << Text);
    else
      M.getContext().diagnose(
          OptimizationRemarkAnalysis(CheckPassName, Name, Place, Region)
          << Text);
  }
}

} // namespace atomic_tblgen::plugin
