// -atomic-mode, and where the plugin's messages stand.
// REQUIRES: host-clang

// DEFINE: %{stock} = clang++ -x hip --offload-arch=gfx942 -nogpulib -nogpuinc -O2 -cuid=1 \
// DEFINE:   --offload-device-only -I %S/Inputs -fno-caret-diagnostics -S %s
// DEFINE: %{clang} = %{stock} --config=%{config}
// DEFINE: %{only} = --implicit-check-not=warning: --implicit-check-not=remark: \
// DEFINE:   --implicit-check-not='atomic-ir emit'

// A check warns at the user's line, with no -g, and leaves the code alone.
// RUN: %{stock} -o %t.stock.s
// RUN: %{clang} -o %t.check.s -mllvm -atomic-mode=check 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,LEFT %{only}
// RUN: cmp %t.stock.s %t.check.s

// RUN: %{clang} -o %t.fix.s -Rpass=atomic-fix 2>&1 | FileCheck %s --check-prefix=REMARK %{only}
// RUN: not cmp -s %t.stock.s %t.fix.s
// RUN: %{clang} -o %t.both.s -mllvm -atomic-mode=both 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,REPAIRED %{only}
// RUN: cmp %t.fix.s %t.both.s

// The warnings obey clang's flags, and ours. Loaded twice, it says each once.
// DEFINE: %{check} = %{clang} -o /dev/null -mllvm -atomic-mode=check
// RUN: not %{check} -Werror 2>&1 | grep 'error: .*\[cas-loop\]'
// RUN: %{check} -Werror -Wno-error=pass-failed -fpass-plugin=%{plugin} 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,LEFT %{only}
// RUN: %{check} -mllvm -atomic-ignore=cas-loop,ordering-lost 2>&1 | count 0
// RUN: not %{check} -mllvm -atomic-ignore=cas-lop 2>&1 | grep "error: .*did you mean 'cas-loop'" | count 1
// RUN: not %{check} -mllvm -atomic-mode=mend 2>&1 | grep "atomic-mode.*'mend'"

// With no lines at all, a warning stands at its function.
// RUN: %{stock} -o /dev/null -fplugin=%{plugin} -fpass-plugin=%{plugin} -mllvm -atomic-mode=check 2>&1 \
// RUN:   | FileCheck %s --check-prefix=FUNCTION

// What cannot be mended is an error in both modes that mend, and a warning in a check.
// RUN: not %{clang} -o /dev/null -DHOPELESS -mllvm -atomic-mode=both 2>&1 \
// RUN:   | FileCheck %s --check-prefix=HOPELESS --implicit-check-not=library-call
// RUN: %{check} -DHOPELESS -Wno-atomic-alignment -emit-llvm 2>&1 | grep 'warning: .*\[library-call\]'

#include "__toolkit.h"

__attribute__((device)) int Flag, Total;

// FUNCTION: modes.cu:[[@LINE+1]]:{{[0-9]+}}: warning: in 'consume()': {{.*}} [ordering-lost]
__attribute__((global)) void consume() {
  // REMARK: modes.cu:[[@LINE+4]]:3: remark: {{.*}}; replaced with
  // CHECK: modes.cu:[[@LINE+3]]:3: warning: {{.*}} [ordering-lost];
  // LEFT-SAME: compile with -mllvm -atomic-mode=fix [-Wpass-failed=atomic-check]
  // REPAIRED-SAME: the plugin has repaired it
  await(&Flag);
  Total += 1;
}

__attribute__((global)) void mask(int *P, int V) {
  // One warning, though the loop is unrolled.
  for (int I = 0; I < 2; ++I)
    // CHECK: modes.cu:[[@LINE+2]]:5: warning: {{.*}} [cas-loop]
    // REPAIRED-NOT: repaired
    __atomic_fetch_nand(P + I, V, __ATOMIC_RELAXED);
}

#ifdef HOPELESS
struct Wide { int Words[5]; };
__attribute__((global)) void store_wide(Wide *P, Wide *V) {
  // HOPELESS: modes.cu:[[@LINE+1]]:3: error: {{.*}} [library-call]
  publish(P, V);
}
#endif
