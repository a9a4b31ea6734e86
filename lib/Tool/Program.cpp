//===- Program.cpp - What the programs' main functions share --------------===//

#include "Tool/Program.h"
#include "Core/Words/Printable.h"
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

void atomic_tblgen::parseOptions(int Argc, char **Argv, StringRef Overview) {
  // A file's name that begins with a dash comes back as an unknown option.
  std::string Complaints;
  raw_string_ostream OS(Complaints);
  if (cl::ParseCommandLineOptions(Argc, Argv, Overview, &OS))
    return;
  errs() << detail::makeLinesPrintable(Complaints);
  std::exit(1);
}

void atomic_tblgen::warn(const Twine &Message) {
  WithColor::warning(errs(), ProgramName)
      << detail::makePrintable(Message.str()) << '\n';
}

void atomic_tblgen::report(const ErrorInfoBase &Error) {
  WithColor::error(errs(), ProgramName) << detail::makePrintable(Error) << '\n';
}

int atomic_tblgen::report(Error Err) {
  int Status = 0;
  handleAllErrors(std::move(Err), [&](const ErrorInfoBase &Each) {
    report(Each);
    Status = 1;
  });
  return Status;
}
