// REQUIRES: host-clang
// DEFINE: %{clang} = clang++ -x hip --offload-arch=gfx942 -nogpulib -nogpuinc -w -S %s -o -
// DEFINE: %{device} = %{clang} --offload-device-only -fpass-plugin=%{plugin}

// RUN: %{device} -O0 | FileCheck %s
// RUN: %{device} -O2 | FileCheck %s
// RUN: not %{device} -O2 -gline-tables-only -DHOPELESS 2>&1 | FileCheck %s --check-prefix=ERROR

// The host's code is the same with the plugin and without.
// RUN: %{clang} --offload-host-only -O2 -cuid=1 > %t.s
// RUN: %{clang} --offload-host-only -O2 -cuid=1 -fpass-plugin=%{plugin} | cmp - %t.s

#define BOTH extern "C" __attribute__((host, device, used))

// CHECK-LABEL: publish:
// CHECK: buffer_wbl2
// CHECK-NEXT: s_waitcnt vmcnt(0)
// CHECK: flat_atomic_add
BOTH int publish(int *P) { return __atomic_fetch_add(P, 1, __ATOMIC_RELEASE); }

// CHECK-LABEL: peek:
// CHECK: flat_atomic_{{or|add}}
BOTH int peek(int *P) { return __atomic_fetch_or(P, 0, __ATOMIC_RELAXED); }

#ifdef HOPELESS
struct Wide { int Words[5]; };
// ERROR: hip.cu:[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [library-call]
BOTH void store_wide(Wide *P, Wide *V) { __atomic_store(P, V, __ATOMIC_RELAXED); }
#endif
