; A loop of ours is valid IR in a function with strict floating point.

; REQUIRES: host-since-21
; RUN: atomic-ir fix --cpu=sm_80 --llvm=21 %s | opt -passes=verify -S | FileCheck %s
; CHECK: @llvm.maximum.f32
; CHECK: atom.acquire.sys.global.cas.b32

target triple = "nvptx64-nvidia-cuda"

define float @largest(ptr addrspace(1) %pointer, float %value) strictfp {
  %old = atomicrmw fmaximum ptr addrspace(1) %pointer, float %value acquire
  ret float %old
}
