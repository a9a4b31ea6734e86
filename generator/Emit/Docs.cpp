//===- Docs.cpp - The support matrix, for readers -------------------------===//

#include "Emit/Docs.h"
#include "Action.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;

namespace atomic_tblgen::generator {

namespace {
enum class Format { Markdown, HTML };
} // namespace

static cl::opt<Format> ChosenFormat(
    "docs-format", cl::desc("What --gen-docs writes; by default, as -o ends"),
    cl::values(clEnumValN(Format::Markdown, "markdown", "Tables to read"),
               clEnumValN(Format::HTML, "html", "One page, with filters")),
    cl::cat(getOptionCategory()));

/// The files in Page/, joined by the build.
static constexpr StringLiteral Page =
#include "MatrixPage.inc"
    ;

static void writeMarkdown(raw_ostream &OS, const Model &M, Output &Out) {
  unsigned Release = M.IntrinsicRoot.DefaultRelease;
  std::unique_ptr<Model> Whole = Out.LoadRelease(Release, /*EveryFamily=*/true);
  std::unique_ptr<Model> Chosen =
      M.HasEveryFamily ? nullptr
                       : Out.LoadRelease(Release, /*EveryFamily=*/false);
  if (!Out.Diags.count())
    writeMarkdown(OS, Chosen ? *Chosen : *Whole, *Whole);
}

/// \p M's targets and releases, with every family.
static std::unique_ptr<Model> loadWhole(const Model &M, Diagnostics &Diags) {
  ModelScope Scope{M.HasEveryTarget ? "" : M.Targets.front().Name, std::nullopt,
                   /*IsChecked=*/true};
  if (M.Releases.size() == 1)
    Scope.Release = M.Releases.front();
  return loadModel(M.TargetInfos.front().Def->getRecords(), Scope, Diags);
}

static void writePage(raw_ostream &OS, const Model &M, Output &Out) {
  std::unique_ptr<Model> Whole =
      M.HasEveryFamily ? nullptr : loadWhole(M, Out.Diags);
  if (Out.Diags.count())
    return;
  std::string Data;
  raw_string_ostream DataOS(Data);
  writePageData(DataOS, M, Whole ? *Whole : M);

  auto [Head, Tail] = Page.split("{{data}}");
  OS << "<!-- " << getBanner("gen-docs") << " -->\n" << Head;
  // Without a '<', no string can end the script element or open a comment.
  interleave(split(Data, '<'), OS, "\\u003c");
  OS << Tail;
}

static void emitDocs(const Model &M, Output &Out) {
  auto Write = [&](raw_ostream &OS, Format As) {
    if (As == Format::HTML)
      writePage(OS, M, Out);
    else
      writeMarkdown(OS, M, Out);
  };
  bool IsChosen = ChosenFormat.getNumOccurrences();
  if (!writesDirectory()) {
    bool ByName = !IsChosen && Out.Path.ends_with_insensitive(".html");
    Write(Out.OS, ByName ? Format::HTML : ChosenFormat.getValue());
    return;
  }
  Out.Directory.Replaces = {"docs/"};
  for (auto [As, Name] : {std::pair(Format::Markdown, "matrix.md"),
                          std::pair(Format::HTML, "matrix.html")})
    if (!IsChosen || As == ChosenFormat) {
      Out.Directory.Files[Name].Owner = "docs/";
      raw_string_ostream OS(Out.Directory.Files[Name].Text);
      Write(OS, As);
    }
}

static const Action GenDocs("gen-docs",
                            "The support matrix, as Markdown or HTML", emitDocs,
                            Writes::Either, Covers::EveryRelease);

} // namespace atomic_tblgen::generator
