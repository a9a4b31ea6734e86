; The fault under "Not worked around" in docs/llvm-faults.md, and its remedy.
; When @dropped fails, llc is fixed: remove UNAWAITED_WRITE_BACK from the judge.
;
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 < %s | FileCheck %s

; CHECK-LABEL: dropped:
; CHECK:       buffer_wbl2 sc1
; CHECK-NEXT:  global_atomic_add
define void @dropped(ptr addrspace(1) %global) {
  atomicrmw add ptr addrspace(1) %global, i32 1 syncscope("agent") release
  ret void
}

; CHECK-LABEL: kept:
; CHECK:       buffer_wbl2 sc1
; CHECK-NEXT:  s_waitcnt vmcnt(0)
; CHECK:       global_atomic_add
define void @kept(ptr addrspace(1) %global) {
  fence syncscope("agent") release
  call void @llvm.amdgcn.s.waitcnt(i32 3952)
  atomicrmw add ptr addrspace(1) %global, i32 1 syncscope("agent") monotonic
  ret void
}
