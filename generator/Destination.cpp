//===- Destination.cpp - Putting an action's output on disk ---------------===//

#include "Destination.h"
#include "Tool/Files.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TableGen/Error.h"

using namespace llvm;

namespace atomic_tblgen::generator {

static std::string escapeForMake(StringRef Path) {
  std::string Escaped;
  for (char C : Path) {
    if (C == ' ' || C == '#')
      Escaped += '\\';
    Escaped.append(C == '$' ? 2 : 1, C);
  }
  return Escaped;
}

static std::string listDependencies(StringRef Output) {
  SetVector<StringRef> Inputs;
  for (unsigned ID = 1; ID <= SrcMgr.getNumBuffers(); ++ID)
    if (StringRef Name = SrcMgr.getMemoryBuffer(ID)->getBufferIdentifier();
        namesRegularFile(Name))
      Inputs.insert(Name);
  return escapeForMake(Output) + ": " +
         join(map_range(Inputs, escapeForMake), " \\\n  ") + "\n";
}

Error Destination::write(StringRef Text, const FileSet &Set) const {
  OutputFiles Pending;
  if (!Depfile.empty()) {
    std::string Output =
        Directory.empty() ? File : Directory + "/" + ManifestName.str();
    if (Error Err = Pending.add(Depfile, listDependencies(Output)))
      return Err;
  }
  if (!Directory.empty())
    return updateDirectory(Directory, Set, Pending);
  if (!OnlyIfChanged || !holdsText(File, Text))
    if (Error Err = Pending.add(File, Text))
      return Err;
  return Pending.commit();
}

} // namespace atomic_tblgen::generator
