; LLVM 22: silently renamed to llvm.amdgcn.image.atomic.swap.2d.f32.i32.v8i32;
; emits image_atomic_swap (LLVM 19: incorrect return type)

; REQUIRES: host-since-20
; RUN: atomic-ir check --cpu=gfx1030 %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='{{ \[[a-z-]+\]$}}'
; CHECK: warning: the suffix of {{.*}} [wrong-suffix]
; CHECK: fix: call llvm.amdgcn.image.atomic.swap.2d.f32.i32.v8i32

; RUN: atomic-ir emit --cpu=gfx1030 \
; RUN:   --intrinsic=llvm.amdgcn.image.atomic.swap.2d --type=float \
; RUN:   | llc -mcpu=gfx1030 -o %t.s
; RUN: FileCheck %s --check-prefix=BUILT --implicit-check-not=cmpswap < %t.s
; RUN: llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx1030 -filetype=null %t.s
; BUILT: image_atomic_swap {{.*}} dmask:0x1

define amdgpu_ps float @trade_texel(<8 x i32> inreg %img, float %x, i32 %u, i32 %v) {
  %old = call float @llvm.amdgcn.image.atomic.swap.2d.i32.i32(float %x, i32 %u, i32 %v, <8 x i32> %img, i32 0, i32 0)
  ret float %old
}
declare float @llvm.amdgcn.image.atomic.swap.2d.i32.i32(float, i32, i32, <8 x i32>, i32, i32)
