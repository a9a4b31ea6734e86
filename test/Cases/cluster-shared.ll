; LLVM 22 drops the ordering. Plain .shared would be this block's own memory.

; RUN: not atomic-ir check --cpu=sm_90 --features=+ptx80 %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='{{ \[[a-z-]+\]$}}'
; CHECK: error: {{.*}} [ordering-lost]
; CHECK: fix: {{.*}}shared::cluster{{.*}} --storage=cluster_shared

; RUN: llc -mcpu=sm_90 -mattr=+ptx80 %s -o - 2>&1 | FileCheck %s --check-prefix=PLAIN
; PLAIN: atom.shared::cluster.add.u32

; RUN: atomic-ir fix --cpu=sm_90 --features=+ptx80 %s -o %t.ll
; RUN: atomic-ir fix --cpu=sm_90 --features=+ptx80 --remarks %t.ll -o /dev/null 2>&1 | not grep -v Judged
; RUN: opt -O2 %t.ll | llc -mcpu=sm_90 -mattr=+ptx80 | FileCheck %s --check-prefix=FIXED
; FIXED: atom.acq_rel.cluster.shared::cluster.add.u32

target triple = "nvptx64-nvidia-cuda"

define i32 @bump_peer(ptr addrspace(7) %counter) {
  %old = atomicrmw add ptr addrspace(7) %counter, i32 1 syncscope("cluster") acq_rel
  ret i32 %old
}
