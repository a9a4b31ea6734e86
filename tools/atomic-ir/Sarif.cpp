//===- Sarif.cpp - Findings as SARIF 2.1.0 --------------------------------===//

#include "Sarif.h"
#include "Baseline.h"
#include "Core/Words/Messages.h"
#include "Core/Words/Printable.h"
#include "FindingHelp.h"
#include "LineHashes.h"
#include "Tool/Files.h"
#include "Tool/Program.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace atomic_tblgen::detail;

namespace atomic_tblgen::tool {

constexpr StringLiteral RootName = "SRCROOT";

/// The `id` of a result's only related location.
constexpr unsigned HeaderID = 1;

static std::string encodePath(StringRef Path) {
  std::string URI;
  for (char C : Path)
    if (isAlnum(C) || StringRef("/-._~").contains(C))
      URI += C;
    else
      URI += "%" + toHex(StringRef(&C, 1));
  return URI;
}

/// SARIF reads brackets as links, and braces as places for arguments.
static std::string escapeMessage(StringRef Text) {
  std::string Escaped;
  for (char C : toUTF8(Text)) {
    if (C == '[' || C == ']' || C == '\\')
      Escaped += '\\';
    else if (C == '{' || C == '}')
      Escaped += C;
    Escaped += C;
  }
  return Escaped;
}

static std::string composeMessage(const LineFinding &Found) {
  std::string Text = Found.Message.str();
  if (!Found.Processors.empty())
    Text += " (for " + join(Found.Processors, ", ") + ")";
  if (!Found.Fix.empty())
    Text += ". Fix: " + Found.Fix.str();
  Text = escapeMessage(Text);
  // GitHub shows a related location only where the message links to it.
  if (!Found.HeaderFile.empty())
    Text += formatv(". The atomic itself is in [{0}:{1}]({2})",
                    escapeMessage(sys::path::filename(Found.HeaderFile)),
                    Found.HeaderLine, HeaderID);
  return Text;
}

/// Debug info counts bytes, where SARIF counts characters.
static size_t toCharacters(size_t Column, StringRef Line) {
  return Column - count_if(Line.take_front(Column - 1),
                           [](char C) { return (C & 0xC0) == 0x80; });
}

namespace {

/// Holds no more than one result at a time.
class SarifWriter {
public:
  explicit SarifWriter(raw_ostream &OS) : OS(OS) { Buffer.SetBuffered(); }

  void writeLog(ArrayRef<LineFinding> Findings, ArrayRef<Notice> Notices,
                const AtomicCounts &Atomics);

private:
  std::string getPath(StringRef Directory, StringRef File) const {
    return getFullPath(Root, getFullPath(Directory, File));
  }
  void flush();
  void writeText(StringRef Key, StringRef Text);
  void writeOnly(StringRef Key, json::OStream::Block Members);
  void writePlace(StringRef Path, unsigned Line, unsigned Column,
                  StringRef Source);
  void writeFingerprints(const LineFinding &Found, StringRef Path);
  void writeResult(const LineFinding &Found);
  void writeRule(const FindingInfo &Kind);
  void writeTool();
  void writeInvocation(ArrayRef<Notice> Notices);

  raw_ostream &OS;
  std::string Pending;
  raw_string_ostream Buffer{Pending};
  json::OStream J{Buffer, /*IndentSize=*/2};
  std::string Root = StringRef(getWorkingDirectory()).rtrim('/').str() + "/";
  DenseMap<uint64_t, unsigned> Repeats;
  LineHashes Hashes;
};

} // namespace

void SarifWriter::flush() {
  Buffer.flush();
  printJSON(OS, Pending);
  Pending.clear();
}

void SarifWriter::writeText(StringRef Key, StringRef Text) {
  J.attributeObject(Key, [&] { J.attribute("text", Text); });
}

/// An array of one object.
void SarifWriter::writeOnly(StringRef Key, json::OStream::Block Members) {
  J.attributeArray(Key, [&] { J.object(Members); });
}

/// The region ends with its line, whose text is \p Source if that is known.
void SarifWriter::writePlace(StringRef Path, unsigned Line, unsigned Column,
                             StringRef Source) {
  J.attributeObject("physicalLocation", [&] {
    J.attributeObject("artifactLocation", [&] {
      bool IsInside = Path.consume_front(Root);
      J.attribute("uri", (IsInside ? "" : "file://") + encodePath(Path));
      if (IsInside)
        J.attribute("uriBaseId", RootName);
    });
    if (!Line)
      return;
    J.attributeObject("region", [&] {
      Column = std::max(Column, 1U);
      Source = Source.rtrim();
      J.attribute("startLine", Line);
      J.attribute("startColumn", toCharacters(Column, Source));
      J.attribute("endLine", Line);
      if (Column <= Source.size())
        J.attribute("endColumn", toCharacters(Source.size() + 1, Source));
    });
  });
}

void SarifWriter::writeFingerprints(const LineFinding &Found, StringRef Path) {
  BaselineEntry Own = toBaselineEntry(Found);
  std::string What = Own.Source.empty() ? Own.Operation : Own.Source;
  erase(What, ' ');
  uint64_t Hash = xxh3_64bits(join_items('\0', sys::path::filename(Own.File),
                                         Own.Function, Own.ID, What));
  J.attributeObject("partialFingerprints", [&] {
    J.attribute("atomicSite/v1",
                formatv("{0:x-16}:{1}", Hash, ++Repeats[Hash]).str());
    if (std::string OfLine = Hashes.find(Path, Found.Line); !OfLine.empty())
      J.attribute("primaryLocationLineHash", OfLine);
  });
}

void SarifWriter::writeResult(const LineFinding &Found) {
  std::string Path = getPath(Found.Directory, Found.File);
  J.attribute("ruleId", getName(Found.ID));
  J.attribute("ruleIndex", unsigned(Found.ID));
  J.attribute("level", getName(Found.Severity));
  writeText("message", composeMessage(Found));
  writeOnly("locations", [&] {
    writePlace(Path, Found.Line, Found.Column, Found.SourceLine);
    writeOnly("logicalLocations", [&] {
      J.attribute("kind", "function");
      J.attribute("fullyQualifiedName", toUTF8(demangle(Found.Function)));
      J.attribute("decoratedName", toUTF8(Found.Function));
    });
  });
  if (!Found.HeaderFile.empty())
    writeOnly("relatedLocations", [&] {
      J.attribute("id", HeaderID);
      writePlace(getPath(Found.Directory, Found.HeaderFile), Found.HeaderLine,
                 Found.HeaderColumn, "");
      writeText("message", "the atomic itself is in this header");
    });
  J.attribute("occurrenceCount", Found.Count);
  writeFingerprints(Found, Path);
  J.attributeObject("properties", [&] {
    J.attribute("instruction", toUTF8(Found.Instruction));
    if (!Found.Fix.empty())
      J.attribute("fix", toUTF8(Found.Fix));
  });
}

void SarifWriter::writeRule(const FindingInfo &Kind) {
  J.attribute("id", Kind.Name);
  J.attribute("name", Kind.Enumerator);
  writeText("shortDescription", Kind.Summary);
  writeText("fullDescription", explain(Kind.ID));
  J.attributeObject("help", [&] {
    for (StringRef Format : {"text", "markdown"})
      J.attribute(Format, getHelp(Kind.ID));
  });
  J.attributeObject("defaultConfiguration",
                    [&] { J.attribute("level", getName(Kind.Severity)); });
}

/// With every rule, so that they do not change from run to run.
void SarifWriter::writeTool() {
  J.attributeObject("driver", [&] {
    J.attribute("name", getProgramName());
    J.attribute("version", getProgramVersion());
    J.attributeArray("rules", [&] {
      for (const FindingInfo &Each : getFindingKinds())
        J.object([&] { writeRule(Each); });
    });
  });
}

void SarifWriter::writeInvocation(ArrayRef<Notice> Notices) {
  J.attribute("executionSuccessful", none_of(Notices, [](const Notice &Each) {
                return Each.Severity == SeverityKind::Error;
              }));
  J.attributeObject("workingDirectory",
                    [&] { J.attribute("uri", "file://" + encodePath(Root)); });
  J.attributeArray("toolExecutionNotifications", [&] {
    for (const Notice &Each : Notices)
      J.object([&] {
        J.attribute("level", getName(Each.Severity));
        writeText("message", escapeMessage(Each.Message));
      });
  });
}

void SarifWriter::writeLog(ArrayRef<LineFinding> Findings,
                           ArrayRef<Notice> Notices,
                           const AtomicCounts &Atomics) {
  auto WriteRun = [&] {
    J.attributeObject("tool", [&] { writeTool(); });
    writeOnly("invocations", [&] { writeInvocation(Notices); });
    J.attribute("columnKind", "unicodeCodePoints");
    J.attributeObject("originalUriBaseIds", [&] {
      J.attributeObject(
          RootName, [&] { J.attribute("uri", "file://" + encodePath(Root)); });
    });
    J.attributeObject("properties", [&] {
      J.attribute("judged", Atomics.Judged);
      J.attribute("unread", Atomics.Unread);
    });
    J.attributeArray("results", [&] {
      for (const LineFinding &Each : Findings) {
        J.object([&] { writeResult(Each); });
        flush();
      }
    });
  };
  J.object([&] {
    J.attribute("$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/"
                           "errata01/os/schemas/sarif-schema-2.1.0.json");
    J.attribute("version", "2.1.0");
    writeOnly("runs", WriteRun);
  });
  flush();
  OS << '\n';
}

void printSarif(raw_ostream &OS, ArrayRef<LineFinding> Findings,
                ArrayRef<Notice> Notices, const AtomicCounts &Atomics) {
  SarifWriter(OS).writeLog(Findings, Notices, Atomics);
}

} // namespace atomic_tblgen::tool
