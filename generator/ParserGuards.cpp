//===- ParserGuards.cpp - Keeping TableGen's parser from crashing ---------===//
//
// The parser limits neither recursion nor expansion, and has no hook for doing
// so. So we limit the process, and stand between the parser and its includes.
//
//===----------------------------------------------------------------------===//

#include "ParserGuards.h"
#include "Tool/Files.h"
#include "Tool/Program.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TableGen/Error.h"
#include <csignal>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

using namespace llvm;
using namespace atomic_tblgen;

constexpr unsigned MaxIncludeDepth = 100;
constexpr rlim_t MaxMemory = rlim_t(2) << 30;
constexpr rlim_t MaxStack = rlim_t(8) << 20;
constexpr time_t MaxParseSeconds = 5;

static struct sigaction UsualHandler;

/// Safe in a signal handler, and with no memory left.
[[noreturn]] static void exitWith(StringRef Message) {
  sys::RunInterruptHandlers();
  [[maybe_unused]] ssize_t Written =
      ::write(STDERR_FILENO, Message.data(), Message.size());
  ::_exit(1);
}

static void lowerLimit(int Resource, rlim_t Max) {
  rlimit Limit{};
  if (::getrlimit(Resource, &Limit) == 0 && Limit.rlim_cur > Max) {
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

void generator::guardParser() {
  // A sanitizer reserves far more address space than it uses.
  if (LLVM_ADDRESS_SANITIZER_BUILD + LLVM_THREAD_SANITIZER_BUILD == 0)
    lowerLimit(RLIMIT_DATA, MaxMemory);
  install_bad_alloc_error_handler([](void *, const char *, bool) {
    exitWith("atomic-tblgen: error: out of memory: the records expand past the "
             "limit of 2 GiB, or past what this process may have\n");
  });

  // InitLLVM has set up the stack that the handler runs on.
  lowerLimit(RLIMIT_STACK, MaxStack);
  struct sigaction Handler{};
  Handler.sa_flags = SA_ONSTACK;
  Handler.sa_handler = [](int) {
    exitWith("atomic-tblgen: error: the records nest too deeply for TableGen's "
             "parser: look for a recursive class or multiclass, or for very "
             "deep nesting\n");
  };
  ::sigaction(SIGSEGV, &Handler, &UsualHandler);

  // A loop can run for hours and take little memory.
  Handler.sa_handler = [](int) {
    exitWith("atomic-tblgen: error: the records expand past the limit of 5 "
             "seconds of CPU time: look for a foreach over a huge range\n");
  };
  ::sigaction(SIGVTALRM, &Handler, nullptr);
  setTimer(MaxParseSeconds);
}

void generator::stopGuardingParser() {
  setTimer(0);
  ::sigaction(SIGSEGV, &UsualHandler, nullptr);
}

/// A recursive include is always the newest buffer's, so its depth tells.
static Error checkIncludeDepth() {
  unsigned Depth = 0;
  SMLoc Newest = SrcMgr.getParentIncludeLoc(SrcMgr.getNumBuffers());
  for (SMLoc At = Newest; At.isValid(); ++Depth)
    At = SrcMgr.getParentIncludeLoc(SrcMgr.FindBufferContainingLoc(At));
  if (Depth < MaxIncludeDepth)
    return Error::success();
  return createStringError(
      formatv("{0}: recursive include, or includes nested more than {1} deep",
              SrcMgr.getFormattedLocationNoOffset(Newest, /*IncludePath=*/true),
              MaxIncludeDepth));
}

namespace {

class IncludedFile : public vfs::File {
public:
  explicit IncludedFile(vfs::Status Found) : Found(std::move(Found)) {}

  ErrorOr<vfs::Status> status() override { return Found; }
  std::error_code close() override { return {}; }

  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &, int64_t, bool,
                                                   bool) override {
    // The parser would report any failure as a file that was not found.
    std::unique_ptr<MemoryBuffer> Text;
    if (report(checkIncludeDepth()) ||
        report(readText(Found.getName()).moveInto(Text)))
      exitWith("");
    return Text;
  }

private:
  vfs::Status Found;
};

class IncludeFileSystem : public vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    ErrorOr<vfs::Status> Found = status(Path);
    if (!Found)
      return Found.getError();
    return std::make_unique<IncludedFile>(std::move(*Found));
  }
};

} // namespace

// TableGenMain reads includes through vfs::getRealFileSystem(), and the
// linker's --wrap sends that call here.
IntrusiveRefCntPtr<vfs::FileSystem>
getIncludeFileSystem() __asm__("__wrap__ZN4llvm3vfs17getRealFileSystemEv");

IntrusiveRefCntPtr<vfs::FileSystem> getIncludeFileSystem() {
  return makeIntrusiveRefCnt<IncludeFileSystem>(
      vfs::createPhysicalFileSystem());
}
