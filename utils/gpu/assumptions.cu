// Kernels in which nvcc assumes more than we may, each beside a twin in which
// the source says what we need to know.

#define KERNEL extern "C" __global__ void

KERNEL unfenced_lock(int *Lock, int *Total) {
  while (atomicCAS(Lock, 0, 1)) {
  }
  ++*Total;
  atomicExch(Lock, 0);
}

KERNEL fenced_lock(int *Lock, int *Total) {
  while (atomicCAS(Lock, 0, 1)) {
  }
  __threadfence();
  ++*Total;
  __threadfence();
  atomicExch(Lock, 0);
}

__device__ __noinline__ void addExported(float *Sum) { atomicAdd(Sum, 1.0F); }
KERNEL exported_callee(float *Sums) { addExported(&Sums[threadIdx.x]); }

static __device__ __noinline__ void add(float *Sum) { atomicAdd(Sum, 1.0F); }
KERNEL static_callee(float *Sums) { add(&Sums[threadIdx.x]); }
