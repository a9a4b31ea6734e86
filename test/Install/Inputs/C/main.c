/*===- main.c - The installed C library
 * ------------------------------------===*/

#include "atomic-tblgen-c/Atomics.h"
#include <stdio.h>

int main(void) {
  AtomicRequestRef Request = AtomicCreateRequest();
  AtomicReportRef Answer = NULL;
  LLVMCantFail(AtomicRequestMerge(
      Request, "{\"cpu\": \"gfx942\", \"op\": \"add\", "
               "\"type\": \"i32\", \"storage\": \"shared\"}"));
  LLVMCantFail(AtomicQuery(Request, &Answer));
  puts(AtomicReportGet(Answer, 0, "instruction"));
  AtomicDisposeReport(Answer);
  AtomicDisposeRequest(Request);
  return 0;
}
