//===- Dialect.cpp - Another release's IR ---------------------------------===//

#include "Input/Dialect.h"
#include "Compat.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Catalog/Rules.h"
#include "Input/Assembly.h"
#include "Input/Bitcode.h"
#include "Input/TooNew.h"
#include "llvm/IR/AutoUpgrade.h"

using namespace llvm;

namespace atomic_tblgen::detail {

bool isForeign(Catalog Records, std::optional<unsigned> Release) {
  return Release.value_or(Records.getDefaultLLVM()) != compat::HostRelease;
}

unsigned getFirstRelease(const Fact &Rule) {
  unsigned First = 0;
  return Rule.get("First").getAsInteger(10, First) ? 0 : First;
}

static void renameIgnoredAttributes(Module &M, Catalog Records,
                                    std::optional<unsigned> Release,
                                    StringRef OldPrefix, StringRef NewPrefix) {
  for (const Target &Arch : getTables(Records).Targets)
    for (const Fact &Rule : getFacts("IgnoredInText", Arch)) {
      if (Release.value_or(Records.getDefaultLLVM()) < getFirstRelease(Rule))
        continue;
      std::string Old = (OldPrefix + Rule.get("Name")).str();
      std::string New = (NewPrefix + Rule.get("Name")).str();
      for (Function &F : M)
        if (Attribute Found = F.getFnAttribute(Old); Found.isValid()) {
          F.removeFnAttr(Old);
          F.addFnAttr(New, Found.getValueAsString());
        }
    }
}

constexpr StringLiteral HiddenPrefix = "atomic-tblgen-ignored-";

void hideIgnoredAttributes(Module &M, Catalog Records,
                           std::optional<unsigned> Release) {
  renameIgnoredAttributes(M, Records, Release, "", HiddenPrefix);
}

bool mayBeOlder(MemoryBufferRef IR) {
  return !isBitcode(IR) && findWriter(IR) < compat::ReaderRelease;
}

bool wouldUpgrade(StringRef Text, Catalog Records) {
  for (const Target &Arch : getTables(Records).Targets)
    for (const Fact &List : getFacts("KernelList", Arch))
      if (Text.contains("!" + List.get("Name").str()))
        return true;
  // A program prints each declaration on a line of its own.
  std::string Declarations;
  for (size_t At = 0; (At = Text.find("declare ", At)) != StringRef::npos;) {
    StringRef Line = Text.slice(At, Text.find_first_of("\r\n", At));
    if (Line.contains("@llvm."))
      (Declarations += Line) += '\n';
    At += Line.size();
  }
  LLVMContext Aside;
  std::optional<std::unique_ptr<Module>> M = expectedToOptional(readAssembly(
      {Declarations, ""}, Records, Aside, [](StringRef) { return true; }));
  if (!M)
    return !Declarations.empty();
  return any_of(**M, [](Function &F) {
    Function *Newer = nullptr;
    return canKeep(F.getName()) && UpgradeIntrinsicFunction(&F, Newer);
  });
}

/// Replaces \p Rule's text wherever it is not in a string.
static std::string respell(StringRef Text, const Respelling &Rule) {
  std::string Result;
  bool InString = false;
  while (!Text.empty()) {
    if (!InString && Text.consume_front(Rule.From)) {
      Result += Rule.To;
      continue;
    }
    InString = Text.front() != '\n' && InString != (Text.front() == '"');
    Result += Text.front();
    Text = Text.drop_front();
  }
  return Result;
}

std::string printModule(const Module &M, bool WithUseLists) {
  std::string Text;
  raw_string_ostream OS(Text);
  OS.SetBuffered();
  M.print(OS, nullptr, WithUseLists);
  OS.flush();
  return Text;
}

std::string printModule(Module &M, Catalog Records,
                        std::optional<unsigned> Release, bool WithUseLists,
                        StringRef OlderText) {
  if (!isForeign(Records, Release) && OlderText.empty())
    return printModule(M, WithUseLists);
  renameIgnoredAttributes(M, Records, Release, HiddenPrefix, "");
  // Each release spells them in its own way, and adds them when it reads.
  for (Function &F : M)
    if (F.getIntrinsicID())
      F.setAttributes({});
  std::string Text = printModule(M, WithUseLists);
  for (const Respelling &Rule : getTables(Records).Respellings) {
    // A release that is named may need what an older one has no word for.
    bool SuitsWriter = !OlderText.empty() && (!Release || !Rule.To.empty()) &&
                       StringRef(Text).contains(Rule.From) &&
                       !OlderText.contains(Rule.From);
    if (SuitsWriter ||
        Rule.Releases.contains(Release.value_or(Records.getDefaultLLVM())))
      Text = respell(Text, Rule);
  }
  return Text;
}

} // namespace atomic_tblgen::detail
