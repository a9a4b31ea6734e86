// The inline PTX of CUDA's own headers: all is read, and only true findings come of it.

// REQUIRES: host-clang, cuda-headers
// RUN: %{cuda-clang} --offload-arch=sm_90 -O1 -gline-tables-only -S -emit-llvm %s > %t.ll
// RUN: atomic-ir check %t.ll | FileCheck %s --implicit-check-not='{{ \[[a-z-]+\]$}}'

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda/atomic>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

namespace cg = cooperative_groups;

template <typename T, cuda::thread_scope Scope>
__device__ void move(T *Address, T *Out) {
  cuda::atomic_ref<T, Scope> Ref(*Address);
  Ref.store(Out[0], cuda::memory_order_relaxed);
  Ref.store(Out[1], cuda::memory_order_release);
  Out[2] = Ref.load(cuda::memory_order_relaxed);
  Out[3] = Ref.load();
  Out[4] = Ref.exchange(Out[5], cuda::memory_order_acq_rel);
  Ref.compare_exchange_strong(Out[6], Out[7], cuda::memory_order_acquire);
}

template <typename T, cuda::thread_scope Scope>
__global__ void integers(T *Address, T *Out) {
  move<T, Scope>(Address, Out);
  cuda::atomic_ref<T, Scope> Ref(*Address);
  Out[0] = Ref.fetch_add(Out[1]);
  Out[1] = Ref.fetch_sub(Out[2], cuda::memory_order_relaxed);
  Out[2] = Ref.fetch_and(Out[3], cuda::memory_order_release);
  Out[3] = Ref.fetch_or(Out[4], cuda::memory_order_acquire);
  Out[4] = Ref.fetch_xor(Out[5], cuda::memory_order_acq_rel);
  Out[5] = Ref.fetch_min(Out[6]);
  Out[6] = Ref.fetch_max(Out[7]);
  cuda::atomic_thread_fence(cuda::memory_order_acq_rel, Scope);
}

template __global__ void integers<char, cuda::thread_scope_device>(char *, char *);
template __global__ void integers<short, cuda::thread_scope_block>(short *, short *);
template __global__ void integers<int, cuda::thread_scope_system>(int *, int *);
template __global__ void integers<unsigned, cuda::thread_scope_block>(unsigned *,
                                                                      unsigned *);
template __global__ void integers<long, cuda::thread_scope_device>(long *, long *);

__global__ void floats(float *Single, double *Double, float *Out, double *Wide) {
  move<float, cuda::thread_scope_device>(Single, Out);
  move<double, cuda::thread_scope_system>(Double, Wide);
  // CHECK: cu:[[#@LINE+1]]:{{.*}} [flushes-denormals]
  cuda::atomic_ref<float>(*Single).fetch_add(*Out);
  cuda::atomic_ref<float>(*Single).fetch_add(1);
  cuda::atomic_ref<double>(*Double).fetch_add(*Wide);
}

// libcu++ keeps a stack address from its assembly.
__global__ void anywhere(cuda::atomic<int> *Global, int Which, int *Out) {
  cuda::atomic<int> Own(0);
  *Out = (Which ? Global : &Own)->fetch_add(1) + Own.load();
}

__global__ void groups(int *Sum) {
  __shared__ cg::block_tile_memory<256> Scratch;
  auto Tile = cg::tiled_partition<128>(cg::this_thread_block(Scratch));
  cg::reduce_update_async(Tile, cuda::atomic_ref<int>(*Sum), 1, cg::plus<int>());
  Tile.sync();
  cg::this_grid().sync();
}

__global__ void halves(__half2 *H, __nv_bfloat162 *B) {
  atomicAdd(H, H[1]);
  atomicAdd(B, B[1]);
  // CHECK: cu:[[#@LINE+1]]:{{.*}} [assembler-loop]
  atomicAdd(&H->x, H[1].x);
  // CHECK: cu:[[#@LINE+1]]:{{.*}} [assembler-loop]
  atomicAdd(&B->x, B[1].x);
}

// CHECK: Judged {{[1-9][0-9][0-9]}} atomics, and could not read 0.
