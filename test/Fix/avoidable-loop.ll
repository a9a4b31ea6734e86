; A correct retry loop that no shortcut passes stays, unless a record says to avoid it.

; RUN: atomic-ir fix --cpu=sm_90 %s | FileCheck %s --check-prefix=KEPT
; RUN: echo 'include "Atomics.td" let Target = NVPTX, Ops = [fmax] in' \
; RUN:   'def : AvoidableLoop<EveryLLVM>;' > %t.td
; RUN: atomic-ir fix --records=%t.td --cpu=sm_90 %s | FileCheck %s

; KEPT: atomicrmw fmax
; CHECK-NOT: atomicrmw fmax
; CHECK: cmpxchg
; CHECK-NOT: atomicrmw fmax
; CHECK: atomicrmw fmin
define void @f(ptr addrspace(1) %p, float %x) {
  atomicrmw fmax ptr addrspace(1) %p, float %x monotonic
  atomicrmw fmin ptr addrspace(1) %p, float %x monotonic
  ret void
}
