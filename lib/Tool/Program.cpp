//===- Program.cpp - What the programs' main functions share --------------===//

#include "Tool/Program.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/WithColor.h"
#include <csignal>

using namespace llvm;

static StringRef ProgramName;

void atomic_tblgen::startProgram(StringRef Name) {
  ProgramName = Name;
  cl::SetVersionPrinter([](raw_ostream &OS) {
    OS << ProgramName
       << " " ATOMIC_TBLGEN_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
  });
  // This installs LLVM's handlers, which the next line must come after.
  sys::SetOneShotPipeSignalFunction(sys::DefaultOneShotPipeSignalHandler);
  std::signal(SIGXFSZ, SIG_IGN);
}

StringRef atomic_tblgen::getProgramName() { return ProgramName; }

StringRef atomic_tblgen::getProgramVersion() { return ATOMIC_TBLGEN_VERSION; }

int atomic_tblgen::report(Error Err) {
  int Status = 0;
  handleAllErrors(std::move(Err), [&](const ErrorInfoBase &Each) {
    WithColor::error(errs(), ProgramName) << Each.message() << '\n';
    Status = 1;
  });
  return Status;
}
