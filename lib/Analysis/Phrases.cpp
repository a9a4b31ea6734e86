//===- Phrases.cpp - One step of a fix, in the reader's terms -------------===//

#include "Analysis/Phrases.h"
#include "Core/Catalog/Subtarget.h"
#include "Core/Words/Messages.h"
#include "Core/Words/WordTable.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace atomic_tblgen::detail {

std::string spellType(ValueType Type, const Audience &For) {
  ValueType Element = Type.getElement();
  if (For.writesIR() || Type.holdsPointers())
    return Type.getIRSyntax();
  std::string Scalar = Element.getIRSyntax();
  if (!Type.holdsFloats())
    Scalar = Scalar.substr(1) + "-bit integer";
  return Element == Type
             ? Scalar + "s"
             : formatv("vectors of {0} {1}s", Type.getLanes(), Scalar).str();
}

std::string spellSyncScope(const SyncScope &Scope) {
  StringRef Name = Scope.Names.front();
  return Name.empty() ? "no syncscope" : "syncscope(\"" + Name.str() + "\")";
}

std::string suggestNarrowerScope(ScopeKind Scope, const Subtarget &ST,
                                 const Audience &For) {
  if (For.writesIR())
    return formatv(
        "use {0} if that is wide enough",
        spellSyncScope(*findSyncScope(getTarget(ST), getVariant(ST), Scope)));
  // Some languages have no way to name a scope.
  return formatv("use {0} scope{1} if that is wide enough", getName(Scope),
                 Scope == ScopeKind::Device
                     ? ", or the plugin's promise single_device,"
                     : "");
}

std::string suggestPass(const Audience &For) {
  if (For.HasPlugin)
    return For.writesIR() ? "run the pass atomic-fix"
                          : "compile with -mllvm -atomic-mode=fix";
  if (For.writesIR())
    return "run `atomic-ir fix`, or compile with the plugin";
  return For.Compiler == "clang"
             ? "compile with the plugin: --config=atomic-tblgen.cfg"
             : "compile with the plugin: "
               "-fpass-plugin=libatomic-tblgen-plugin.so";
}

static std::string joinNames(PromiseSet Promises, StringRef Separator) {
  SmallVector<StringRef, 2> Names;
  for (const Word<Promise> &Each : words<Promise>())
    if (Promises.contains(Each.Value))
      Names.push_back(Each.Name);
  return join(Names, Separator);
}

static std::string spellPluginFlag(PromiseSet Promises) {
  return "-mllvm -atomic-promises=" + joinNames(Promises, ",");
}

std::string suggestPassWith(PromiseSet Promises, const Audience &For) {
  if (For.IsGenerated && !For.HasPlugin)
    return "run `atomic-ir fix --promises=" + joinNames(Promises, ",") + "`";
  return For.writesIR()
             ? "give the pass the promise " + joinNames(Promises, ",")
             : suggestPass(For) + " " + spellPluginFlag(Promises);
}

/// Empty unless the compiler has an option for each of the promises.
static std::string suggestOptions(const Case &C, PromiseSet Promises,
                                  const Audience &For) {
  SmallSetVector<StringRef, 2> Flags;
  SmallSetVector<StringRef, 2> Attributes;
  auto Options = listFacts("SourceOption", C);
  for (const Word<Promise> &Each : words<Promise>()) {
    if (!Promises.contains(Each.Value))
      continue;
    auto Option = find_if(Options, [&](const Fact &Rule) {
      return Rule.Promises.contains(Each.Value) &&
             Rule.get("Compiler") == For.Compiler &&
             is_contained({StringRef(), For.Extension}, Rule.get("Extension"));
    });
    if (Option == Options.end())
      return "";
    Flags.insert(Option->get("Flag"));
    Attributes.insert(Option->get("Attribute"));
  }
  std::string ByFlags = "compile with " + join(Flags, " ");
  if (For.InHeader || Attributes.size() != 1 || Attributes.front().empty())
    return ByFlags;
  // clang heeds only one such attribute on a block.
  return formatv("put it in a block marked [[{0}({1})]], or {2},",
                 Attributes.front(), joinNames(Promises, ", "), ByFlags);
}

std::string suggestPromises(const Case &C, PromiseSet Promises,
                            const Audience &For) {
  std::vector<std::string> Tags;
  for (const Fact &Rule : getFacts("Tag", *C.Arch))
    if (Promises.includes(Rule.When.Promised) &&
        !is_contained(Tags, "!" + Rule.get("Name").str()))
      Tags.push_back("!" + Rule.get("Name").str());
  if (Tags.empty())
    return "";
  if (For.writesIR())
    return "add " + joinWords(Tags, "and") +
           (For.IsGenerated ? ", or " + suggestPassWith(Promises, For) + ","
                            : "");
  std::string Options = suggestOptions(C, Promises, For);
  return Options.empty() ? suggestPassWith(Promises, For) : Options;
}

std::string suggestAboutFlushing(const Case &C, StringRef Repair,
                                 const Audience &For) {
  PromiseSet Flushing = {Promise::IgnoreDenormalMode};
  // Without an option of the compiler's own, both ways need the plugin.
  if (!For.writesIR() && !Repair.empty() &&
      suggestOptions(C, Flushing, For).empty())
    return formatv("{0}, and add {1} if flushing is acceptable", Repair,
                   spellPluginFlag(Flushing));
  return formatv("{0} if flushing is acceptable; if not, {1}",
                 suggestPromises(C, Flushing, For), Repair);
}

} // namespace atomic_tblgen::detail
