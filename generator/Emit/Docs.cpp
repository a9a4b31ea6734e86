//===- Docs.cpp - The support matrix, for readers -------------------------===//

#include "Emit/Docs.h"
#include "Action.h"
#include "Emit/JSON.h"
#include "Emit/Matrix.h"
#include "llvm/ADT/StringExtras.h"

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

/// Page/matrix.js gives the types.
static void writeMatrix(json::OStream &J, const Matrix &Table) {
  J.attribute("dim", Table.Dim);
  J.attributeArray("concessions", [&] {
    for (const ConcessionInfo &Each : listConcessions())
      J.value(json::Object{{"name", Each.Name}, {"flag", Each.Flag}});
  });
  writeList(J, "texts", Table.Texts);
  J.attributeArray("cells", [&] {
    for (const Cell &Outcomes : Table.Cells)
      J.array([&] {
        for (const Outcome &Each : Outcomes)
          J.value({Each.Needs, getName(Each.Verdict), Each.Instruction,
                   Each.Reason, Each.IR, Each.Warnings});
      });
  });
  J.attributeArray("rows", [&] {
    for (const MatrixRow &Row : Table.Rows)
      J.object([&] {
        J.attribute("op", getName(Row.Op));
        J.attribute("type", Row.Type.getMangling());
        J.attribute("storage", getName(Row.Storage));
        J.attribute("scope", getName(Row.Scope));
        writeList(J, "cells", Row.Cells);
      });
  });
}

/// Each has an element of its own, so that the page parses only those it shows.
static void writeRelease(raw_ostream &OS, const Model &M, const Model &Whole,
                         bool IsDefault) {
  std::string Data;
  raw_string_ostream DataOS(Data);
  json::OStream J(DataOS);
  J.object([&] {
    J.attributeBegin("catalog");
    writeCatalog(J, M);
    J.attributeEnd();
    J.attributeObject("matrix", [&] {
      writeMatrix(J, buildMatrix(M, Whole,
                                 {ScopeKind::System, ScopeKind::Device,
                                  ScopeKind::Block},
                                 /*WithIR=*/true));
    });
  });

  OS << formatv(R"(<script type="application/json" data-llvm="{0}"{1}>)",
                M.Releases.front(), IsDefault ? " data-default" : "");
  // Without a '<', no string can end the script element or open a comment.
  interleave(split(Data, '<'), OS, "\\u003c");
  OS << "</script>\n";
}

/// Calls \p Write with the chosen families, and with all of them.
static void
withRelease(const Model &M, Output &Out, unsigned Release,
            function_ref<void(const Model &, const Model &)> Write) {
  std::unique_ptr<Model> Whole = Out.LoadRelease(Release, /*EveryFamily=*/true);
  std::unique_ptr<Model> Chosen =
      M.HasEveryFamily ? nullptr
                       : Out.LoadRelease(Release, /*EveryFamily=*/false);
  if (!Out.Diags.count())
    Write(Chosen ? *Chosen : *Whole, *Whole);
}

static void writePage(raw_ostream &OS, const Model &M, Output &Out) {
  auto [Head, Tail] = Page.split("{{data}}");
  OS << "<!-- " << getBanner("gen-docs") << " -->\n" << Head;
  for (unsigned Release : M.Releases)
    withRelease(M, Out, Release, [&](const Model &One, const Model &Whole) {
      writeRelease(OS, One, Whole, Release == M.IntrinsicRoot.DefaultRelease);
    });
  OS << Tail;
}

static void emitDocs(const Model &M, Output &Out) {
  auto Write = [&](raw_ostream &OS, Format As) {
    if (As == Format::HTML)
      writePage(OS, M, Out);
    else
      withRelease(M, Out, M.IntrinsicRoot.DefaultRelease,
                  [&](const Model &One, const Model &Whole) {
                    writeMarkdown(OS, One, Whole);
                  });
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
