; An intrinsic that is declared without its attributes writes no memory all the same,
; whichever release the text is read for. So it keeps no load from the scalar cache.

; RUN: for release in 19 20 21 22 23; do \
; RUN:   not atomic-ir check --llvm=$release --cpu=gfx1100 %s | FileCheck %s || exit 1; done
; CHECK: error: {{.*}} scalar cache

target triple = "amdgcn-amd-amdhsa"

declare i32 @llvm.ctpop.i32(i32)

define amdgpu_kernel void @f(ptr addrspace(1) %data, i32 %bits) {
  %count = call i32 @llvm.ctpop.i32(i32 %bits)
  fence syncscope("agent") acquire
  %value = load i32, ptr addrspace(1) %data
  %sum = add i32 %value, %count
  store i32 %sum, ptr addrspace(1) %data
  ret void
}
