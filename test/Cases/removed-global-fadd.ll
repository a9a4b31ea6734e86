; LLVM 22: upgraded on load to atomicrmw fadd agent seq_cst with two
; assumption tags; CAS loop here as the result is used; from a clang asm label
; the symbol stays undefined

; REQUIRES: host-since-20
; RUN: atomic-ir check --cpu=gfx908 %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='{{ \[[a-z-]+\]$}}'
; CHECK: warning: {{.*}} has been removed{{.*}} not to be fine-grained{{.*}} only without a result [removed-intrinsic]

; RUN: atomic-ir emit --cpu=gfx908 --op=fadd --type=f32 --storage=global \
; RUN:   --scope=agent --used=false \
; RUN:   --promises=no_fine_grained_memory,ignore_denormal_mode \
; RUN:   | llc -mcpu=gfx908 -o %t.s
; RUN: FileCheck %s --check-prefix=BUILT --implicit-check-not=cmpswap < %t.s
; RUN: llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx908 -filetype=null %t.s
; BUILT: global_atomic_add_f32

define float @accumulate(ptr addrspace(1) %sum, float %x) {
  %old = call float @llvm.amdgcn.global.atomic.fadd.f32.p1.f32(ptr addrspace(1) %sum, float %x)
  ret float %old
}
declare float @llvm.amdgcn.global.atomic.fadd.f32.p1.f32(ptr addrspace(1), float)
