// CUDA defines atomicCAS and atomicExch as relaxed, and yet many locks have no
// __threadfence(). The guarded sum must stay inside such a lock.

// REQUIRES: host-clang, cuda-headers
// DEFINE: %{clang} = %{cuda-clang} --offload-arch=sm_90 -O2 -S %s

// RUN: %{clang} -fpass-plugin=%{plugin} \
// RUN:   | FileCheck %s --implicit-check-not='{{(ld|st)\..*(Total|Sum)\]}}'

// RUN: %{clang} -gline-tables-only -emit-llvm > %t.ll
// RUN: atomic-ir check %t.ll \
// RUN:   | FileCheck %s --check-prefix=FOUND --implicit-check-not=unfenced-lock

// RUN: %{clang} --config=%{config} -mllvm -atomic-mode=both -fno-caret-diagnostics \
// RUN:   2>&1 > /dev/null | grep -c 'unfenced-lock.; the plugin has repaired it' | grep -x 6

__device__ int Lock, Total;

// CHECK-LABEL: .entry in_global(
extern "C" __global__ void in_global(int Rounds) {
#pragma unroll 1
  for (int I = 0; I < Rounds; ++I) {
    // CHECK: atom.acquire.gpu.global.cas.b32
    // FOUND: cuda-lock.cu:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [unfenced-lock]
    while (atomicCAS(&Lock, 0, 1) != 0) {}
    // CHECK: ld.global.{{.*}}[Total]
    // CHECK: st.global.{{.*}}[Total]
    Total += I;
    // CHECK: atom.release.gpu.global.exch.b32
    // FOUND: cuda-lock.cu:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [unfenced-lock]
    atomicExch(&Lock, 0);
  }
}

__shared__ int Mutex, Sum;

// CHECK-LABEL: .entry in_shared(
extern "C" __global__ void in_shared(int Rounds) {
#pragma unroll 1
  for (int I = 0; I < Rounds; ++I) {
    // CHECK: atom.acquire.{{cta|gpu}}.shared.cas.b32
    // FOUND: cuda-lock.cu:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [unfenced-lock]
    while (atomicCAS(&Mutex, 0, 1) != 0) {}
    // CHECK: ld.shared.{{.*}}Sum]
    // CHECK: st.shared.{{.*}}Sum]
    Sum += I;
    // CHECK: atom.release.{{cta|gpu}}.shared.exch.b32
    // FOUND: cuda-lock.cu:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [unfenced-lock]
    atomicExch(&Mutex, 0);
  }
}

// With its fences, the lock gets no finding, and no ordering beside them.
// CHECK-LABEL: .entry fenced(
extern "C" __global__ void fenced(int Rounds) {
#pragma unroll 1
  for (int I = 0; I < Rounds; ++I) {
    // CHECK: atom{{(.relaxed.gpu)?}}.global.cas.b32
    while (atomicCAS(&Lock, 0, 1) != 0) {}
    // CHECK: membar.gl
    __threadfence();
    // CHECK: ld.global.{{.*}}[Total]
    // CHECK: st.global.{{.*}}[Total]
    Total += I;
    // CHECK: membar.gl
    __threadfence();
    // CHECK: atom.global.exch.b32
    atomicExch(&Lock, 0);
  }
}

// A fence that is too narrow, or that some path goes around, spares nothing.
// CHECK-LABEL: .entry badly_fenced(
extern "C" __global__ void badly_fenced(int Amount) {
  // CHECK: atom.acquire.gpu.global.cas.b32
  // FOUND: cuda-lock.cu:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [unfenced-lock]
  while (atomicCAS(&Lock, 0, 1) != 0) {}
  __threadfence_block();
  // CHECK: ld.global.{{.*}}[Total]
  // CHECK: st.global.{{.*}}[Total]
  Total += Amount;
  if (Amount > 9)
    __threadfence();
  // CHECK: atom.release.gpu.global.exch.b32
  // FOUND: cuda-lock.cu:[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [unfenced-lock]
  atomicExch(&Lock, 0);
}

// The retry loop becomes one update, and both ends keep their ordering.
// CHECK-LABEL: .entry one_bit(
extern "C" __global__ void one_bit(int Amount) {
  int Old;
  do {
    int Assumed;
    Old = Lock;
    do {
      Assumed = Old;
      // CHECK: atom.acquire.gpu.global.or.b32
      Old = atomicCAS(&Lock, Assumed, Assumed | 1);
    } while (Assumed != Old);
  } while (Old & 1);
  // CHECK: ld.global.{{.*}}[Total]
  // CHECK: st.global.{{.*}}[Total]
  Total += Amount;
  // CHECK: atom.release.gpu.global.exch.b32
  atomicExch(&Lock, 0);
}
