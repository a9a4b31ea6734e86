//===- Parser.cpp - Reading records with TableGen's parser ----------------===//

#include "Parser.h"
#include "Core/Words/Printable.h"
#include "Includes.h"
#include "ParserLimits.h"
#include "Tool/Program.h"
#include "Tool/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Parser.h"

using namespace llvm;

namespace atomic_tblgen::generator {

static std::string findFile(const ParserInput &Input) {
  if (Input.File != "-" && !sys::fs::exists(Input.File))
    for (const std::string &Directory : Input.Directories)
      if (std::string Path = Directory + "/" + Input.File;
          sys::fs::exists(Path))
        return Path;
  return Input.File;
}

static bool isMacroName(StringRef Name) {
  return !Name.empty() && !isDigit(Name.front()) &&
         all_of(Name, [](char C) { return isAlnum(C) || C == '_'; });
}

/// TableGenParseFile takes no macros, so they go before the text as directives.
/// Each ends in a carriage return: that ends a line for the lexer, but is not
/// counted in the line numbers of diagnostics.
static Expected<std::unique_ptr<MemoryBuffer>>
readMainFile(const ParserInput &Input) {
  std::string Directives;
  StringSet<> Defined;
  for (const std::string &Name : Input.Macros) {
    if (!isMacroName(Name))
      return createStringError("invalid macro name '" + Name + "' after -D");
    if (Defined.insert(Name).second)
      Directives += "#define " + Name + "\r";
  }

  std::unique_ptr<MemoryBuffer> Text;
  if (Error Err = readText(findFile(Input)).moveInto(Text))
    return std::move(Err);
  return MemoryBuffer::getMemBufferCopy(Directives + Text->getBuffer().str(),
                                        Text->getBufferIdentifier());
}

static void printDiagnostic(const SMDiagnostic &Diag, void *) {
  // With a handler in place, PrintMessage would only call it again.
  SourceMgr::DiagHandlerTy Handler = SrcMgr.getDiagHandler();
  SrcMgr.setDiagHandler(nullptr);
  std::string Plain;
  raw_string_ostream OS(Plain);
  SrcMgr.PrintMessage(OS, Diag, /*ShowColors=*/false);
  StringRef File = Diag.getFilename();
  auto [Before, After] = StringRef(Plain).split(File);
  std::string Shown = detail::makeLinesPrintable(Before) +
                      detail::makePrintable(File) +
                      detail::makeLinesPrintable(After);
  // Colours are escapes too, so only harmless text gets them.
  if (Shown != Plain)
    errs() << Shown;
  else
    SrcMgr.PrintMessage(errs(), Diag);
  SrcMgr.setDiagHandler(Handler);
}

static void printUnlessUnusedTemplateArg(const SMDiagnostic &Diag, void *) {
  if (!Diag.getMessage().starts_with("unused template argument"))
    printDiagnostic(Diag, nullptr);
}

static void addUsualDirectories(ParserInput &Input, const char *Argv0) {
  if (StringRef Beside = sys::path::parent_path(Input.File); !Beside.empty())
    Input.Directories.push_back(Beside.str());

  SmallString<256> Installed(sys::path::parent_path(sys::fs::getMainExecutable(
      Argv0, reinterpret_cast<void *>(&parseRecords))));
  sys::path::append(Installed, ATOMIC_TBLGEN_RECORDS_FROM_BIN);
  sys::path::remove_dots(Installed, /*remove_dot_dot=*/true);
  Input.Directories.push_back(Installed.str().str());
}

static bool parse(const ParserInput &Input, RecordKeeper &Records) {
  Expected<std::unique_ptr<MemoryBuffer>> Text = readMainFile(Input);
  if (!Text)
    return report(Text.takeError());

  SourceMgr Sources;
  Sources.AddNewSourceBuffer(std::move(*Text), SMLoc());
  Sources.setIncludeDirs(Input.Directories);
  Sources.setDiagHandler(Input.WarnOnUnusedTemplateArgs
                             ? printDiagnostic
                             : printUnlessUnusedTemplateArg);

  prepareIncludes(Sources);
  bool Failed = TableGenParseFile(Sources, Records);
  SrcMgr = std::move(Sources);
  // The parser goes on after some errors, such as a failed assert.
  return report(checkIncludes()) || Failed || ErrorsPrinted;
}

bool parseRecords(ParserInput Input, const char *Argv0, RecordKeeper &Records) {
  addUsualDirectories(Input, Argv0);
  return parseWithinLimits(getInputName(Input.File),
                           [&] { return parse(Input, Records); });
}

} // namespace atomic_tblgen::generator
