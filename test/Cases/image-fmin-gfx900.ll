; LLVM 22: exit 0 and prints image_atomic_fmin; llvm-mc rejects it;
; -filetype=obj succeeds with a word that llvm-objdump cannot decode

; RUN: not atomic-ir check --cpu=gfx900 %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='{{ \[[a-z-]+\]$}}'
; CHECK: error: gfx900 has no image fmin; {{.*}} [unsupported]
; CHECK: fix: use a loop on image_atomic_cmpswap

; RUN: atomic-ir emit --cpu=gfx900 --op=fmin --type=f32 --storage=image \
; RUN:   --dim=1d \
; RUN:   | llc -mcpu=gfx900 -o %t.s
; RUN: FileCheck %s --check-prefix=BUILT --implicit-check-not=image_atomic_fmin < %t.s
; RUN: llvm-mc -triple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=null %t.s
; BUILT: image_atomic_cmpswap

define amdgpu_ps float @lowest(<8 x i32> inreg %img, float %x, i32 %u) {
  %old = call float @llvm.amdgcn.image.atomic.fmin.1d.f32.i32.v8i32(float %x, i32 %u, <8 x i32> %img, i32 0, i32 0)
  ret float %old
}
