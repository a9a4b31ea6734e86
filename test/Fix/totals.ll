; --remarks ends with what has changed in all.

; RUN: atomic-ir fix --cpu=sm_90 --remarks %s -o /dev/null 2>&1 | tail -n 1 | FileCheck %s
; CHECK: {{^}}4 atomics changed: 2 loops removed, 1 fence added, 1 address test added.{{$}}

; Before sm_70 an ordering takes a fence on each side.
; RUN: atomic-ir fix --cpu=sm_60 --remarks --ignore=cas-loop,private-address \
; RUN:   --promises=single_device %s -o /dev/null 2>&1 | tail -n 1 | FileCheck %s --check-prefix=OLD
; OLD: {{^}}1 atomic changed: 0 loops removed, 2 fences added, 1 scope narrowed.{{$}}

target triple = "nvptx64-nvidia-cuda"

define void @f(ptr addrspace(1) %p, ptr %q, float %x, double %y) {
  atomicrmw fmax ptr addrspace(1) %p, float %x syncscope("device") monotonic
  atomicrmw fsub ptr addrspace(1) %p, double %y syncscope("device") monotonic
  atomicrmw add ptr addrspace(1) %p, i32 1 seq_cst
  atomicrmw add ptr %q, i32 1 syncscope("device") monotonic
  atomicrmw add ptr addrspace(1) %p, i32 1 syncscope("device") monotonic
  ret void
}
