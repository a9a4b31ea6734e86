//===- Allocations.cpp - Counting calls to the allocator ------------------===//
//
// Replacing operator new would not do: SmallVector calls malloc itself.
//
//===----------------------------------------------------------------------===//

#include "Bench.h"
#include <cstdlib>

static uint64_t Count;

uint64_t atomic_tblgen::bench::countAllocations() { return Count; }

void *libcMalloc(size_t Size) __asm__("__libc_malloc");
void *libcCalloc(size_t Number, size_t Size) __asm__("__libc_calloc");
void *libcMemalign(size_t Alignment, size_t Size) __asm__("__libc_memalign");

extern "C" void *malloc(size_t Size) noexcept {
  ++Count;
  return libcMalloc(Size);
}

extern "C" void *calloc(size_t Number, size_t Size) noexcept {
  ++Count;
  return libcCalloc(Number, Size);
}

extern "C" void *aligned_alloc(size_t Alignment, size_t Size) noexcept {
  ++Count;
  return libcMemalign(Alignment, Size);
}
