; LLVM 22: both functions are global_atomic_cmpswap_b32 loops; the attribute
; does nothing (LLVM 19: the first is native)

; RUN: atomic-ir check --cpu=gfx1100 %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='{{ \[[a-z-]+\]$}}'
; CHECK: warning: this becomes a compare-swap loop{{.*}}"amdgpu-unsafe-fp-atomics" no longer does anything about that [cas-loop]
; CHECK: fix: add !amdgpu.no.fine.grained.memory
; CHECK: [cas-loop]

; RUN: atomic-ir emit --cpu=gfx1100 --op=fadd --type=f32 --storage=global \
; RUN:   --scope=agent --ordering=monotonic --promises=no_fine_grained_memory \
; RUN:   | llc -mcpu=gfx1100 -o %t.s
; RUN: FileCheck %s --check-prefix=BUILT --implicit-check-not=cmpswap < %t.s
; RUN: llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx1100 -filetype=null %t.s
; BUILT: global_atomic_add_f32

define void @accumulate(ptr addrspace(1) %sum, float %x) "amdgpu-unsafe-fp-atomics"="true" {
  %old = atomicrmw fadd ptr addrspace(1) %sum, float %x syncscope("agent") monotonic
  ret void
}
define void @accumulate_bare(ptr addrspace(1) %sum, float %x) {
  %old = atomicrmw fadd ptr addrspace(1) %sum, float %x syncscope("agent") monotonic
  ret void
}
