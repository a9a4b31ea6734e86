//===- LitFiles.cpp - Functions and expectations as lit tests -------------===//

#include "Emit/LitFiles.h"
#include "Action.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace atomic_tblgen::generator {

static std::string replaceAll(StringRef Text, StringRef From, StringRef To) {
  SmallVector<StringRef, 4> Parts;
  Text.split(Parts, From);
  return join(Parts, To);
}

std::string makePattern(StringRef Instruction, ArrayRef<std::string> Shows) {
  std::string Pattern = "{{ }}" + Instruction.str() + "{{ }}";
  for (const std::string &Each : Shows)
    if (!Each.empty())
      Pattern += "{{.*}}" + Each;
  // lit's keywords, and our prefixes, are in capitals and end in a colon.
  return any_of(Pattern, isUpper) ? replaceAll(Pattern, ":", "{{:}}") : Pattern;
}

static std::string define(StringRef Name, const FunctionText &Text) {
  std::string Definition =
      formatv("define {0} @{1}({2}){3} {{\nentry:\n", Text.Result, Name,
              Text.Parameters, Text.Attributes);
  for (StringRef Line : split(StringRef(Text.Body).rtrim(), '\n'))
    // lit would take a word before a colon for one of its keywords.
    Definition += Line.ends_with(":")
                      ? Line.str() + "\n"
                      : "  " + replaceAll(Line, ":", "\\3A") + "\n";
  return Definition + "}\n";
}

/// The lit feature that says the assembler is installed.
static std::string getAssemblerFeature(const TargetInfo &Info) {
  return toIdentifier(sys::path::filename(Info.Assembler.split(' ').first));
}

static std::string printHeader(const Model &M, unsigned Target) {
  return formatv("; {0}\n; REQUIRES: {1}\n", getBanner("gen-tests"),
                 getAssemblerFeature(M.TargetInfos[Target]));
}

static std::string getCompileCommand(const Model &M, unsigned Index) {
  const Variant &Which = M.Variants[Index];
  const Processor &CPU = M.Processors[Which.Processor];
  return formatv("llc -mtriple={0} -mcpu={1}{2}{3}",
                 M.Targets[CPU.Target].Triple, CPU.Name,
                 Which.Features.empty() ? "" : " -mattr=", Which.Features);
}

static std::string getAssembleCommand(const Model &M, unsigned Index) {
  unsigned CPU = M.Variants[Index].Processor;
  unsigned Target = M.Processors[CPU].Target;
  std::string Command = replaceAll(M.TargetInfos[Target].Assembler, "{triple}",
                                   M.Targets[Target].Triple);
  Command = replaceAll(Command, "{cpu}", M.ProcessorInfos[CPU].AssembleAs);
  return replaceAll(Command, "{input}", "\"%t.s\"");
}

void AcceptanceFile::add(StringRef Name, const FunctionText &Text,
                         unsigned Variant, const std::string &Pattern) {
  auto [Entry, IsNew] = ByNameAndBody.try_emplace(
      {Name.str(), Text.Parameters + Text.Attributes + Text.Body},
      Functions.size());
  if (IsNew)
    Functions.push_back({Name.str(), Text, {}, {}});
  Function &Found = Functions[Entry->second];
  Found.Variants.set(Variant);
  Found.ByPattern[Pattern].set(Variant);
}

/// Of the variants of one generation that must give the same code, the first.
VariantSet AcceptanceFile::chooseVariants() const {
  VariantSet Chosen;
  std::set<std::pair<StringRef, std::vector<const std::string *>>> Seen;
  for (unsigned Index : getMembers(M, M.TargetInfos[Target].Variants)) {
    std::vector<const std::string *> Expected;
    for (const Function &Each : Functions)
      for (const auto &[Pattern, Variants] : Each.ByPattern)
        if (Variants[Index])
          Expected.push_back(&Pattern);
    StringRef Generation =
        M.ProcessorInfos[M.Variants[Index].Processor].Generation;
    if (!Expected.empty() &&
        Seen.emplace(Generation, std::move(Expected)).second)
      Chosen.set(Index);
  }
  return Chosen;
}

namespace {

/// Numbers sets of variants in the order in which they first appear.
class SetNumbers {
public:
  size_t get(const VariantSet &Set) {
    size_t Number = find(Sets, Set) - Sets.begin();
    if (Number == Sets.size())
      Sets.push_back(Set);
    return Number;
  }
  SmallVector<size_t, 8> containing(unsigned Variant) const {
    SmallVector<size_t, 8> Numbers;
    for (auto [Number, Set] : enumerate(Sets))
      if (Set[Variant])
        Numbers.push_back(Number);
    return Numbers;
  }
  size_t size() const { return Sets.size(); }

private:
  std::vector<VariantSet> Sets;
};

} // namespace

std::string AcceptanceFile::print(bool Skeleton) const {
  if (Functions.empty())
    return "";
  VariantSet Chosen = chooseVariants();
  // A function's name ends in the number of the set of processors that have it.
  SetNumbers Groups;
  SetNumbers Prefixes;
  std::set<StringRef> Declarations;
  std::string Body;
  for (const Function &Each : Functions) {
    std::string Name =
        formatv("{0}_on{1}", Each.Name, Groups.get(Each.Variants & Chosen));
    Body += '\n';
    for (const auto &[Pattern, Variants] : Each.ByPattern)
      if (!Skeleton)
        Body +=
            formatv("; SET{0}-LABEL: {1}{2}\n; SET{0}: {3}\n",
                    Prefixes.get(Variants & Chosen), Name, "{{[:(]}}", Pattern);
    Body += define(Name, Each.Text);
    Declarations.insert(Each.Text.Declarations.begin(),
                        Each.Text.Declarations.end());
  }

  std::string Text = printHeader(M, Target);
  for (unsigned Index : getMembers(M, Chosen)) {
    auto Compile = [&](StringRef Input) -> std::string {
      std::string Command = getCompileCommand(M, Index);
      if (Groups.containing(Index).size() == Groups.size())
        return formatv("{0} < {1}", Command, Input);
      std::string Filters;
      for (size_t Group : Groups.containing(Index))
        Filters += formatv(" -rfunc='_on{0}$'", Group);
      return formatv("llvm-extract{0} {1} -o - | {2}", Filters, Input, Command);
    };
    Text += formatv("\n; RUN: {0} -o \"%t.s\"\n; RUN: {1}\n", Compile("\"%s\""),
                    getAssembleCommand(M, Index));
    auto Prefix = [](size_t Number) { return "SET" + utostr(Number); };
    // update_llc_test_checks.py knows %s only without quotes.
    if (Skeleton)
      Text += formatv("; RUN: {0} | FileCheck -check-prefix={1} %s\n",
                      Compile("%s"), M.VariantInfos[Index].Identifier.upper());
    else
      Text +=
          formatv("; RUN: FileCheck -check-prefixes={0} \"%s\" < \"%t.s\"\n",
                  join(map_range(Prefixes.containing(Index), Prefix), ","));
  }
  if (!Declarations.empty())
    Body += "\n" + join(Declarations, "\n") + "\n";
  return Text + Body;
}

void RefusalFile::add(StringRef Reason, const FunctionText &Text,
                      unsigned Variant, StringRef Wrong,
                      ArrayRef<std::string> Right) {
  unsigned Number = Count++;
  std::string Judge = "false";
  if (!Wrong.empty() || !Right.empty())
    Judge =
        formatv("FileCheck -check-prefix=CASE{0} \"%s\" < \"%t.s\"", Number);
  // In lower case it can hold no keyword of lit's or FileCheck's.
  Cases += formatv(R"(
; {0}
; RUN: llvm-extract -func=refused{1} "%s" -o "%t.bc"
; RUN: if timeout 10 {2} "%t.bc" -o "%t.s" && {3} && ! grep -q __atomic_ "%t.s"; then {4}; fi
)",
                   Reason.lower(), Number, getCompileCommand(M, Variant),
                   getAssembleCommand(M, Variant), Judge);
  if (!Wrong.empty())
    Cases += formatv("; CASE{0}: {1}\n", Number, Wrong);
  for (const std::string &Pattern : Right)
    Cases += formatv("; CASE{0}-NOT: {1}\n", Number, Pattern);
  Cases += define("refused" + utostr(Number), Text);
  Declarations.insert(Text.Declarations.begin(), Text.Declarations.end());
}

std::string RefusalFile::print() const {
  if (Count == 0)
    return "";
  return printHeader(M, Target) + R"(;
; The verifier takes each of these, and then llc or the assembler fails on it,
; or the code is wrong, or it calls libatomic, which a GPU lacks.
; RUN: opt -passes=verify -disable-output "%s"
)" + Cases +
         "\n" + join(Declarations, "\n") + "\n";
}

std::string printLitConfig(const Model &M) {
  std::string Assemblers;
  for (const TargetInfo &Info : M.TargetInfos)
    Assemblers +=
        formatv("    {0}: {1},\n", json::Value(getAssemblerFeature(Info)),
                json::Value(Info.Assembler.split(' ').first));
  return "# " + getBanner("gen-tests") + R"(
# LLVM's tools come from --param llvm_tools=DIR, else from llvm-config, else PATH.

import os
import shutil
import subprocess

import lit.formats

config.name = "atomic-tblgen-generated"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".ll", ".test"]
config.test_source_root = os.path.dirname(__file__)

tools = lit_config.params.get("llvm_tools")
llvm_config = shutil.which("llvm-config-)" +
         utostr(M.Releases.front()) + R"(")
if not tools and llvm_config:
    tools = subprocess.check_output([llvm_config, "--bindir"], text=True).strip()
path = os.pathsep.join(filter(None, [tools, os.environ["PATH"]]))
config.environment["PATH"] = path
config.environment["LLVM_DISABLE_SYMBOLIZATION"] = "1"

assemblers = {
)" + Assemblers +
         R"(}
for feature, program in assemblers.items():
    if shutil.which(program, path=path):
        config.available_features.add(feature)
)";
}

} // namespace atomic_tblgen::generator
