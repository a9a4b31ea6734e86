//===- Crashes.cpp - Surviving LLVM's readers -----------------------------===//

#include "Input/Crashes.h"
#include "Core/Words/Printable.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/WithColor.h"
#include <csignal>
#include <mutex>

using namespace llvm;

static void enableRecovery() {
  CrashRecoveryContext::Enable();
  // LLVM's handler would run on the stack that has overflowed.
  struct sigaction OnFault{};
  ::sigaction(SIGSEGV, nullptr, &OnFault);
  OnFault.sa_flags |= SA_ONSTACK;
  ::sigaction(SIGSEGV, &OnFault, nullptr);

  install_fatal_error_handler([](void *, const char *Reason, bool) {
    WithColor::note(errs(), "LLVM")
        << atomic_tblgen::detail::makeLinesPrintable(Reason) << '\n';
    // Unlike exit, this returns to the guard.
    sys::Process::Exit(1);
  });
}

Error atomic_tblgen::detail::survive(StringRef File,
                                     function_ref<Error()> Work) {
  static std::once_flag Enabled;
  std::call_once(Enabled, enableRecovery);
  std::optional<Error> Result;
  if (CrashRecoveryContext().RunSafely([&] { Result.emplace(Work()); }))
    return std::move(*Result);
  return createFileError(
      File, createStringError("the work on it crashed; it may be damaged, or "
                              "nest too deeply"));
}
