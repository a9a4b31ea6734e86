//===- Rewrite.cpp - Writing a module in the form that it came in ---------===//

#include "Rewrite.h"
#include "Compat.h"
#include "CompatSummary.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Catalog/Rules.h"
#include "Core/Words/Lines.h"
#include "Core/Words/Messages.h"
#include "Input/Bitcode.h"
#include "Input/TooNew.h"
#include "Producer.h"
#include "Tool/Program.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;
using namespace atomic_tblgen::detail;

namespace atomic_tblgen::tool {

/// The summary and the hash are made anew. The old ones describe the old code,
/// and a linker's cache would give that code's object for the old hash.
static void addModule(BitcodeWriter &Writer, Module &M, bool HasSummary,
                      bool IsThin) {
  // The summary and the symbol table list what a module's assembly defines.
  if (!M.getModuleInlineAsm().empty()) {
    InitializeAllTargetInfos();
    InitializeAllTargetMCs();
    InitializeAllAsmParsers();
  }
  std::optional<ModuleSummaryIndex> Summary;
  if (HasSummary)
    Summary.emplace(compat::buildSummary(M));
  Writer.writeModule(M, /*ShouldPreserveUseListOrder=*/true,
                     Summary ? &*Summary : nullptr, /*GenerateHash=*/IsThin);
}

static Expected<std::string> rewriteBitcode(MemoryBufferRef Original,
                                            ArrayRef<Module *> Modules) {
  Expected<std::vector<BitcodeModule>> Old = getBitcodeModuleList(Original);
  if (!Old)
    return Old.takeError();
  SmallString<0> Bytes;
  BitcodeWriter Writer(Bytes);
  Error Damage = Error::success();
  for (auto [Was, M] : zip_equal(*Old, Modules))
    if (Expected<BitcodeLTOInfo> Info = Was.getLTOInfo())
      addModule(Writer, *M, Info->HasSummary, Info->IsThinLTO);
    else
      Damage = joinErrors(std::move(Damage), Info.takeError());
  Writer.writeSymtab();
  Writer.writeStrtab();
  if (Damage)
    return std::move(Damage);
  if (findWriter(Original) <= compat::ReaderRelease)
    return Bytes.str().str();

  Expected<std::vector<BitcodeModule>> New = getBitcodeModuleList({Bytes, ""});
  if (!New)
    return New.takeError();
  for (auto [Was, Is] : zip_equal(*Old, *New))
    if (losesRecords(Was, Is))
      return make_error<Unreadable>(
          Original, "the reader skipped a property of the module or of one of "
                    "its symbols, so nothing was written");
  return Bytes.str().str();
}

/// As llvm-dis prints it. Only the bitcode writer computes a hash.
static Expected<std::string> printSummary(Module &M, bool IsThin) {
  SmallString<0> Bytes;
  BitcodeWriter Writer(Bytes);
  addModule(Writer, M, /*HasSummary=*/true, IsThin);
  Writer.writeStrtab();
  Expected<std::unique_ptr<ModuleSummaryIndex>> Summary =
      getModuleSummaryIndex({Bytes, M.getModuleIdentifier()});
  if (!Summary)
    return Summary.takeError();
  std::string Text;
  raw_string_ostream OS(Text);
  (*Summary)->print(OS);
  return Text;
}

static Expected<std::string> rewriteText(StringRef Original, Module &M,
                                         Catalog Records,
                                         std::optional<unsigned> Release) {
  // The parser takes both names from the input's path, which the output must
  // not depend on.
  StringRef Rest = dropByteOrderMark(Original);
  StringRef Name = takeLine(Rest).rtrim();
  M.setModuleIdentifier(
      Name.consume_front("; ModuleID = '") && Name.consume_back("'") ? Name
                                                                     : "");
  if (!Original.contains("source_filename"))
    M.setSourceFileName("");

  std::string Summary;
  if (Original.contains(" = module: (path: "))
    if (Error Err = printSummary(M, !Original.contains("hash: (0, 0, 0, 0, 0)"))
                        .moveInto(Summary))
      return std::move(Err);
  return printModule(M, Records, Release, Original.contains("uselistorder"),
                     mayBeOlder({Original, ""}) ? Original : "") +
         Summary;
}

Expected<std::string> rewrite(MemoryBufferRef Original,
                              ArrayRef<Module *> Modules, Catalog Records,
                              std::optional<unsigned> Release) {
  if (!isBitcode(Original))
    return rewriteText(Original.getBuffer(), *Modules.front(), Records,
                       Release);
  if (Release && *Release < compat::HostRelease)
    return makeError("LLVM {0} could not read the bitcode that this program "
                     "writes, which is LLVM {1}'s. Give it text from llvm-dis, "
                     "or build it with LLVM {0}",
                     *Release, compat::HostRelease);
  if (compat::misreadsMemoryEffects(findWriter(Original).value_or(0)))
    return make_error<Unreadable>(
        Original, "the reader may have misread which memory a function "
                  "touches, so nothing was written");
  return rewriteBitcode(Original, Modules);
}

Error checkReadable(MemoryBufferRef Original, StringRef Repaired,
                    Catalog Records, std::optional<unsigned> Release) {
  if (Release)
    return Error::success();
  Producer Wrote = findProducer(Original);
  if (Wrote.Name.empty() || Wrote.Release >= compat::ReaderRelease)
    return Error::success();
  if (isBitcode(Original)) {
    warn(formatv(
        "'{0}': the output is LLVM {1}'s bitcode, which {2} may not read; text "
        "stays readable",
        Original.getBufferIdentifier(), compat::ReaderRelease, Wrote.Name));
    return Error::success();
  }
  if (!Wrote.Release)
    return Error::success();
  for (const Target &Arch : getTables(Records).Targets)
    for (const Fact &Rule : getFacts("NewWord", Arch))
      if (std::string Word = " " + Rule.get("Word").str() + " ";
          getFirstRelease(Rule) > *Wrote.Release && Repaired.contains(Word) &&
          !Original.getBuffer().contains(Word))
        return makeError("the repair for LLVM {0} needs '{1}', which {2} "
                         "cannot read, so nothing was written; name the "
                         "release that will compile it with --llvm",
                         Records.getDefaultLLVM(), Rule.get("Word"),
                         Wrote.Name);
  return Error::success();
}

} // namespace atomic_tblgen::tool
