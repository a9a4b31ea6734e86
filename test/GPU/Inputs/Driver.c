//===- Driver.c - A stand-in for CUDA's driver ----------------------------===//
//
// A module is this library itself, and a launch runs one thread after another.
//
//===----------------------------------------------------------------------===//

#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// NOLINTBEGIN(readability-identifier-naming, misc-use-internal-linkage)

enum { NotFound = 500, MajorAttribute = 75 };

static unsigned Thread;

// What the kernels call.
unsigned thread_index(void) { return Thread; }
char *enter(char *Arena, unsigned Offset) { return Arena + Offset; }
void leave(void) {}

int cuInit(void) { return 0; }
int cuDeviceGet(void) { return 0; }
int cuDevicePrimaryCtxRetain(void) { return 0; }
int cuCtxSetCurrent(void) { return 0; }
int cuEventCreate(void) { return 0; }
int cuEventRecord(void) { return 0; }
int cuEventSynchronize(void) { return 0; }

int cuEventElapsedTime(float *Milliseconds) {
  *Milliseconds = 1;
  return 0;
}

int cuGetErrorName(int Status, const char **Name) {
  *Name = Status == NotFound ? "CUDA_ERROR_NOT_FOUND" : NULL;
  return 0;
}

int cuDeviceGetName(char *Name, int Size) {
  return snprintf(Name, Size, "A stand-in") < 0;
}

int cuDeviceGetAttribute(int *Value, int Attribute) {
  *Value = Attribute == MajorAttribute ? 9 : 0;
  return 0;
}

int cuModuleLoadData(void **Module) {
  *Module = dlopen("libcuda.so.1", RTLD_NOW);
  return *Module ? 0 : NotFound;
}

int cuModuleGetFunction(void **Function, void *Module, const char *Name) {
  *Function = dlsym(Module, Name);
  return *Function ? 0 : NotFound;
}

int cuMemAlloc_v2(void **Address, size_t Size) {
  *Address = malloc(Size);
  return !*Address;
}

int cuMemFree_v2(void *Address) {
  free(Address);
  return 0;
}

int cuMemcpyHtoD_v2(void *To, const void *From, size_t Size) {
  memcpy(To, From, Size);
  return 0;
}

int cuMemcpyDtoH_v2(void *To, const void *From, size_t Size) {
  return cuMemcpyHtoD_v2(To, From, Size);
}

int cuLaunchKernel(void (*Kernel)(void *, void *), unsigned GridX,
                   unsigned GridY, unsigned GridZ, unsigned BlockX,
                   unsigned BlockY, unsigned BlockZ, unsigned SharedBytes,
                   void *Stream, void ***Arguments) {
  if (SharedBytes || Stream)
    return 1;
  unsigned Count = GridX * GridY * GridZ * BlockX * BlockY * BlockZ;
  for (Thread = 0; Thread < Count; ++Thread)
    Kernel(*Arguments[0], *Arguments[1]);
  return 0;
}

// NOLINTEND(readability-identifier-naming, misc-use-internal-linkage)
