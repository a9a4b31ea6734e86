//===- Findings.cpp - What check and fix share ----------------------------===//

#include "Findings.h"
#include "Check/ModuleReader.h"
#include "Core/Words/Messages.h"
#include "Tool/Files.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace atomic_tblgen::tool {

Expected<std::unique_ptr<MemoryBuffer>> readModuleFile(StringRef Path) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> File =
      MemoryBuffer::getFileOrSTDIN(Path);
  if (!File)
    return createFileError(Path, File.getError());
  if (detail::isBitcode(**File))
    return std::move(*File);
  return toText(**File);
}

void print(raw_ostream &OS, const Finding &Found, StringRef Label) {
  static constexpr HighlightColor Colors[] = {
      HighlightColor::Error, HighlightColor::Warning, HighlightColor::Note};
  OS << Found.File;
  for (unsigned Number : {Found.Line, Found.Column})
    if (Number)
      OS << ':' << Number;
  OS << ": ";
  WithColor(OS, Colors[unsigned(Found.Severity)])
      << (Label.empty() ? getName(Found.Severity) : Label) << ": ";
  OS << Found.Message << " [" << getName(Found.ID) << "]\n  in "
     << detail::quote(Found.Function);
  if (!Found.Instruction.empty())
    OS << ": " << Found.Instruction;
  OS << '\n';
  if (!Found.Fix.empty())
    OS << "  fix: " << Found.Fix << '\n';
}

} // namespace atomic_tblgen::tool
