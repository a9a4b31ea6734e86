; Names are seen as written, in text and in the bitcode of an earlier LLVM.

; RUN: not atomic-ir check --cpu=gfx90a %s | FileCheck %s --check-prefixes=CHECK,TEXT
; RUN: llvm-as-14 -opaque-pointers %s -o %t.bc
; RUN: not atomic-ir check --cpu=gfx90a < %t.bc | FileCheck %s

; Every atomic intrinsic of LLVM 14 and 19 is either ours, or known to be gone.
; RUN: cat /usr/include/llvm-1[49]/llvm/IR/IntrinsicImpl.inc \
; RUN:   | grep -oE 'llvm\.(amdgcn|nvvm)\.[a-z0-9.]*(atomic|ds\.f(add|min|max))[a-z0-9.]*' \
; RUN:   | sort -u | sed 's/.*/call void @&(...)/; 1i define void @f() {' > %t.ll
; RUN: not atomic-ir check %t.ll > %t.out
; RUN: FileCheck %s --check-prefix=GONE --implicit-check-not=unknown-intrinsic < %t.out
; GONE-COUNT-30: [removed-intrinsic]

define i32 @old(ptr addrspace(1) %p, <4 x i32> %buffer, <8 x i32> %image) {
; TEXT: written-names.ll:[[@LINE+3]]:10:
; CHECK: warning: llvm.amdgcn.atomic.inc has been removed after LLVM 14; LLVM's reader turns it into atomicrmw uinc_wrap
; CHECK: in 'old'
  %inc = call i32 @llvm.amdgcn.atomic.inc.i32.p1(ptr addrspace(1) %p, i32 1, i32 0, i32 0, i1 false)
; TEXT: written-names.ll:[[@LINE+2]]:11:
; CHECK: warning: this becomes a compare-swap loop
  %nand = atomicrmw nand ptr addrspace(1) %p, i32 1 monotonic
; CHECK: error: llvm.amdgcn.buffer.atomic.add has been removed after LLVM 14; nothing upgrades it
; CHECK: fix: write llvm.amdgcn.struct.ptr.buffer.atomic.add
  %add = call i32 @llvm.amdgcn.buffer.atomic.add.i32(i32 1, <4 x i32> %buffer, i32 0, i32 0, i1 false)
; CHECK: warning: the suffix of 'llvm.amdgcn.image.atomic.add.1d.i32.i32' disagrees
  %texel = call i32 @llvm.amdgcn.image.atomic.add.1d.i32.i32(i32 1, i32 0, <8 x i32> %image, i32 0, i32 0)
  ret i32 %inc
}

declare i32 @llvm.amdgcn.atomic.inc.i32.p1(ptr addrspace(1), i32, i32, i32, i1)
declare i32 @llvm.amdgcn.buffer.atomic.add.i32(i32, <4 x i32>, i32, i32, i1)
declare i32 @llvm.amdgcn.image.atomic.add.1d.i32.i32(i32, i32, <8 x i32>, i32, i32)
