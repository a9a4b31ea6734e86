// atomicAdd and its kin, through clang's own wrappers. The prelude stands in for
// CUDA's headers, which only forward to them.

// REQUIRES: host-clang
// DEFINE: %{clang} = clang++ -x cuda --offload-arch=sm_90 -nogpulib -nogpuinc \
// DEFINE:   --cuda-feature=+ptx80 --offload-device-only -S %s -o -
// DEFINE: %{expect} = FileCheck %s --implicit-check-not=fence --implicit-check-not=isspacep

// RUN: %{clang} -O2 -fpass-plugin=%{plugin} | %{expect}
// RUN: %{clang} -O0 -fpass-plugin=%{plugin} > %t.s
// RUN: not grep -e fence -e isspacep %t.s
// RUN: grep atom.relaxed.cta.max.u32 %t.s

// Without the plugin the maximum is signed.
// RUN: %{clang} -O2 | grep atom.cta.max.s32

// After inlining, debug info shows the wrappers.
// RUN: %{clang} -O2 -gline-tables-only -emit-llvm > %t.ll
// RUN: atomic-ir fix %t.ll | llc -mcpu=sm_90 -mattr=+ptx80 | %{expect}
// RUN: not atomic-ir check %t.ll | FileCheck %s --check-prefix=FOUND --implicit-check-not=error:
// FOUND: error: __uAtomicMax_block means umax, but it was compiled as max

// Without it, the sign is lost for good, and both commands say so.
// RUN: %{clang} -O2 -emit-llvm > %t.bare.ll
// RUN: not atomic-ir check %t.bare.ll | FileCheck %s --check-prefix=SIGN
// RUN: atomic-ir fix %t.bare.ll -o /dev/null 2>&1 | FileCheck %s --check-prefix=SIGN
// SIGN: warning: this compares as signed; clang writes the same for an unsigned max{{.*}} [sign-lost]

#define CUDA_VERSION 12000
#define __device__ __attribute__((device))
#define __forceinline__ inline __attribute__((always_inline))
typedef __SIZE_TYPE__ size_t;
#include <__clang_cuda_libdevice_declares.h>
#include <__clang_cuda_device_functions.h>

extern "C" __attribute__((global)) void kernel(int *I, unsigned *U, float *F, int **Table) {
  __attribute__((shared)) static int Bins[256];
  // CHECK: atom.shared.add.u32
  __iAtomicAdd(&Bins[*I], 1);
  // CHECK: atom.global.add.f32
  __fAtomicAdd(F, 1.5f);
  // CHECK: atom{{(.relaxed.gpu)?}}.global.cas.b32
  __iAtomicCAS(I, 0, Bins[0]);
  // CHECK: atom.global.or.b32
  __iAtomicOr(*Table, 2);
  // CHECK: atom.relaxed.sys.global.add.u32
  __iAtomicAdd_system(I, 1);
  // CHECK: atom.relaxed.cta.{{(global.)?}}max.u32
  __uAtomicMax_block(U, 7);
}
