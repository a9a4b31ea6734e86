// A retry loop on a swap in inline PTX is found, and stays.

// REQUIRES: host-clang, cuda-headers
// RUN: %{cuda-clang} --offload-arch=sm_90 -O2 -gline-tables-only -S -emit-llvm %s > %t.ll
// RUN: atomic-ir check %t.ll | FileCheck %s --implicit-check-not=warning:
// RUN: not atomic-ir check --require-native %t.ll \
// RUN:   | FileCheck %s --check-prefix=ALL --implicit-check-not=error:
// RUN: atomic-ir fix %t.ll | cmp - %t.ll

#include <cuda/atomic>

__global__ void by_hand(int *P, int V) {
  int Old = *P, Assumed;
  do {
    Assumed = Old;
    // CHECK: .cu:[[@LINE+2]]:5: warning: this retry loop is one i32 add, except that its swap is inline assembly
    // ALL: .cu:[[@LINE+1]]:5: error: {{.*}} [hand-loop]
    asm volatile("atom.cas.b32 %0, [%1], %2, %3;"
                 : "=r"(Old) : "l"(P), "r"(Assumed), "r"(Assumed + V) : "memory");
  } while (Old != Assumed);
}

__global__ void by_library(double *P, double V) {
  cuda::atomic_ref<double, cuda::thread_scope_device> Sum(*P);
  double Old = Sum.load(cuda::memory_order_relaxed);
  // ALL: .cu:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [hand-loop]
  while (!Sum.compare_exchange_weak(Old, Old + V, cuda::memory_order_relaxed)) {}
}
