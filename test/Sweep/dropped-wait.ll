; The first fault under "Missing waits" in docs/llvm-faults.md, and its remedy.
;
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s \
; RUN:   | FileCheck %s --check-prefix=DROPPED
; RUN: atomic-ir fix --cpu=gfx942 %s | llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 \
; RUN:   | FileCheck %s --check-prefix=KEPT

; DROPPED:      buffer_wbl2 sc1
; DROPPED-NEXT: global_atomic_add

; KEPT:         buffer_wbl2 sc1
; KEPT-NEXT:    s_waitcnt vmcnt(0)
; KEPT-NOT:     buffer_wbl2
; KEPT:         global_atomic_add
define void @release(ptr addrspace(1) %global) {
  atomicrmw add ptr addrspace(1) %global, i32 1 syncscope("agent") release
  ret void
}
