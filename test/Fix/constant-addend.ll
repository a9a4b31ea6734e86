; PTX's f32 addition flushes denormals, which changes no sum if the addend is at
; least 2^-101 in size.

; RUN: atomic-ir check --cpu=sm_80 %s 2>&1 \
; RUN:   | FileCheck %s --check-prefix=CHECKED --implicit-check-not=warning:
; CHECKED:      warning: {{.*}} [flushes-denormals]
; CHECKED: in 'small'
; CHECKED:      warning: {{.*}} [flushes-denormals]
; CHECKED: in 'zero'

; RUN: atomic-ir fix --cpu=sm_80 %s | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @large(
; CHECK-COUNT-4: atomicrmw fadd {{.*}} align 4{{$}}
; CHECK-NEXT: ret void
define void @large(ptr addrspace(1) %sum) {
  atomicrmw fadd ptr addrspace(1) %sum, float 1.0 syncscope("device") monotonic
  atomicrmw fadd ptr addrspace(1) %sum, float 0xB9A0000000000000 syncscope("device") monotonic
  atomicrmw fadd ptr addrspace(1) %sum, float 0xFFF0000000000000 syncscope("device") monotonic
  atomicrmw fadd ptr addrspace(1) %sum, float 0x7FF8000000000000 syncscope("device") monotonic
  ret void
}

; The float just below 2^-101.
; CHECK-LABEL: @small(
; CHECK-NOT: atomicrmw fadd
; CHECK: ret void
define void @small(ptr addrspace(1) %sum) {
  atomicrmw fadd ptr addrspace(1) %sum, float 0x399FFFFFE0000000 syncscope("device") monotonic
  ret void
}

; CHECK-LABEL: @zero(
; CHECK-NOT: atomicrmw fadd
; CHECK: ret void
define void @zero(ptr addrspace(1) %sum) {
  atomicrmw fadd ptr addrspace(1) %sum, float 0.0 syncscope("device") monotonic
  ret void
}
