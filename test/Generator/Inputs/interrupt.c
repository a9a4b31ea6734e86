// Raises the signal $SIGNAL just before a program's tenth rename.

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int rename(const char *From, const char *To) {
  static int Count = 0;
  const char *Signal = getenv("SIGNAL");
  if (++Count == 10 && Signal)
    (void)raise((int)strtol(Signal, NULL, 10));
  return renameat(AT_FDCWD, From, AT_FDCWD, To);
}
