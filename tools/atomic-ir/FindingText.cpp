//===- FindingText.cpp - Findings for people ------------------------------===//

#include "FindingText.h"
#include "Core/Words/Messages.h"
#include "Core/Words/Printable.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Unicode.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace atomic_tblgen::detail;

namespace atomic_tblgen::tool {

static void printPlace(raw_ostream &OS, StringRef File, unsigned Line,
                       unsigned Column) {
  WithColor Bold(OS, raw_ostream::SAVEDCOLOR, /*Bold=*/true);
  OS << makePrintable(File);
  for (unsigned Number : {Line, Column})
    if (Number)
      OS << ':' << Number;
  OS << ": ";
}

static void printSourceLine(raw_ostream &OS, const LineFinding &Found) {
  // On each side of the caret, since a generated line can be very long.
  constexpr size_t MaxShown = 160;
  StringRef Line = Found.SourceLine.rtrim();
  StringRef Left = Line.take_front(
      Found.Column ? Found.Column - 1 : Line.find_first_not_of(" \t"));
  StringRef Right = Line.drop_front(Left.size());
  std::string Before = (Left.size() > MaxShown ? "..." : "") +
                       makePrintable(Left.take_back(MaxShown));
  std::string Number = formatv("{0,5}", Found.Line);
  OS << Number << " | " << Before << makePrintable(Right.take_front(MaxShown))
     << (Right.size() > MaxShown ? "...\n" : "\n");
  OS.indent(Number.size()) << " | ";
  OS.indent(sys::unicode::columnWidthUTF8(Before));
  WithColor(OS, raw_ostream::GREEN, /*Bold=*/true) << '^';
  OS << '\n';
}

void print(raw_ostream &OS, const LineFinding &Found, StringRef Label) {
  static constexpr HighlightColor Colors[] = {
      HighlightColor::Error, HighlightColor::Warning, HighlightColor::Note};
  printPlace(OS, Found.File, Found.Line, Found.Column);
  WithColor(OS, Colors[unsigned(Found.Severity)])
      << (Label.empty() ? getName(Found.Severity) : Label) << ": ";
  OS << makePrintable(Found.Message) << " [" << getName(Found.ID) << "]\n";
  if (!Found.SourceLine.empty())
    printSourceLine(OS, Found);

  std::string Name =
      Found.InSource ? demangle(Found.Function) : Found.Function.str();
  OS << "  in "
     << (Name.empty() ? "a function without a name"
                      : makePrintable(quote(Name)));
  if (!Found.Processors.empty())
    OS << " for " << makePrintable(join(Found.Processors, ", "));
  if (Found.Count > 1)
    OS << " (" << Found.Count << " times)";
  if (!Found.Instruction.empty() &&
      Found.Instruction != Found.SourceLine.ltrim())
    OS << ": " << makePrintable(Found.Instruction);
  OS << '\n';
  if (!Found.Fault.empty())
    OS << "  fault in LLVM: " << Found.Fault << '\n';
  if (!Found.Fix.empty())
    OS << "  fix: " << makePrintable(Found.Fix) << '\n';
  if (Found.HeaderFile.empty())
    return;
  printPlace(OS, Found.HeaderFile, Found.HeaderLine, Found.HeaderColumn);
  WithColor(OS, HighlightColor::Note) << "note: ";
  OS << "the atomic itself is in this header\n";
}

std::string countOf(size_t Count, StringRef Noun) {
  return formatv("{0} {1}{2}", Count, Noun, Count == 1 ? "" : "s");
}

std::string summarize(ArrayRef<LineFinding> Findings) {
  std::map<SeverityKind, size_t> Counts;
  for (const LineFinding &Each : Findings)
    ++Counts[Each.Severity];
  SmallVector<std::string, 3> Parts;
  for (auto [Severity, Count] : Counts)
    Parts.push_back(countOf(Count, getName(Severity)));
  return Parts.empty() ? "no findings" : joinWords(Parts, "and");
}

std::string summarize(const AtomicCounts &Atomics) {
  return formatv("Judged {0}, and could not read {1}.",
                 countOf(Atomics.Judged, "atomic"), Atomics.Unread);
}

} // namespace atomic_tblgen::tool
