; LLVM 22: buffer_atomic_add_f32, no diagnostic; the equivalent untagged
; atomicrmw on addrspace(7) gets a CAS loop

; RUN: atomic-ir check --cpu=gfx1100 %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='{{ \[[a-z-]+\]$}}'
; CHECK: note: {{.*}} [assumes-coarse-grained]

; RUN: atomic-ir emit --cpu=gfx1100 --op=fadd --type=f32 --storage=buffer \
; RUN:   --scope=agent \
; RUN:   | llc -mcpu=gfx1100 -o %t.s
; RUN: FileCheck %s --check-prefix=BUILT --implicit-check-not=buffer_atomic_add_f32 < %t.s
; RUN: llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx1100 -filetype=null %t.s
; BUILT: buffer_atomic_cmpswap_b32

; The buffer may describe fine-grained host memory; the call has no operand that says so.
define void @accumulate(ptr addrspace(8) inreg %buf, i32 %off, float %x) {
  %old = call float @llvm.amdgcn.raw.ptr.buffer.atomic.fadd.f32(float %x, ptr addrspace(8) %buf, i32 %off, i32 0, i32 0)
  ret void
}
