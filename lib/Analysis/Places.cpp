//===- Places.cpp - The user's line for an instruction --------------------===//

#include "Analysis/Places.h"
#include "Analysis/Libraries.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace atomic_tblgen::detail {

std::string getFullPath(StringRef Directory, StringRef File) {
  SmallString<256> Path(sys::path::is_absolute(File) ? "" : Directory);
  sys::path::append(Path, File);
  sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  return Path.str().str();
}

static std::string getFullPath(const DIScope &Scope) {
  return getFullPath(Scope.getDirectory(), Scope.getFilename());
}

static const DICompileUnit *getUnit(const DILocation &Place) {
  return Place.getScope()->getSubprogram()->getUnit();
}

StringRef getDirectory(const DILocation &Place) {
  const DICompileUnit *Unit = getUnit(Place);
  return Unit ? Unit->getDirectory() : Place.getDirectory();
}

std::string getFileName(const DILocation &Place) {
  // clang splits a full path where it parts from the working directory.
  return Place.getDirectory().empty() ||
                 Place.getDirectory() == getDirectory(Place)
             ? Place.getFilename().str()
             : getFullPath(*Place.getScope());
}

static bool isInside(StringRef Path, StringRef Directory) {
  return Path.consume_front(Directory.rtrim('/')) && Path.starts_with("/");
}

/// Whether \p Header is in the same project as \p Directory, going by the
/// folders that they share.
static bool isNear(StringRef Header, StringRef Directory) {
  while (!Directory.empty() && !isInside(Header, Directory))
    Directory = sys::path::parent_path(Directory);
  return !is_contained({"", "/", "/usr", "/usr/local", "/opt"}, Directory);
}

bool PlaceFinder::isSystem(const DILocalScope &Scope) {
  const DICompileUnit *Unit = Scope.getSubprogram()->getUnit();
  auto [Entry, IsNew] = IsSystem.try_emplace({Scope.getFile(), Unit}, false);
  if (!IsNew || !Unit)
    return Entry->second;
  std::string Path = getFullPath(Scope);
  std::string Main = getFullPath(*Unit);
  if (Path == Main)
    return false;
  return Entry->second =
             isToolkitHeader(Path) ||
             any_of(SystemDirectories,
                    [&](StringRef Each) { return isInside(Path, Each); }) ||
             (sys::path::is_absolute(Path) &&
              !isNear(Path, sys::path::parent_path(Main)) &&
              !isNear(Path, Unit->getDirectory()));
}

const DILocation *PlaceFinder::getOwnLine(const Instruction &I) {
  const DILocation *Place = I.getDebugLoc();
  while (Place && Place->getLine() == 0)
    Place = Place->getInlinedAt();
  return Place;
}

bool PlaceFinder::isInSystemHeader(const Instruction &I) {
  const DILocation *Place = I.getDebugLoc();
  return Place && isSystem(*Place);
}

const DILocation *PlaceFinder::findInlinedAt(const Instruction &I) {
  const DILocation *Place = I.getDebugLoc();
  while (Place && (Place->getLine() == 0 || isSystem(*Place)))
    Place = Place->getInlinedAt();
  return Place;
}

ArrayRef<const DILocation *> PlaceFinder::findCalls(const Function &F) {
  auto [Entry, IsNew] = Calls.try_emplace(&F);
  SmallVectorImpl<const DILocation *> &Places = Entry->second;
  if (!IsNew || !F.getParent()->getNamedMetadata("llvm.dbg.cu"))
    return Places;
  SmallSetVector<const Function *, 4> Callees;
  Callees.insert(&F);
  for (size_t Step = 0; Step < Callees.size(); ++Step)
    for (const Use &Each : Callees[Step]->uses()) {
      const auto *Call = dyn_cast<CallBase>(Each.getUser());
      if (!Call || !Call->isCallee(&Each))
        continue;
      if (const DILocation *Place = findInlinedAt(*Call))
        Places.push_back(Place);
      else if (isInSystemHeader(*Call) ||
               (!F.getSubprogram() && !Call->getDebugLoc()))
        Callees.insert(Call->getFunction());
    }
  // Uses have no order that text and bitcode share.
  sort(Places, [](const DILocation *L, const DILocation *R) {
    return std::tuple(L->getFilename(), L->getLine(), L->getColumn()) <
           std::tuple(R->getFilename(), R->getLine(), R->getColumn());
  });
  return Places;
}

ArrayRef<const DILocation *> PlaceFinder::find(const Instruction &I) {
  OnlyPlace = findInlinedAt(I);
  if (OnlyPlace)
    return OnlyPlace;
  if (isInSystemHeader(I))
    if (auto Places = findCalls(*I.getFunction()); !Places.empty())
      return Places;
  OnlyPlace = getOwnLine(I);
  return OnlyPlace;
}

} // namespace atomic_tblgen::detail
