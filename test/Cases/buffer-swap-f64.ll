; LLVM 22: abort (134), Cannot select f64 BUFFER_ATOMIC_SWAP; atomicrmw xchg
; double on addrspace(7) aborts the same way

; RUN: not atomic-ir check --cpu=gfx942 %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='{{ \[[a-z-]+\]$}}'
; CHECK: error: there is no f64 buffer swap: use i64 [unsupported]

; RUN: atomic-ir emit --cpu=gfx942 --op=xchg --type=f64 --storage=buffer \
; RUN:   | llc -mcpu=gfx942 -o %t.s
; RUN: FileCheck %s --check-prefix=BUILT --implicit-check-not=cmpswap < %t.s
; RUN: llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx942 -filetype=null %t.s
; BUILT: buffer_atomic_swap_x2

define double @trade(ptr addrspace(8) inreg %buf, i32 %off, double %x) {
  %old = call double @llvm.amdgcn.raw.ptr.buffer.atomic.swap.f64(double %x, ptr addrspace(8) %buf, i32 %off, i32 0, i32 0)
  ret double %old
}
