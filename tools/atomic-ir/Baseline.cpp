//===- Baseline.cpp - Findings that a project has accepted ----------------===//

#include "Baseline.h"
#include "Core/Words/Messages.h"
#include "Tool/Files.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace atomic_tblgen::detail;

namespace atomic_tblgen::tool {

constexpr int FormatVersion = 1;
constexpr StringLiteral FormatName = "atomic-ir baseline";

/// From the working directory if it is inside that, so that checkouts agree.
static std::string getShortPath(StringRef File) {
  static const std::string Here = getWorkingDirectory() + "/";
  File.consume_front(Here);
  return sys::path::remove_leading_dotslash(File).str();
}

Mark getMark(const LineFinding &Found) {
  constexpr size_t MaxSourceBytes = 400;
  SmallVector<StringRef, 16> Words;
  // Values in IR are renumbered by any edit.
  if (Found.InSource)
    SplitString(Found.SourceLine.ltrim().take_front(MaxSourceBytes), Words);
  return {toUTF8(getShortPath(Found.File)), toUTF8(Found.Routine),
          getName(Found.ID).str(), toUTF8(join(Words, " ")),
          toUTF8(Found.Operation)};
}

/// For each finding, the first one of its kind on its line.
static std::vector<size_t> findLeaders(ArrayRef<LineFinding> Findings) {
  std::map<std::tuple<unsigned, std::string, FindingKind>, size_t> First;
  std::vector<size_t> Leaders;
  for (auto [Index, Each] : enumerate(Findings))
    Leaders.push_back(
        Each.InSource
            ? First
                  .try_emplace({Each.Line,
                                getFullPath(Each.Directory, Each.File),
                                Each.ID},
                               Index)
                  .first->second
            : Index);
  return Leaders;
}

Baseline makeBaseline(ArrayRef<LineFinding> Findings) {
  Baseline Entries;
  for (auto [Index, Leader] : enumerate(findLeaders(Findings)))
    if (Index == Leader)
      Entries.push_back(getMark(Findings[Index]));
  sort(Entries, [](const Mark &L, const Mark &R) {
    return std::tie(L.File, L.Function, L.ID, L.Source, L.Operation) <
           std::tie(R.File, R.Function, R.ID, R.Source, R.Operation);
  });
  return Entries;
}

static Expected<json::Value> parseLine(StringRef Line) {
  // LLVM's parser recurses without a limit.
  constexpr size_t MaxBrackets = 1000;
  if (Line.count('[') + Line.count('{') > MaxBrackets)
    return makeError("the line has more than {0} brackets", MaxBrackets);
  return json::parse(Line);
}

static Error checkHeader(StringRef Line) {
  std::optional<json::Value> Parsed = expectedToOptional(parseLine(Line));
  const json::Object *Keys = Parsed ? Parsed->getAsObject() : nullptr;
  if (!Keys || Keys->getString("format") != FormatName)
    return makeError("this is no baseline, as --write-baseline makes one");
  if (Keys->getInteger("format_version") != FormatVersion)
    return makeError("this program reads only format_version {0} of a baseline",
                     FormatVersion);
  return Error::success();
}

static Error readEntry(StringRef Line, Mark &Entry) {
  Expected<json::Value> Parsed = parseLine(Line);
  if (!Parsed)
    return Parsed.takeError();
  json::Path::Root Place("entry");
  json::ObjectMapper Keys(*Parsed, Place);
  if (Keys && Keys.map("file", Entry.File) &&
      Keys.map("function", Entry.Function) && Keys.map("id", Entry.ID) &&
      Keys.mapOptional("source", Entry.Source) &&
      Keys.mapOptional("operation", Entry.Operation))
    return Error::success();
  return Place.getError();
}

Expected<Baseline> readBaseline(StringRef Path) {
  Expected<std::unique_ptr<MemoryBuffer>> Text = readText(Path);
  if (!Text)
    return Text.takeError();
  Baseline Entries;
  bool IsFirst = true;
  for (line_iterator Line(**Text); !Line.is_at_end(); ++Line) {
    if (Line->trim().empty())
      continue;
    if (Error Err = std::exchange(IsFirst, false)
                        ? checkHeader(*Line)
                        : readEntry(*Line, Entries.emplace_back()))
      return createFileError(Path, Line.line_number(), std::move(Err));
  }
  return Entries;
}

Error writeBaseline(StringRef Path, const Baseline &Entries) {
  // As when the flag has taken the first input for its file.
  if (namesRegularFile(Path)) {
    ErrorOr<std::unique_ptr<MemoryBuffer>> Old = MemoryBuffer::getFile(Path);
    if (Old && !(*Old)->getBuffer().trim().empty() &&
        !(*Old)->getBuffer().contains(("\"" + FormatName + "\"").str()))
      return createFileError(
          Path, makeError("this is no baseline, so it is not replaced"));
  }
  std::string Text;
  raw_string_ostream OS(Text);
  OS << json::Object{{"format", FormatName}, {"format_version", FormatVersion}}
     << '\n';
  for (const Mark &Each : Entries) {
    json::Object Keys{{"file", Each.File},
                      {"function", Each.Function},
                      {"id", Each.ID},
                      {"operation", Each.Operation}};
    if (!Each.Source.empty())
      Keys["source"] = Each.Source;
    OS << std::move(Keys) << '\n';
  }
  return writeFile(Path, Text);
}

namespace {

/// One round of matching. The stricter rounds come first, so that a loose match
/// does not take an entry that fits another finding exactly.
struct Round {
  bool WholePath;
  /// If not, that side's source must be unknown, or is disregarded when the
  /// other's is.
  enum { SameSource, EntryLacksSource, FindingLacksSource } Text;

  std::optional<std::string> getKey(const Mark &Of, bool IsEntry) const {
    bool MustLack = Text == (IsEntry ? EntryLacksSource : FindingLacksSource);
    if (Of.Source.empty() ? Text == SameSource : MustLack)
      return std::nullopt;
    std::string What = Text == SameSource ? Of.Source : Of.Operation;
    erase(What, ' ');
    return join_items(
        '\0', WholePath ? StringRef(Of.File) : sys::path::filename(Of.File),
        Of.Function, Of.ID, What);
  }
};

} // namespace

size_t removeAccepted(const Baseline &Entries,
                      std::vector<LineFinding> &Findings) {
  std::vector<size_t> Leaders = findLeaders(Findings);
  std::vector<Mark> Marks;
  transform(Findings, std::back_inserter(Marks), getMark);
  BitVector Accepted(Findings.size());
  BitVector Unused(Entries.size(), true);
  for (bool WholePath : {true, false})
    for (auto Text : {Round::SameSource, Round::EntryLacksSource,
                      Round::FindingLacksSource}) {
      Round Rule{WholePath, Text};
      StringMap<std::vector<size_t>> Waiting;
      for (size_t Index : Unused.set_bits())
        if (std::optional<std::string> Key =
                Rule.getKey(Entries[Index], /*IsEntry=*/true))
          Waiting[*Key].push_back(Index);
      for (auto [Index, Leader] : enumerate(Leaders)) {
        if (Index != Leader || Accepted[Index])
          continue;
        std::optional<std::string> Key =
            Rule.getKey(Marks[Index], /*IsEntry=*/false);
        auto Match = Key ? Waiting.find(*Key) : Waiting.end();
        if (Match == Waiting.end() || Match->second.empty())
          continue;
        Accepted.set(Index);
        Unused.reset(Match->second.back());
        Match->second.pop_back();
      }
    }

  std::vector<LineFinding> New;
  for (auto [Each, Leader] : zip(Findings, Leaders))
    if (!Accepted[Leader])
      New.push_back(std::move(Each));
  Findings = std::move(New);
  return Unused.count();
}

} // namespace atomic_tblgen::tool
