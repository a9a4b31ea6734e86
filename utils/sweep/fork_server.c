//===- fork_server.c - Runs a loaded program many times -------------------===//
//
// process.py preloads this into LLVM's tools. Each request runs the tool's own
// main in a fresh copy of the process, which has loaded libLLVM already.
//
//===----------------------------------------------------------------------===//

#define _GNU_SOURCE // NOLINT: glibc's name.
#include <dlfcn.h>
#include <link.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

typedef int Main(int, char **, char **);

static Main *ToolMain;

static char *readWord(FILE *Requests) {
  char *Word = NULL;
  size_t Size = 0;
  if (getdelim(&Word, &Size, '\0', Requests) < 0)
    _exit(0);
  return Word;
}

static int readNumber(FILE *Requests) {
  char *Word = readWord(Requests);
  long Number = strtol(Word, NULL, 10);
  free(Word);
  return (int)Number;
}

enum { HugePage = 2 << 20 };

static char *alignUp(char *Address) {
  return Address + (-(uintptr_t)Address & (HugePage - 1));
}

/// Puts a copy in huge pages in place of what is mapped there. Every child
/// would otherwise fault the file's pages in again, one by one.
static void moveToHugePages(char *Begin, size_t Size, int Protection) {
  char *Fresh = mmap(NULL, Size + HugePage, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (Fresh == MAP_FAILED)
    return;
  Fresh = alignUp(Fresh);
  madvise(Fresh, Size, MADV_HUGEPAGE);
  memcpy(Fresh, Begin, Size); // NOLINT: glibc has no memcpy_s.
  if (!mprotect(Fresh, Size, Protection))
    mremap(Fresh, Size, Size, MREMAP_MAYMOVE | MREMAP_FIXED, Begin);
}

static int moveConstantSegments(struct dl_phdr_info *Library, size_t InfoSize,
                                void *Unused) {
  (void)InfoSize, (void)Unused;
  for (int I = 0; I < Library->dlpi_phnum; ++I) {
    const ElfW(Phdr) *Segment = &Library->dlpi_phdr[I];
    if (Segment->p_type != PT_LOAD || Segment->p_flags & PF_W)
      continue;
    // NOLINTNEXTLINE: the loader gives addresses as integers.
    char *Start = (char *)(Library->dlpi_addr + Segment->p_vaddr);
    char *Begin = alignUp(Start);
    char *End = alignUp(Start + Segment->p_filesz) - HugePage;
    if (Begin < End)
      moveToHugePages(Begin, End - Begin,
                      PROT_READ | (Segment->p_flags & PF_X ? PROT_EXEC : 0));
  }
  return 0;
}

/// Runs after what the tool's main registered, such as the flush of its output,
/// and in place of the libraries' destructors.
static void skipDestructors(int Status, void *Unused) {
  (void)Unused;
  _exit(fflush(NULL) ? EXIT_FAILURE : Status);
}

/// Its arguments are two paths. From the first it reads a limit in seconds, a
/// count, and that many words. To the second it writes each wait status.
static int serve(int Argc, char **Argv, char **Environment) {
  FILE *Requests = Argc == 3 ? fopen(Argv[1], "r") : NULL;
  FILE *Replies = Requests ? fopen(Argv[2], "w") : NULL;
  dl_iterate_phdr(moveConstantSegments, NULL);
  on_exit(skipDestructors, NULL);
  for (int Status = 0; Replies;) {
    if (fprintf(Replies, "%d\n", Status) < 0 || fflush(Replies))
      break;
    rlim_t Seconds = readNumber(Requests);
    int Count = readNumber(Requests);
    char *Words[Count + 1];
    for (int I = 0; I < Count; ++I)
      Words[I] = readWord(Requests);
    Words[Count] = NULL;

    pid_t Child = fork();
    if (Child == 0) {
      setrlimit(RLIMIT_CPU, &(struct rlimit){Seconds, Seconds});
      setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
      exit(ToolMain(Count, Words, Environment));
    }
    if (Child < 0 || waitpid(Child, &Status, 0) < 0)
      break;
    for (int I = 0; I < Count; ++I)
      free(Words[I]);
  }
  _exit(1);
}

// NOLINTBEGIN: these replace glibc's functions of the same names.

/// Naming the frames of a crash takes longer than the compilation.
int dladdr(const void *Address, Dl_info *Info) {
  (void)Address;
  *Info = (Dl_info){.dli_fname = ""};
  return 0;
}

int __libc_start_main(Main *Given, int Argc, char **Argv, void *Init,
                      void *Fini, void *LoaderFini, void *Stack) {
  __typeof__(&__libc_start_main) Start = dlsym(RTLD_NEXT, "__libc_start_main");
  ToolMain = Given;
  return Start(serve, Argc, Argv, Init, Fini, LoaderFini, Stack);
}

// NOLINTEND
