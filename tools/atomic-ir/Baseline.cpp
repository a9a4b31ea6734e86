//===- Baseline.cpp - Findings that a project has accepted ----------------===//

#include "Baseline.h"
#include "Analysis/Libraries.h"
#include "Core/Words/Messages.h"
#include "Core/Words/Printable.h"
#include "Tool/Files.h"
#include "Tool/Text.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace atomic_tblgen::detail;

namespace atomic_tblgen::tool {

constexpr int FormatVersion = 2;
constexpr StringLiteral FormatName = "atomic-ir baseline";

namespace {

/// A finding's file, by the names that an entry may have for it.
struct FileNames {
  explicit FileNames(const LineFinding &Found);

  std::string Full;
  /// The end of Full that the compiler's directory does not share. It stays the
  /// same when the checkout moves.
  std::string Tail;
  bool IsHere = false; ///< It is under the working directory.
  std::string Stored;  ///< What a new entry calls it.
};

} // namespace

static std::string getRooted(StringRef Path) {
  static const std::string Here = getWorkingDirectory();
  return getFullPath(Here, Path);
}

static bool consumeFolder(StringRef &Path, StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/').str() + "/");
}

FileNames::FileNames(const LineFinding &Found)
    : Full(toUTF8(getRooted(getFullPath(Found.Directory, Found.File)))) {
  std::string Compiler = toUTF8(getRooted(Found.Directory));
  StringRef Shared =
      Found.Directory.empty() ? sys::path::parent_path(Full) : Compiler;
  StringRef Rest = Full;
  while (!consumeFolder(Rest, Shared) && !Shared.empty())
    Shared = sys::path::parent_path(Shared);
  Tail = Rest;
  Rest = Full;
  IsHere = consumeFolder(Rest, toUTF8(getRooted("")));
  bool HasCheckout = !Found.Directory.empty() && Shared.size() > 1;
  Stored = IsHere ? Rest.str() : HasCheckout ? Tail : Full;
}

BaselineEntry toBaselineEntry(const LineFinding &Found) {
  constexpr size_t MaxSourceBytes = 400;
  SmallVector<StringRef, 16> Words;
  // Values in IR are renumbered by any edit.
  if (Found.InSource)
    SplitString(Found.SourceLine.ltrim().take_front(MaxSourceBytes), Words);
  return {FileNames(Found).Stored, toUTF8(Found.Routine),
          getName(Found.ID).str(), toUTF8(join(Words, " ")),
          toUTF8(Found.Operation)};
}

namespace {

/// What one entry accepts: the findings of one kind on one line.
struct Spot {
  BaselineEntry Own;
  FileNames File;
  StringRef Library;
  bool IsAccepted = false;
};

struct Spots {
  /// With \p ByUser, a toolkit's line has a spot for each function that it was
  /// compiled into. No line of the user's is known to lead there, so only that
  /// tells a later use from the accepted ones.
  Spots(ArrayRef<LineFinding> Findings, bool ByUser);

  std::vector<Spot> All;
  /// For each finding, its functions with their spots.
  std::vector<SmallVector<std::pair<StringRef, size_t>, 1>> OfFinding;
};

} // namespace

Spots::Spots(ArrayRef<LineFinding> Findings, bool ByUser) {
  std::map<std::tuple<unsigned, std::string, FindingKind, StringRef, StringRef>,
           size_t>
      OfLine;
  for (const LineFinding &Each : Findings) {
    Spot New{toBaselineEntry(Each), FileNames(Each), Each.Library};
    bool IsSplit = ByUser && Each.InSource && isToolkitHeader(New.File.Full);
    SmallVector<StringRef, 1> Functions{Each.Function};
    append_range(Functions, Each.OtherFunctions);
    auto &Uses = OfFinding.emplace_back();
    for (StringRef Function : Functions) {
      StringRef User = IsSplit ? getLastingName(Function) : "";
      size_t Index = All.size();
      if (Each.InSource)
        Index = OfLine
                    .try_emplace(
                        {Each.Line, New.File.Full, Each.ID, User, Each.Library},
                        Index)
                    .first->second;
      if (Index == All.size())
        All.emplace_back(New).Own.User = toUTF8(User);
      Uses.emplace_back(Function, Index);
    }
  }
}

static Expected<json::Value> parseLine(StringRef Line) {
  // LLVM's parser recurses without a limit.
  constexpr size_t MaxBrackets = 1000;
  if (Line.count('[') + Line.count('{') > MaxBrackets)
    return makeError("the line has more than {0} brackets", MaxBrackets);
  return json::parse(Line);
}

static Error readHeader(StringRef Line, int64_t &Version) {
  std::optional<json::Value> Parsed = expectedToOptional(parseLine(Line));
  const json::Object *Keys = Parsed ? Parsed->getAsObject() : nullptr;
  if (!Keys || Keys->getString("format") != FormatName)
    return makeError("this is no baseline, as --write-baseline makes one");
  Version = Keys->getInteger("format_version").value_or(0);
  if (Version < 1 || Version > FormatVersion)
    return makeError(
        "this program reads only format_version 1 to {0} of a baseline",
        FormatVersion);
  return Error::success();
}

static Error readEntry(StringRef Line, BaselineEntry &Entry) {
  Expected<json::Value> Parsed = parseLine(Line);
  if (!Parsed)
    return Parsed.takeError();
  json::Path::Root Place("entry");
  json::ObjectMapper Keys(*Parsed, Place);
  if (Keys && Keys.map("file", Entry.File) &&
      Keys.map("function", Entry.Function) && Keys.map("id", Entry.ID) &&
      Keys.mapOptional("source", Entry.Source) &&
      Keys.mapOptional("operation", Entry.Operation) &&
      Keys.mapOptional("in", Entry.User))
    return Error::success();
  return Place.getError();
}

Expected<Baseline> readBaseline(StringRef Path) {
  Expected<std::unique_ptr<MemoryBuffer>> Text = readText(Path);
  if (!Text)
    return Text.takeError();
  Baseline Read;
  for (line_iterator Line(**Text); !Line.is_at_end(); ++Line) {
    if (Line->trim().empty())
      continue;
    if (Error Err = Read.Version ? readEntry(*Line, Read.Entries.emplace_back())
                                 : readHeader(*Line, Read.Version))
      return createFileError(Path, Line.line_number(), std::move(Err));
  }
  return Read;
}

Error writeBaseline(StringRef Path, ArrayRef<LineFinding> Findings) {
  // As when the flag has taken the first input for its file.
  if (namesRegularFile(Path)) {
    ErrorOr<std::unique_ptr<MemoryBuffer>> Old = MemoryBuffer::getFile(Path);
    if (Old && !(*Old)->getBuffer().trim().empty() &&
        !(*Old)->getBuffer().contains(("\"" + FormatName + "\"").str()))
      return createFileError(
          Path, makeError("this is no baseline, so it is not replaced"));
  }
  std::vector<BaselineEntry> Entries;
  StringSet<> Libraries;
  for (Spot &Each : Spots(Findings, /*ByUser=*/true).All)
    if (Each.Library.empty())
      Entries.push_back(std::move(Each.Own));
    else if (Libraries.insert(Each.Library).second)
      Entries.push_back({"", toUTF8(Each.Library),
                         getName(FindingKind::SystemCode).str(), "", ""});
  sort(Entries, [](const BaselineEntry &L, const BaselineEntry &R) {
    return std::tie(L.File, L.Function, L.ID, L.Source, L.Operation, L.User) <
           std::tie(R.File, R.Function, R.ID, R.Source, R.Operation, R.User);
  });
  std::string Text;
  raw_string_ostream OS(Text);
  OS << json::Object{{"format", FormatName}, {"format_version", FormatVersion}}
     << '\n';
  for (const BaselineEntry &Each : Entries) {
    json::Object Keys{{"file", Each.File},
                      {"function", Each.Function},
                      {"id", Each.ID},
                      {"operation", Each.Operation}};
    if (!Each.Source.empty())
      Keys["source"] = Each.Source;
    if (!Each.User.empty())
      Keys["in"] = Each.User;
    printJSONLine(OS, std::move(Keys));
  }
  return writeFile(Path, Text);
}

static bool endsWithPath(StringRef Path, StringRef End) {
  return Path.consume_back(End) && Path.ends_with("/");
}

/// Whether an entry's \p Path may mean \p File, if the checkout or the working
/// directory has moved since the entry was written.
static bool mayHaveMoved(StringRef Path, const FileNames &File,
                         int64_t Version) {
  // Version 1 has the compiler's name for a file, and that is often a full one.
  if (sys::path::is_absolute(Path))
    return endsWithPath(Path, File.Tail) &&
           (Version == 1 || !sys::fs::exists(Path));
  StringRef End = Path;
  while (End.consume_front("../"))
    ;
  // A path that still leads to a file of this checkout means that file.
  return endsWithPath(File.Full, getFullPath("", End)) &&
         (!File.IsHere || !sys::fs::exists(Path) ||
          getRooted(Path) == File.Full || (Version == 1 && Path == File.Tail));
}

namespace {

/// What is compared of the line itself. Where one side lacks the source, the
/// operation stands in for it.
enum class Compared { SameSource, EntryLacksSource, FindingLacksSource };

} // namespace

/// Nothing if \p Of takes no part in this round.
static std::optional<std::string> getKey(const BaselineEntry &Of,
                                         Compared Round, bool IsEntry) {
  bool BySource = Round == Compared::SameSource;
  bool MustLack = Round == (IsEntry ? Compared::EntryLacksSource
                                    : Compared::FindingLacksSource);
  if (Of.Source.empty() ? BySource : MustLack)
    return std::nullopt;
  std::string What = BySource ? Of.Source : Of.Operation;
  erase(What, ' ');
  return join_items('\0', sys::path::filename(Of.File), Of.Function, Of.ID,
                    What, Of.User);
}

/// Gives each of the \p Unused entries to a spot that it fits.
static void match(const Baseline &Accepted, Compared Round, bool SamePath,
                  BitVector &Unused, MutableArrayRef<Spot> All) {
  // By key and path. Entries that agree in both are alike, so any will do.
  std::map<std::pair<std::string, StringRef>, SmallVector<unsigned, 1>> Waiting;
  for (unsigned Index : Unused.set_bits())
    if (auto Key = getKey(Accepted.Entries[Index], Round, /*IsEntry=*/true))
      Waiting[{*Key, Accepted.Entries[Index].File}].push_back(Index);
  for (Spot &Each : All) {
    if (Each.IsAccepted || Waiting.empty())
      continue;
    std::optional<std::string> Key = getKey(Each.Own, Round, /*IsEntry=*/false);
    if (!Key)
      continue;
    auto Fit = SamePath ? Waiting.find({*Key, Each.Own.File})
                        : Waiting.lower_bound({*Key, ""});
    auto HasKey = [&] {
      return Fit != Waiting.end() && Fit->first.first == *Key;
    };
    while (!SamePath && HasKey() &&
           !mayHaveMoved(Fit->first.second, Each.File, Accepted.Version))
      ++Fit;
    if (!HasKey())
      continue;
    Each.IsAccepted = true;
    Unused.reset(Fit->second.pop_back_val());
    if (Fit->second.empty())
      Waiting.erase(Fit);
  }
}

/// An old entry may stand on a line of a language's library, whose findings are
/// now reported at each use. Returns whether it has accepted any.
static bool acceptUses(const BaselineEntry &Entry,
                       ArrayRef<LineFinding> Findings, Spots &Found) {
  unsigned Line = 0;
  for (auto [Each, Uses] : zip(Findings, Found.OfFinding)) {
    Spot &At = Found.All[Uses.front().second];
    if (At.IsAccepted || At.Own.ID != Entry.ID ||
        !isLanguageLibrary(getFullPath(Each.Directory, Each.HeaderFile)) ||
        sys::path::filename(Each.HeaderFile) != sys::path::filename(Entry.File))
      continue;
    if (!Line && Each.Operation == Entry.Operation)
      Line = Each.HeaderLine;
    At.IsAccepted = Each.HeaderLine == Line;
  }
  return Line != 0;
}

/// An entry for a library's note accepts all that the note would stand for.
static void acceptLibraries(const Baseline &Accepted, BitVector &Unused,
                            MutableArrayRef<Spot> All) {
  StringMap<size_t> Entries;
  for (auto [Index, Entry] : enumerate(Accepted.Entries))
    if (Entry.ID == getName(FindingKind::SystemCode))
      Entries[Entry.Function] = Index;
  for (Spot &Each : All)
    if (auto Entry = Entries.find(toUTF8(Each.Library));
        !Each.Library.empty() && Entry != Entries.end()) {
      Each.IsAccepted = true;
      Unused.reset(Entry->second);
    }
}

size_t removeAccepted(const Baseline &Accepted,
                      std::vector<LineFinding> &Findings) {
  Spots Found(Findings, /*ByUser=*/Accepted.Version > 1);
  BitVector Unused(Accepted.Entries.size(), true);
  // The stricter rounds come first, so that a loose match does not take an
  // entry that fits another finding exactly.
  for (bool SamePath : {true, false})
    for (Compared Round : {Compared::SameSource, Compared::EntryLacksSource,
                           Compared::FindingLacksSource})
      match(Accepted, Round, SamePath, Unused, Found.All);
  for (auto [Index, Entry] : enumerate(Accepted.Entries))
    if (Unused[Index] && Entry.User.empty() &&
        isLanguageLibrary("/" + Entry.File) &&
        acceptUses(Entry, Findings, Found))
      Unused.reset(Index);
  acceptLibraries(Accepted, Unused, Found.All);

  std::vector<LineFinding> New;
  for (auto [Each, Uses] : zip(Findings, Found.OfFinding)) {
    erase_if(Uses, [&](auto Use) { return Found.All[Use.second].IsAccepted; });
    if (Uses.empty())
      continue;
    Each.Function = Uses.front().first;
    Each.OtherFunctions = to_vector<0>(make_first_range(drop_begin(Uses)));
    New.push_back(std::move(Each));
  }
  Findings = std::move(New);
  return Unused.count();
}

bool acceptsEveryUse(const Baseline &Accepted) {
  return Accepted.Version == 1 &&
         any_of(Accepted.Entries, [](const BaselineEntry &Each) {
           return isToolkitHeader(Each.File);
         });
}

} // namespace atomic_tblgen::tool
