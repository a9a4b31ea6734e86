//===- Reporter.cpp - From a problem to a finding -------------------------===//

#include "Check/Reporter.h"

using namespace llvm;

namespace atomic_tblgen::detail {

void Reporter::report(const Problem &Found, const Instruction &I,
                      const Site &Written, bool Print) {
  Finding Out{Found.ID,
              Found.Severity,
              I.getFunction()->getName(),
              Written.Text.ltrim(),
              Found.Message,
              Found.Fix,
              I.getModule()->getModuleIdentifier(),
              Written.Line,
              Written.Column};
  if (Print && Out.Instruction.empty())
    Out.Instruction = Printed.get(I);
  const DILocation *Own = PlaceFinder::getOwnLine(I);
  if (!Own)
    return Report(Out, {&I, nullptr, Written.Text});

  std::string OwnFile = getFileName(*Own);
  for (const DILocation *Place : Places.find(I)) {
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
    Report(There, {&I, Place});
  }
}

} // namespace atomic_tblgen::detail
