; LLVM 22 makes plain loads of these, which may read an older value.

; RUN: atomic-ir check --cpu=gfx942 %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='{{ \[[a-z-]+\]$}}'
; CHECK: warning: {{.*}} [update-lost]
; CHECK: warning: {{.*}} [update-lost]

; RUN: llc -mcpu=gfx942 %s -o - 2>&1 | FileCheck %s --check-prefix=PLAIN
; PLAIN-NOT: global_atomic
; PLAIN: global_load_dword
; PLAIN-NOT: global_atomic

; RUN: atomic-ir fix --cpu=gfx942 %s -o %t.ll
; RUN: atomic-ir fix --cpu=gfx942 --remarks %t.ll -o /dev/null 2>&1 | not grep -v Judged
; RUN: opt -O2 %t.ll | llc -mcpu=gfx942 | FileCheck %s --check-prefix=FIXED
; FIXED-LABEL: peek:
; FIXED: global_atomic_add {{.*}} sc0{{$}}
; FIXED-LABEL: peek_system:
; FIXED: global_atomic_add {{.*}} sc0 sc1

target triple = "amdgcn-amd-amdhsa"

define i32 @peek(ptr addrspace(1) %sequence) {
  %old = atomicrmw add ptr addrspace(1) %sequence, i32 0 syncscope("agent") acquire
  ret i32 %old
}

define i32 @peek_system(ptr addrspace(1) %sequence) {
  %old = atomicrmw or ptr addrspace(1) %sequence, i32 0 monotonic
  ret i32 %old
}
