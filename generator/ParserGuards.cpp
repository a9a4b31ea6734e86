//===- ParserGuards.cpp - Keeping TableGen's parser from crashing ---------===//
//
// The parser limits neither recursion nor expansion, and has no hook for doing
// so. So we limit the process.
//
//===----------------------------------------------------------------------===//

#include "ParserGuards.h"
#include "ParserOperators.h"
#include "ParserPlace.h"
#include "Tool/Program.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Signals.h"
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

using namespace llvm;
using namespace atomic_tblgen::generator;

constexpr rlim_t MaxMemory = rlim_t(2) << 30;
constexpr rlim_t MaxStack = rlim_t(8) << 20;
constexpr time_t MaxParseSeconds = 5;

/// Safe in a signal handler, and with no memory left.
[[noreturn]] static void exitWith(StringRef Message) {
  sys::RunInterruptHandlers();
  for (StringRef Part :
       {atomic_tblgen::getProgramName(), StringRef(": error: "), Message})
    if (::write(STDERR_FILENO, Part.data(), Part.size()) < 0)
      break;
  noteParserPlace();
  ::_exit(1);
}

static SmallVector<std::pair<int, rlimit>, 2> UsualLimits;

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

/// Where the parser's frames begin.
static uintptr_t StackTop = 0;

static bool isStackOverflow(int Signal, const siginfo_t &Info) {
  // The last frame may reach far past the limit.
  return Signal == SIGSEGV &&
         StackTop - reinterpret_cast<uintptr_t>(Info.si_addr) < 2 * MaxStack;
}

static void handleCrash(int Signal, siginfo_t *Info, void *) {
  if (isStackOverflow(Signal, *Info))
    exitWith("the records nest too deeply for TableGen's "
             "parser: look for a recursive class, multiclass or include, or "
             "for very deep nesting\n");
  exitIfOperatorFailed();
  exitWith("TableGen's parser crashed\n");
}

ParserGuards::ParserGuards(RecordKeeper &Records) {
  watchOperators(Records);
  // Some fatal errors of the parser's own have no place.
  std::atexit(noteParserPlace);

  // A sanitizer reserves far more address space than it uses.
  if (LLVM_ADDRESS_SANITIZER_BUILD + LLVM_THREAD_SANITIZER_BUILD == 0)
    lowerLimit(RLIMIT_DATA, MaxMemory);
  install_bad_alloc_error_handler([](void *, const char *, bool) {
    exitWith("out of memory: the records expand past the "
             "limit of 2 GiB, or past what this process may have\n");
  });

  // InitLLVM has set up the stack that the handler runs on.
  lowerLimit(RLIMIT_STACK, MaxStack);
  StackTop = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  struct sigaction OnCrash{};
  // Finding the cause of a crash may repeat it.
  OnCrash.sa_flags = SA_ONSTACK | SA_SIGINFO | SA_NODEFER;
  OnCrash.sa_sigaction = handleCrash;
  for (int Signal : {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE, SIGABRT})
    ::sigaction(Signal, &OnCrash, &UsualHandlers[Signal]);

  // A loop can run for hours and take little memory.
  struct sigaction Handler{};
  Handler.sa_flags = SA_ONSTACK;
  Handler.sa_handler = [](int) {
    exitWith("the records expand past the limit of 5 "
             "seconds of CPU time: look for a foreach over a huge range\n");
  };
  ::sigaction(SIGVTALRM, &Handler, nullptr);
  setTimer(MaxParseSeconds);
}

ParserGuards::~ParserGuards() {
  setTimer(0);
  for (const auto &[Signal, Handler] : UsualHandlers)
    ::sigaction(Signal, &Handler, nullptr);
  stopWatchingOperators();
  forgetParserPlace();
}

void ParserGuards::liftLimits() {
  remove_bad_alloc_error_handler();
  for (const auto &[Resource, Limit] : std::exchange(UsualLimits, {}))
    ::setrlimit(Resource, &Limit);
}
