; The fix for an invented name keeps the operation that the name asks for.

; RUN: not atomic-ir check --cpu=gfx1200 %s | grep fix: | FileCheck %s --match-full-lines

define void @f(ptr %p, <4 x i32> %buffer) {
; CHECK: fix: use the code that `atomic-ir emit --op=nand` writes
  call i32 @llvm.amdgcn.raw.buffer.atomic.nand.i32(i32 1, <4 x i32> %buffer, i32 0, i32 0, i32 0)
; CHECK-NEXT: fix: use the code that `atomic-ir emit --op=fsub` writes
  call float @llvm.amdgcn.raw.buffer.atomic.fsub.f32(float 1.0, <4 x i32> %buffer, i32 0, i32 0, i32 0)
; CHECK-NEXT: fix: use the code that `atomic-ir emit --op=umax` writes
  call i32 @llvm.nvvm.atomic.umax.gen.i.cta.i32.p0(ptr %p, i32 1)
; CHECK-NEXT: fix: call llvm.amdgcn.raw.buffer.atomic.xor
  call i32 @llvm.amdgcn.row.buffer.atomic.xor.i32(i32 1, <4 x i32> %buffer, i32 0, i32 0, i32 0)
; CHECK-NEXT: fix: call llvm.amdgcn.raw.buffer.atomic.swap
  call i32 @llvm.amdgcn.raw.buffer.atomic.swpa.i32(i32 1, <4 x i32> %buffer, i32 0, i32 0, i32 0)
  ret void
}

declare i32 @llvm.amdgcn.raw.buffer.atomic.nand.i32(i32, <4 x i32>, i32, i32, i32)
declare float @llvm.amdgcn.raw.buffer.atomic.fsub.f32(float, <4 x i32>, i32, i32, i32)
declare i32 @llvm.nvvm.atomic.umax.gen.i.cta.i32.p0(ptr, i32)
declare i32 @llvm.amdgcn.row.buffer.atomic.xor.i32(i32, <4 x i32>, i32, i32, i32)
declare i32 @llvm.amdgcn.raw.buffer.atomic.swpa.i32(i32, <4 x i32>, i32, i32, i32)
