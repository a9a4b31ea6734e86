; From release 21 on, llc for AMDGPU no longer follows a generic pointer by itself.

; RUN: atomic-ir diff --from=20 --to=21 --cpu=gfx90a %s | FileCheck %s
; CHECK: becomes-loop:
; CHECK: LLVM 20: ds_add_rtn_f32
; CHECK: LLVM 21: flat_atomic_cmpswap

; RUN: llc -mcpu=gfx90a %s -o - \
; RUN:   | grep %if host-since-21 %{flat_atomic_cmpswap%} %else %{ds_add_rtn_f32%}

target triple = "amdgcn-amd-amdhsa"

@sum = addrspace(3) global float poison

define amdgpu_kernel void @add(ptr addrspace(1) %out, float %value) {
  %old = atomicrmw fadd ptr addrspacecast (ptr addrspace(3) @sum to ptr), float %value monotonic
  store float %old, ptr addrspace(1) %out
  ret void
}
