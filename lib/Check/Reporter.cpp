//===- Reporter.cpp - From a problem to a finding -------------------------===//

#include "Check/Reporter.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;

namespace atomic_tblgen::detail {

void Reporter::report(const Problem &Found, const Instruction &I,
                      const Site &Written, bool Print) {
  Finding Out{Found.ID,
              Found.Severity,
              I.getFunction()->getName(),
              Written.Text,
              Found.Message,
              Found.Fix,
              I.getModule()->getModuleIdentifier(),
              Written.Line,
              Written.Column};
  if (const DILocation *Source = I.getDebugLoc(); Source && Source->getLine()) {
    Out.File = Source->getFilename();
    Out.Line = Source->getLine();
    Out.Column = Source->getColumn();
  }
  std::string Printed;
  if (Print && Out.Instruction.empty()) {
    raw_string_ostream OS(Printed);
    I.print(OS, Slots);
    Out.Instruction = StringRef(Printed).trim();
  }
  Report(Out, I);
}

} // namespace atomic_tblgen::detail
