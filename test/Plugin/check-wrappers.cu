// A check knows CUDA's atomicAdd with no debug info, and leaves no mark on it.
// REQUIRES: host-clang, cuda-headers
// DEFINE: %{clang} = %{cuda-clang} --offload-arch=sm_90 -O2 -cuid=1 -S -emit-llvm %s
// RUN: %{clang} > %t.ll
// RUN: %{clang} -fplugin=%{plugin} -fpass-plugin=%{plugin} -mllvm -atomic-mode=check 2> %t.err | cmp - %t.ll
// RUN: FileCheck %s --implicit-check-not=warning: < %t.err

__global__ void count(int *P) { atomicAdd(P, 1); }

// CHECK: warning: in 'take(int*)': {{.*}} [ordering-lost]
__global__ void take(int *P) { __scoped_atomic_fetch_add(P, 1, __ATOMIC_ACQUIRE, __MEMORY_SCOPE_SYSTEM); }
// CHECK: warning: in 'take(int*)': {{.*}} [scope-lost]
