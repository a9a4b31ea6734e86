; The pass does not make a loop of every float addition, and with the promise it
; avoids the loop that ptxas would make.

; RUN: atomic-ir fix --cpu=sm_90 %s | llc -mcpu=sm_90 | FileCheck %s --check-prefixes=CHECK,ALONE
; RUN: atomic-ir fix --cpu=sm_90 --promises=same_type_in_word %s | llc -mcpu=sm_90 \
; RUN:   | FileCheck %s --check-prefixes=CHECK,PAIR

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: half(
; ALONE: atom.global.add.noftz.f16{{[[:space:]]}}
; PAIR:  atom.relaxed.gpu.global.add.noftz.f16x2
; CHECK-NOT: atom.
define void @half(ptr addrspace(1) %p, half %v) {
  %old = atomicrmw fadd ptr addrspace(1) %p, half %v syncscope("device") monotonic
  ret void
}

; CHECK-LABEL: single(
; CHECK: setp.lt.u32 {{.*}} 218103808;
; CHECK: atom.relaxed.gpu.global.add.f32
; CHECK: atom.relaxed.gpu.global.cas.b32
define void @single(ptr addrspace(1) %p, float %v) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v syncscope("device") monotonic
  ret void
}

; A constant needs no test.
; CHECK-LABEL: one(
; CHECK-NOT: setp
; CHECK: atom.global.add.f32
; CHECK-NOT: atom.
define void @one(ptr addrspace(1) %p) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float 1.0 syncscope("device") monotonic
  ret void
}

; Metadata says that this never runs. A loop of ours would be on the stack, which ptxas refuses.
; CHECK-LABEL: dead(
; CHECK-NOT: atom.
define void @dead() {
  %p = alloca i32
  atomicrmw add ptr %p, i8 1 monotonic, !noalias.addrspace !{i32 5, i32 6}
  ret void
}
