; @direct gives atom.local, which ptxas refuses. @bump runs atom on a stack address,
; which PTX leaves undefined.

; RUN: not atomic-ir check --cpu=sm_80 --features=+ptx80 %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='{{ \[[a-z-]+\]$}}'
; CHECK: error: {{.*}} [private-address]
; CHECK: in 'direct'
; CHECK: error: {{.*}} [scope-lost]
; CHECK: error: {{.*}} [private-address]
; CHECK: in 'bump'

; RUN: llc -mcpu=sm_80 -mattr=+ptx80 %s -o - 2>&1 | FileCheck %s --check-prefix=PLAIN
; PLAIN: atom.{{.*}}local.cas.b32

; RUN: atomic-ir fix --cpu=sm_80 --features=+ptx80 %s -o %t.ll
; RUN: atomic-ir fix --cpu=sm_80 --features=+ptx80 --remarks %t.ll -o /dev/null 2>&1 | not grep -v Judged
; RUN: opt -O2 %t.ll | llc -mcpu=sm_80 -mattr=+ptx80 | FileCheck %s --check-prefix=FIXED
; FIXED-LABEL: direct(
; FIXED-NOT: atom.
; FIXED-LABEL: bump(
; FIXED: isspacep.local
; FIXED-DAG: st.local.b32
; FIXED-DAG: atom.relaxed.sys.add.u32

target triple = "nvptx64-nvidia-cuda"

declare void @escape(ptr)
define void @direct(i32 %value) {
  %cell = alloca i32
  call void @escape(ptr %cell)
  %pair = cmpxchg ptr %cell, i32 0, i32 %value monotonic monotonic
  ret void
}

define i32 @bump(ptr %cell) noinline {
  %old = atomicrmw add ptr %cell, i32 3 monotonic
  ret i32 %old
}

define ptx_kernel void @count_on_stack(ptr addrspace(1) %out) {
  %cell = alloca i32
  store i32 0, ptr %cell
  %old = call i32 @bump(ptr %cell)
  store i32 %old, ptr addrspace(1) %out
  ret void
}
