//===- ParserLimits.cpp - Limits on TableGen's parser ---------------------===//
//
// The parser limits neither recursion nor expansion, and has no hook for doing
// so. So we limit the process.
//
//===----------------------------------------------------------------------===//

#include "ParserLimits.h"
#include "Core/Words/Printable.h"
#include "Tool/Program.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Signals.h"
#include <csignal>
#include <map>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

using namespace llvm;
using namespace atomic_tblgen;

constexpr rlim_t MaxMemory = rlim_t(2) << 30;
constexpr rlim_t MaxStack = rlim_t(8) << 20;
constexpr time_t MaxParseSeconds = 5;

static std::string ErrorPrefix;
static SmallVector<std::pair<int, rlimit>, 2> UsualLimits;

/// Safe in a signal handler, and with no memory left.
[[noreturn]] static void exitWith(StringRef Message) {
  sys::RunInterruptHandlers();
  for (StringRef Part : {StringRef(ErrorPrefix), Message})
    if (::write(STDERR_FILENO, Part.data(), Part.size()) < 0)
      break;
  ::_exit(1);
}

static void handleSignal(int Signal) {
  if (Signal == SIGVTALRM)
    exitWith("the records expand past the limit of 5 seconds of CPU time: look "
             "for a foreach over a huge range\n");
  exitWith("TableGen's parser crashed: look for an operator that fails, such "
           "as !div(1, 0) or !head([]), for a recursive class, multiclass or "
           "include, or for very deep nesting\n");
}

static void lowerLimit(int Resource, rlim_t Max) {
  rlimit Limit{};
  if (::getrlimit(Resource, &Limit) == 0 && Limit.rlim_cur > Max) {
    UsualLimits.emplace_back(Resource, Limit);
    Limit.rlim_cur = Max;
    ::setrlimit(Resource, &Limit);
  }
}

/// Counts this process's own CPU time, so a busy machine does not set it off.
/// Zero stops it.
static void setTimer(time_t Seconds) {
  itimerval Timer{};
  Timer.it_value.tv_sec = Seconds;
  ::setitimer(ITIMER_VIRTUAL, &Timer, nullptr);
}

bool generator::parseWithinLimits(StringRef Input, function_ref<bool()> Parse) {
  ErrorPrefix =
      (getProgramName() + ": error: '" + detail::makePrintable(Input) + "': ")
          .str();
  lowerLimit(RLIMIT_STACK, MaxStack);
  // A sanitizer reserves far more address space than it uses.
  if (LLVM_ADDRESS_SANITIZER_BUILD + LLVM_THREAD_SANITIZER_BUILD == 0)
    lowerLimit(RLIMIT_DATA, MaxMemory);
  install_bad_alloc_error_handler([](void *, const char *, bool) {
    exitWith("out of memory: the records expand past the limit of 2 GiB, or "
             "past what this process may have\n");
  });

  // InitLLVM has set up the stack that the handler runs on.
  struct sigaction Handler{};
  Handler.sa_flags = SA_ONSTACK;
  Handler.sa_handler = handleSignal;
  std::map<int, struct sigaction> UsualHandlers;
  for (int Signal :
       {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE, SIGABRT, SIGVTALRM})
    ::sigaction(Signal, &Handler, &UsualHandlers[Signal]);
  setTimer(MaxParseSeconds);
  bool Result = Parse();
  setTimer(0);
  // A later crash is our own fault, and gets its stack dump.
  for (const auto &[Signal, Usual] : UsualHandlers)
    ::sigaction(Signal, &Usual, nullptr);
  return Result;
}

void generator::liftLimits() {
  remove_bad_alloc_error_handler();
  for (const auto &[Resource, Limit] : std::exchange(UsualLimits, {}))
    ::setrlimit(Resource, &Limit);
}
