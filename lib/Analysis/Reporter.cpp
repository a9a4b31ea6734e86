//===- Reporter.cpp - From a problem to a finding -------------------------===//

#include "Analysis/Reporter.h"

using namespace llvm;

namespace atomic_tblgen::detail {

Finding toFinding(const Problem &Found, std::string &Message) {
  Finding Out;
  Out.ID = Found.ID;
  Out.Severity = Found.Severity;
  Out.Message = Message = Found.What.str();
  Out.Fix = Found.Advice;
  Out.Fault = Found.Cause ? Found.Cause->Name : "";
  return Out;
}

void reportEach(Finding Found, const Subject &About, FindingHandler Report) {
  Report(Found);
  for (const Occurrence &Each : About.Repeats) {
    std::string File = getFileName(*Each.Own);
    Found.Instruction = Each.Instruction;
    Found.HeaderFile = File;
    Found.HeaderLine = Each.Own->getLine();
    Found.HeaderColumn = Each.Own->getColumn();
    Report(Found);
  }
}

void Reporter::reportAtPlaces(Finding Out, Subject About) {
  const DILocation *Own = PlaceFinder::getOwnLine(*About.I);
  std::string OwnFile = getFileName(*Own);
  Out.Function = About.I->getFunction()->getName();
  for (const DILocation *Place : to_vector<1>(Places.find(*About.I))) {
    Finding There = Out;
    std::string File = getFileName(*Place);
    There.File = File;
    There.Line = Place->getLine();
    There.Column = Place->getColumn();
    There.Directory = getDirectory(*Place);
    if (Place != Own) {
      There.HeaderFile = OwnFile;
      There.HeaderLine = Own->getLine();
      There.HeaderColumn = Own->getColumn();
    }
    About.Place = Place;
    Report(There, About);
  }
}

void Reporter::report(const Problem &Found, const Instruction &I,
                      const Site &Written, bool Print, unsigned Tag) {
  if (!Waiting.empty() &&
      Waiting.front().First->getFunction() != I.getFunction())
    flush();
  std::string Message;
  Finding Out = toFinding(Found, Message);
  Out.Instruction = Written.Text.ltrim();
  if (Print && Out.Instruction.empty())
    Out.Instruction = Printed.get(I);
  const DILocation *Own = PlaceFinder::getOwnLine(I);
  if (!Own) {
    Out.Function = I.getFunction()->getName();
    Out.File = I.getModule()->getModuleIdentifier();
    Out.Line = Written.Line;
    Out.Column = Written.Column;
    return Report(Out, {&Found, &I, nullptr, Written.Text, {}, Tag});
  }
  if (Places.find(I).size() == 1)
    return reportAtPlaces(Out, {&Found, &I, nullptr, "", {}, Tag});

  auto [Entry, IsNew] = Index.try_emplace(
      {Tag, Found.ID, Found.Severity, Message, Found.Advice}, Waiting.size());
  if (IsNew)
    Waiting.push_back({Found, &I, Tag});
  Waiting[Entry->second].Atomics.push_back({Out.Instruction.str(), Own});
}

void Reporter::flush() {
  Index.clear();
  for (const Group &Each : std::exchange(Waiting, {})) {
    std::string Message;
    Finding Out = toFinding(Each.Found, Message);
    Out.Instruction = Each.Atomics.front().Instruction;
    reportAtPlaces(Out, {&Each.Found, Each.First, nullptr, "",
                         ArrayRef(Each.Atomics).drop_front(), Each.Tag});
  }
}

} // namespace atomic_tblgen::detail
