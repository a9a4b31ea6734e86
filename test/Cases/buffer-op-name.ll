; LLVM 22: verifier and llc accept it and emit an ordinary call; ld.lld
; --no-undefined reports an undefined symbol

; RUN: not atomic-ir check --cpu=gfx942 %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='{{ \[[a-z-]+\]$}}'
; CHECK: error: there is no intrinsic {{.*}} [unknown-intrinsic]
; CHECK: fix: call {{.*}}.fmax, {{.*}}.smax or {{.*}}.umax (but gfx942 has no f32 buffer fmax: use f64; {{.*}}gfx1100

; RUN: atomic-ir emit --cpu=gfx942 --op=fmax --type=f32 --storage=buffer \
; RUN:   | llc -mcpu=gfx942 -o %t.s
; RUN: FileCheck %s --check-prefix=BUILT --implicit-check-not=s_swappc < %t.s
; RUN: llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx942 -filetype=null %t.s
; BUILT: buffer_atomic_cmpswap

define float @largest(ptr addrspace(8) inreg %buf, i32 %off, float %x) {
  %old = call float @llvm.amdgcn.raw.ptr.buffer.atomic.max.f32(float %x, ptr addrspace(8) %buf, i32 %off, i32 0, i32 0)
  ret float %old
}
declare float @llvm.amdgcn.raw.ptr.buffer.atomic.max.f32(float, ptr addrspace(8), i32, i32, i32)
