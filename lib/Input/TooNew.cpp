//===- TooNew.cpp - IR that is newer than our reader ----------------------===//

#include "Input/TooNew.h"
#include "Compat.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Catalog/Rules.h"
#include "Core/Words/Messages.h"
#include "Input/Bitcode.h"
#include "llvm/Bitcode/BitcodeReader.h"

using namespace llvm;

namespace atomic_tblgen::detail {

/// The first number of a version such as "23.1.0".
static std::optional<unsigned> parseMajor(StringRef Version) {
  unsigned Major = 0;
  if (Version.consumeInteger(10, Major) || !Version.starts_with("."))
    return std::nullopt;
  return Major;
}

/// The text may not parse, so this looks for the shape of llvm.ident's entries.
/// A linked module has several.
static std::optional<unsigned> findNewestIdent(StringRef Text) {
  std::optional<unsigned> Newest;
  while (!(Text = Text.split("= !{!\"").second).empty()) {
    auto [Vendor, Version] = Text.split('"').first.split("lang version ");
    // Apple numbers its compilers in its own way.
    if (!Vendor.starts_with("Apple"))
      Newest = std::max(Newest, parseMajor(Version));
  }
  return Newest;
}

std::optional<unsigned> findWriter(MemoryBufferRef IR) {
  if (!isBitcode(IR))
    return findNewestIdent(IR.getBuffer());
  std::string Producer =
      expectedToOptional(getBitcodeProducerString(IR)).value_or("");
  StringRef Version = Producer;
  return Version.consume_front("LLVM") ? parseMajor(Version) : std::nullopt;
}

bool mayBeNewer(MemoryBufferRef IR, std::optional<unsigned> Release) {
  return findWriter(IR).value_or(Release.value_or(0)) > compat::ReaderRelease;
}

/// The first release whose text has \p Word, if a record names it.
static std::optional<unsigned> findFirstRelease(Catalog Records,
                                                StringRef Word) {
  for (const Target &Arch : getTables(Records).Targets)
    for (const Fact &Rule : getFacts("NewWord", Arch)) {
      StringRef Known = Rule.get("Word");
      if (Known.consume_back("*") ? Word.starts_with(Known) : Word == Known)
        return getFirstRelease(Rule);
    }
  return std::nullopt;
}

static std::string describeWayOut(std::optional<unsigned> Needed) {
  if (!Needed)
    return "build atomic-tblgen against the LLVM that wrote it";
  return formatv("build atomic-tblgen against LLVM {0}{1}", *Needed,
                 *Needed > compat::NewestTriedRelease ? " (an untried build)"
                                                      : "");
}

Error tooNew(MemoryBufferRef File, const Twine &Evidence,
             std::optional<unsigned> Needed, ArrayRef<std::string> Cause) {
  std::vector<std::string> Lines = {
      formatv("'{0}': this IR is too new: {1}, and atomic-tblgen is built "
              "with LLVM {2}. To use it, {3}",
              File.getBufferIdentifier(), Evidence.str(), compat::ReaderRelease,
              describeWayOut(Needed))};
  append_range(Lines, Cause);
  return make_error<LongError>(std::move(Lines));
}

Error explainAge(Error Err, MemoryBufferRef IR, Catalog Records,
                 std::optional<unsigned> Release) {
  return handleErrors(std::move(Err), [&](const Unreadable &Cause) {
    if (std::optional<unsigned> Writer = findWriter(IR);
        Writer > compat::ReaderRelease)
      return tooNew(IR, "LLVM " + Twine(*Writer) + " wrote it", Writer,
                    Cause.Lines);
    // A later release's opt keeps the llvm.ident of an earlier clang.
    if (std::optional<unsigned> First = findFirstRelease(Records, Cause.Word);
        First > compat::ReaderRelease)
      return tooNew(IR, quote(Cause.Word) + " came with LLVM " + Twine(*First),
                    std::max(First, Release), Cause.Lines);
    std::vector<std::string> Lines = Cause.Lines;
    if (mayBeNewer(IR, Release))
      Lines.push_back(formatv(
          "If LLVM {0} accepts this IR, it is too new: atomic-tblgen is built "
          "with LLVM {1}. To use it, {2}",
          Release.value_or(0), compat::ReaderRelease, describeWayOut(Release)));
    return make_error<LongError>(std::move(Lines));
  });
}

} // namespace atomic_tblgen::detail
