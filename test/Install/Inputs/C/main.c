// Uses the installed C library.

#include "atomic-tblgen-c/Atomics.h"
#include <stdio.h>

int main(void) {
  AtomicRequestRef Request = AtomicCreateRequest();
  AtomicReportRef Answer = NULL;
  if (AtomicRequestMerge(Request,
                         "{\"cpu\": \"gfx942\", \"op\": \"add\", "
                         "\"type\": \"i32\", \"storage\": \"shared\"}") ||
      AtomicQuery(Request, &Answer))
    return 1;
  puts(AtomicReportGet(Answer, 0, "instruction"));
  AtomicDisposeReport(Answer);
  AtomicDisposeRequest(Request);
  return 0;
}
