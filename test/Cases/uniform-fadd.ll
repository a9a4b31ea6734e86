; llc sums the wave first and adds once, which rounds differently.

; RUN: atomic-ir check --cpu=gfx1201 --json %s | count 0
; RUN: atomic-ir check --cpu=gfx1201 --enable=reassociated %s \
; RUN:   | FileCheck %s --implicit-check-not='{{ \[[a-z-]+\]$}}'
; CHECK: note: {{.*}} [reassociated]
; CHECK: fix: {{.*}} -amdgpu-atomic-optimizer-strategy=None

; RUN: llc -mcpu=gfx1201 %s -o - | FileCheck %s --check-prefix=PLAIN
; PLAIN: s_bcnt1_i32_b32
; PLAIN: global_atomic_add_f32

; RUN: llc -mcpu=gfx1201 -amdgpu-atomic-optimizer-strategy=None %s -o - \
; RUN:   | FileCheck %s --check-prefix=FIXED --implicit-check-not=s_bcnt1
; FIXED: global_atomic_add_f32

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @count(ptr addrspace(1) %total) {
  %o = atomicrmw fadd ptr addrspace(1) %total, float 1.0 syncscope("agent") monotonic, !amdgpu.no.fine.grained.memory !0
  ret void
}
!0 = !{}
