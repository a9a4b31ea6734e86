//===- Findings.cpp - Findings, gathered by source line -------------------===//

#include "Findings.h"
#include "Check/SystemCode.h"
#include "Core/Words/Messages.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace atomic_tblgen::detail;

namespace atomic_tblgen::tool {

StringRef getLastingName(StringRef Name) {
  if (Name.consume_front("__omp_offloading_")) {
    Name = Name.split('_').second.split('_').second;
    size_t At = Name.size();
    while ((At = Name.take_front(At).rfind("_l")) != StringRef::npos)
      if (At + 2 < Name.size() && isDigit(Name[At + 2]))
        return Name.take_front(At);
  }
  return Name.split('<').first;
}

static std::string describeOperation(const Instruction &I) {
  if (isa<CallBase>(I))
    return getCalleeName(I).str();
  std::string Words = I.getOpcodeName();
  raw_string_ostream OS(Words);
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I))
    OS << ' ' << AtomicRMWInst::getOperationName(Update->getOperation());
  if (const Type *Accessed = I.getAccessType())
    OS << ' ' << *Accessed;
  return Words;
}

LineFinding FindingList::keep(const Finding &Found, const Subject &About) {
  LineFinding Kept{Found};
  // Most of a finding's text is that of the one before it.
  for (StringRef Finding::*Text :
       {&Finding::Function, &Finding::Message, &Finding::Fix, &Finding::File,
        &Finding::Directory, &Finding::HeaderFile})
    Kept.*Text = !All.empty() && All.back().*Text == Found.*Text
                     ? All.back().*Text
                     : Strings.save(Found.*Text);
  Kept.SourceLine =
      About.Place ? Sources.find(About.Place) : About.WrittenLine.copy(Memory);
  Kept.Instruction = Kept.SourceLine.ends_with(Found.Instruction)
                         ? Kept.SourceLine.take_back(Found.Instruction.size())
                         : Found.Instruction.copy(Memory);
  Kept.InSource = About.Place != nullptr;
  Kept.Routine = getLastingName(
      About.Place
          ? Strings.save(About.Place->getScope()->getSubprogram()->getName())
          : Kept.Function);
  if (About.I)
    Kept.Operation = Strings.save(describeOperation(*About.I));
  return Kept;
}

void FindingList::add(const Finding &Found, const Subject &About,
                      StringRef Processor) {
  size_t At = All.size();
  StringRef Library = ShowsSystemCode ? "" : Strings.save(About.Library);
  if (About.Place) {
    StringRef Path = Strings.save(getFullPath(Found.Directory, Found.File));
    // So that "gfx90a has no nand" and "gfx942 has no nand" are one finding.
    StringRef Gist = Strings.save(
        Processor.empty()
            ? Found.Message.str()
            : About.Found->What.generalize({Topic::Subtarget, Topic::Processor})
                  .str());
    At = Index.try_emplace({Found.Line, Path, Found.ID, Gist, Library}, At)
             .first->second;
  }
  bool IsNew = At == All.size();
  LineFinding &Kept = IsNew ? All.emplace_back(keep(Found, About)) : All[At];
  Kept.Library = Library;
  if (!Processor.empty() && !is_contained(Kept.Processors, Processor))
    Kept.Processors.push_back(Strings.save(Processor));
  if (Found.Function != (Kept.OtherFunctions.empty()
                             ? Kept.Function
                             : Kept.OtherFunctions.back()))
    Kept.OtherFunctions.push_back(Strings.save(Found.Function));
  // The other processors have the same atomics again.
  if (IsNew || Processor.empty() || Processor == Kept.Processors.front())
    Kept.Count += !IsNew + About.Repeats.size();
}

void FindingList::foldLibraries(bool WithNotes) {
  MapVector<StringRef, std::pair<LineFinding, LibraryTally>> Notes;
  for (const LineFinding &Each : All)
    if (WithNotes && !Each.Library.empty())
      Notes.insert({Each.Library, {Each, {}}})
          .first->second.second.add(Each.Severity);
  erase_if(All, [](const LineFinding &Each) { return !Each.Library.empty(); });
  for (const auto &[Library, Folded] : Notes) {
    const auto &[First, Tally] = Folded;
    std::string Message;
    LineFinding &Note = All.emplace_back(
        LineFinding{toFinding(Tally.describe(Library), Message)});
    Note.Message = Strings.save(Message);
    Note.Fix = "give --system-code to see them";
    Note.Function = First.Function;
    Note.File = First.File;
    Note.Line = First.Line;
    Note.Directory = First.Directory;
    Note.InSource = First.InSource;
  }
}

json::Value toJSON(const LineFinding &Found) {
  json::Value Line = atomic_tblgen::toJSON(Found);
  json::Object &Keys = *Line.getAsObject();
  Keys["count"] = Found.Count;
  SmallSetVector<StringRef, 4> Others;
  for (StringRef Name : Found.OtherFunctions)
    if (Name != Found.Function)
      Others.insert(Name);
  if (!Others.empty())
    Keys["other_functions"] = json::Array(map_range(Others, toUTF8));
  if (!Found.Processors.empty())
    Keys["processors"] = json::Array(map_range(Found.Processors, toUTF8));
  return Line;
}

} // namespace atomic_tblgen::tool
