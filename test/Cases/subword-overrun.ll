; LLVM 22: 32-bit load and global_atomic_cmpswap loop at offset 4 of a 6-byte
; object, no diagnostic

; RUN: atomic-ir check --cpu=gfx942 %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='{{ \[[a-z-]+\]$}}'
; CHECK: warning: {{.*}} padded to 4 bytes [widened]
; CHECK: warning: {{.*}} [cas-loop]

; RUN: atomic-ir emit --cpu=gfx942 --op=fadd --type=half --storage=global \
; RUN:   --scope=agent --ordering=monotonic \
; RUN:   | llc -mcpu=gfx942 -o %t.s
; RUN: FileCheck %s --check-prefix=BUILT --implicit-check-not=pk_add < %t.s
; RUN: llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx942 -filetype=null %t.s
; BUILT: global_atomic_cmpswap

; Three halves are six bytes. The last one starts a word that ends two bytes past the array.
@row = addrspace(1) global [3 x half] zeroinitializer, align 4
define void @accumulate_last(half %x) {
  %cell = getelementptr half, ptr addrspace(1) @row, i64 2
  %old = atomicrmw fadd ptr addrspace(1) %cell, half %x syncscope("agent") monotonic, align 2
  ret void
}
