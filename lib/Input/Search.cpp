//===- Search.cpp - From a file to its modules ----------------------------===//

#include "Input/Search.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Catalog/Subtarget.h"
#include "Core/Words/Messages.h"
#include "IR/Modules.h"
#include "Input/Bitcode.h"
#include "Input/Containers.h"
#include "Input/Crashes.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/TargetParser/Triple.h"
#include <set>

using namespace llvm;

namespace atomic_tblgen::detail {

static Error refuse(MemoryBufferRef File, const Twine &Why) {
  return createFileError(File.getBufferIdentifier(), createStringError(Why));
}

static Error withFile(StringRef Path, ModuleUser Use) {
  ErrorOr<std::unique_ptr<MemoryBuffer>> File =
      MemoryBuffer::getFileOrSTDIN(Path);
  if (!File)
    return createFileError(Path, File.getError());
  return survive((*File)->getBufferIdentifier(), [&] { return Use(**File); });
}

Error withModule(StringRef Path, ModuleUser Use, bool OrSeveral) {
  return withFile(Path, [&](MemoryBufferRef File) {
    if (isContainer(File) && (!OrSeveral || splitModules(File).empty()))
      return refuse(File,
                    "this is an object, an archive or a bundle, which only "
                    "`atomic-ir check` looks into; give one module of LLVM IR");
    return Use(File);
  });
}

namespace {

class ModuleFinder {
public:
  explicit ModuleFinder(const ModuleSearch &Search) : Search(Search) {}
  Error search(MemoryBufferRef File);

private:
  const Target *findTarget(StringRef Triple) const;
  const Target *findLabelledTarget(StringRef Label) const;
  bool isWanted(const Target &Arch, StringRef Label);
  Error searchParts(MemoryBufferRef File);
  Error searchPart(const Part &Each);

  const ModuleSearch &Search;
  unsigned Depth = 0;
  unsigned Used = 0;
  std::set<std::string> PassedOver; ///< Processors and targets.
  std::vector<std::string> Finished;
};

} // namespace

const Target *ModuleFinder::findTarget(StringRef Triple) const {
  for (const Target &Arch : getTables(Search.Records).Targets)
    if (!Arch.IntrinsicPrefix.empty() && isFor(llvm::Triple(Triple), Arch))
      return &Arch;
  return nullptr;
}

/// A bundle puts the language before the triple.
const Target *ModuleFinder::findLabelledTarget(StringRef Label) const {
  for (StringRef Triple : {Label, Label.split('-').second})
    if (const Target *Arch = Triple.empty() ? nullptr : findTarget(Triple))
      return Arch;
  return nullptr;
}

bool ModuleFinder::isWanted(const Target &Arch, StringRef Label) {
  auto Find = [&](StringRef CPU) {
    return expectedToOptional(Search.Records.getSubtarget(CPU));
  };
  std::optional<Subtarget> Wanted = Find(Search.CPU);
  if (!Wanted)
    return true;
  // A processor's name may have a dash in it too.
  for (StringRef Rest = Label.split(':').first; !Rest.empty();
       Rest = Rest.split('-').second)
    if (std::optional<Subtarget> Named = Find(Rest)) {
      PassedOver.insert(Rest.str());
      return Named->getCPU() == Wanted->getCPU();
    }
  PassedOver.insert(Arch.Name.str());
  return &Arch == &getTarget(*Wanted);
}

Error ModuleFinder::searchPart(const Part &Each) {
  const Target *Arch = findLabelledTarget(Each.Label);
  if (Arch && !isWanted(*Arch, Each.Label))
    return Error::success();
  MemoryBufferRef File = Each.Bytes;
  std::optional<std::string> Triple = findTriple(File);
  const Target *Stated = Triple ? findTarget(*Triple) : nullptr;
  StringRef Name = File.getBufferIdentifier();

  size_t Before = Used + Finished.size();
  if (isContainer(File) || (Triple && !Stated)) {
    if (Error Err = searchParts(File))
      return Err;
  } else if (isBitcode(File) ||
             (Arch ? File.getBuffer().contains("\ntarget triple")
                   : Name.ends_with(".ll)"))) {
    if (Stated && !Triple->empty() && !isWanted(*Stated, Each.Label))
      return Error::success();
    ++Used;
    return Search.Use(File, /*InContainer=*/true);
  }
  if (Each.IsFinished || (Arch && Used + Finished.size() == Before))
    Finished.push_back(Name.str());
  return Error::success();
}

Error ModuleFinder::searchParts(MemoryBufferRef File) {
  // A thin archive can name itself.
  constexpr unsigned MaxDepth = 8;
  SaveAndRestore Deeper(Depth, Depth + 1);
  if (Depth > MaxDepth)
    return refuse(File,
                  "containers nest more than " + Twine(MaxDepth) + " deep");
  Error Failures = Error::success();
  Error Damage = forEachPart(File, [&](const Part &Each) {
    Failures = joinErrors(std::move(Failures),
                          survive(Each.Bytes.getBufferIdentifier(),
                                  [&] { return searchPart(Each); }));
  });
  return joinErrors(std::move(Failures), std::move(Damage));
}

Error ModuleFinder::search(MemoryBufferRef File) {
  if (File.getBuffer().trim().empty())
    return refuse(File, "the file is empty, so it holds no LLVM IR");
  std::optional<std::string> Triple = findTriple(File);
  bool IsContainer = isContainer(File);
  if (!IsContainer && (!Triple || findTarget(*Triple)))
    return Search.Use(File, /*InContainer=*/false);

  if (Error Err = searchParts(File))
    return Err;
  constexpr StringLiteral TooLate =
      "its GPU code is compiled already; with -fgpu-rdc -foffload-lto clang "
      "keeps the IR";
  if (Used) {
    for (const std::string &Each : Finished)
      Search.Warn(formatv("'{0}': not checked: {1}", Each, TooLate).str());
    return Error::success();
  }
  if (!Finished.empty())
    return refuse(File, "the file holds no LLVM IR for a GPU: " + TooLate);
  if (!PassedOver.empty())
    return refuse(File, "the file holds no LLVM IR for " + Search.CPU +
                            ", only for " +
                            joinWords(to_vector(PassedOver), "and"));
  // The checker says which target a host's module is for.
  return IsContainer ? refuse(File, "the file holds no LLVM IR for a GPU")
                     : Search.Use(File, /*InContainer=*/false);
}

Error forEachModule(StringRef Path, const ModuleSearch &Search) {
  return withFile(Path, [&](MemoryBufferRef File) {
    return ModuleFinder(Search).search(File);
  });
}

} // namespace atomic_tblgen::detail
