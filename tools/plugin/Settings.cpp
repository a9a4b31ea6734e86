//===- Settings.cpp - The plugin's flags ----------------------------------===//

#include "Settings.h"
#include "Analysis/Places.h"
#include "Core/Words/WordTable.h"
#include "Input/ModuleReader.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace atomic_tblgen::detail;

namespace atomic_tblgen::plugin {

static cl::opt<Mode> ModeFlag(
    "atomic-mode", cl::init(Mode::Fix),
    cl::desc("What to do with the atomics that LLVM would get wrong"),
    cl::values(clEnumValN(Mode::Check, "check", "Warn, and change nothing"),
               clEnumValN(Mode::Fix, "fix", "Repair them (the default)"),
               clEnumValN(Mode::Both, "both", "Warn, and repair them")));
static cl::list<std::string>
    PromisesFlag("atomic-promises", cl::CommaSeparated, cl::value_desc("list"),
                 cl::desc("What atomic-fix may assume of every atomic"));
static cl::list<std::string>
    IgnoreFlag("atomic-ignore", cl::CommaSeparated, cl::value_desc("ids"),
               cl::desc("Neither report nor repair these findings"));
static cl::list<std::string> SystemHeadersFlag(
    "atomic-system-headers", cl::value_desc("directory"),
    cl::desc("Warn of an atomic in these headers at the line that uses it"));

/// atomic-tblgen.cfg needs these options in one linker each, but clang hands
/// them to other programs too. There they do nothing.
static bool acceptLinkerOptions() {
  static constexpr StringRef Names[] = {"load", "load-pass-plugin"};
  static std::optional<cl::list<std::string>> Accepted[std::size(Names)];
  for (auto [Option, Name] : zip_equal(Accepted, Names))
    if (!cl::getRegisteredOptions().count(Name))
      Option.emplace(Name, cl::ReallyHidden);
  return true;
}
[[maybe_unused]] static const bool AcceptsLinkerOptions = acceptLinkerOptions();

template <typename EnumT, typename NamesT>
static Expected<EnumSet<EnumT>> parseSet(StringRef What, const NamesT &Names) {
  EnumSet<EnumT> Set;
  for (StringRef Name : Names) {
    if (Name.trim().empty())
      continue;
    Expected<EnumT> Member = parseWord<EnumT>(What, Name.trim());
    if (!Member)
      return Member.takeError();
    Set.insert(*Member);
  }
  return Set;
}

template <typename EnumT> static std::string spell(EnumSet<EnumT> Set) {
  SmallVector<StringRef, 4> Names;
  for (const Word<EnumT> &Each : words<EnumT>())
    if (Set.contains(Each.Value))
      Names.push_back(Each.Name);
  return join(Names, ",");
}

static StringRef spell(Mode Does) {
  return ModeFlag.getParser().getOption(unsigned(Does));
}

/// The different values that \p M's functions have noted for \p Flag.
static SmallSetVector<StringRef, 2> listNoted(const Module &M,
                                              const cl::Option &Flag) {
  SmallSetVector<StringRef, 2> Values;
  for (const Function &F : M)
    if (Attribute Note = F.getFnAttribute(Flag.ArgStr); Note.isValid())
      Values.insert(Note.getValueAsString());
  return Values;
}

static Mode getMode(const Module &M) {
  if (!ModeFlag.getNumOccurrences())
    if (auto Noted = listNoted(M, ModeFlag); Noted.size() == 1)
      for (Mode Each : {Mode::Check, Mode::Both})
        if (Noted.front() == spell(Each))
          return Each;
  return ModeFlag;
}

template <typename EnumT>
static Expected<EnumSet<EnumT>> getSet(const Module &M, StringRef What,
                                       const cl::list<std::string> &Flag) {
  auto Noted = listNoted(M, Flag);
  if (Flag.getNumOccurrences() || Noted.empty())
    return parseSet<EnumT>(What, Flag);
  auto Agreed = EnumSet<EnumT>::all();
  for (StringRef Names : Noted) {
    Expected<EnumSet<EnumT>> Own = parseSet<EnumT>(What, split(Names, ','));
    if (!Own)
      return Own;
    Agreed = Agreed & *Own;
  }
  return Agreed;
}

/// Whether an atomic comes from a file that was compiled without us.
static bool hasUnnotedAtomic(const Module &M) {
  return any_of(make_first_range(findSites(M, Catalog::builtin(), {})),
                [](const Instruction *I) {
                  return !I->getFunction()->hasFnAttribute(PromisesFlag.ArgStr);
                });
}

Expected<Settings> getSettings(const Module &M) {
  Settings Chosen;
  Chosen.Does = getMode(M);
  if (Error Err =
          getSet<Promise>(M, "promise", PromisesFlag).moveInto(Chosen.Promises))
    return std::move(Err);
  if (Error Err = getSet<FindingKind>(M, "finding", IgnoreFlag)
                      .moveInto(Chosen.Ignored))
    return std::move(Err);
  if (!Chosen.Promises.empty() && PromisesFlag.empty() && hasUnnotedAtomic(M))
    Chosen.Promises = {};
  for (StringRef Directory : SystemHeadersFlag) {
    SmallString<256> Path(Directory);
    if (std::error_code Failure = sys::fs::make_absolute(Path))
      return createFileError(Directory, Failure);
    Chosen.SystemHeaders.push_back(getFullPath("", Path));
  }
  return Chosen;
}

void noteSettings(Module &M, const Settings &Chosen) {
  AttrBuilder Notes(M.getContext());
  Notes.addAttribute(ModeFlag.ArgStr, spell(Chosen.Does));
  Notes.addAttribute(PromisesFlag.ArgStr, spell(Chosen.Promises));
  Notes.addAttribute(IgnoreFlag.ArgStr, spell(Chosen.Ignored));
  for (Function &F : M)
    if (!F.isDeclaration())
      F.addFnAttrs(Notes);
}

bool hasNotedSettings(const Module &M) {
  return !listNoted(M, ModeFlag).empty();
}

} // namespace atomic_tblgen::plugin
