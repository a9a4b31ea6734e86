; LLVM 22: exit 1, verifier: cmpxchg operand must have integer or pointer type

; RUN: not atomic-ir check --cpu=gfx1100 %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='{{ \[[a-z-]+\]$}}'
; CHECK: float-cmpxchg.ll:{{[0-9]+}}:11: cmpxchg operand must have integer or pointer type

; RUN: atomic-ir emit --cpu=gfx1100 --op=cmpxchg --type=half --storage=global \
; RUN:   --scope=agent --ordering=monotonic \
; RUN:   | llc -mcpu=gfx1100 -o %t.s
; RUN: FileCheck %s --check-prefix=BUILT --implicit-check-not=v_cmp_eq_f16 < %t.s
; RUN: llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx1100 -filetype=null %t.s
; BUILT: global_atomic_cmpswap_b32

define half @replace_if(ptr addrspace(1) %cell, half %want, half %next) {
  %pair = cmpxchg ptr addrspace(1) %cell, half %want, half %next syncscope("agent") monotonic monotonic
  %old = extractvalue { half, i1 } %pair, 0
  ret half %old
}
