; The functions with the finding are those in which llc counts the lanes.

; DEFINE: %{compare} = atomic-ir check --cpu=$cpu %s --json --enable=reassociated \
; DEFINE:     --ignore=lanes-merged \
; DEFINE:   | sed -nE 's/.*"function":"([a-z_0-9]+)","id":"reassociated".*/\1/p' > %t.ours \
; DEFINE:   && llc -mcpu=$cpu %s -o - \
; DEFINE:   | awk -F: '/^[a-z_0-9]+:/ { f = $1 } /v_mbcnt_lo/ { print f }' | uniq > %t.llc \
; DEFINE:   && diff %t.ours %t.llc && count 7 < %t.llc
; RUN: cpu=gfx90a; %{compare}
; RUN: cpu=gfx1201; %{compare}

target triple = "amdgcn-amd-amdhsa"

@sum = addrspace(3) global float poison

define amdgpu_kernel void @argument(ptr addrspace(1) %p, float %v) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v syncscope("agent") monotonic
  ret void
}

define amdgpu_kernel void @subtracts(ptr addrspace(1) %p, double %v) {
  %old = atomicrmw fsub ptr addrspace(1) %p, double %v syncscope("agent") monotonic
  ret void
}

define void @shared(float %v) {
  %old = atomicrmw fadd ptr addrspace(3) @sum, float %v syncscope("workgroup") monotonic
  ret void
}

define amdgpu_kernel void @by_block(ptr addrspace(1) %p, float %v) {
  %block = call i32 @llvm.amdgcn.workgroup.id.x()
  %at = getelementptr float, ptr addrspace(1) %p, i32 %block
  %old = atomicrmw fadd ptr addrspace(1) %at, float %v syncscope("agent") monotonic
  ret void
}

define amdgpu_kernel void @loaded(ptr addrspace(1) %table, float %v) {
  %p = load ptr addrspace(1), ptr addrspace(1) %table
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v syncscope("agent") monotonic
  ret void
}

define amdgpu_kernel void @volatile(ptr addrspace(1) %p, float %v) {
  %old = atomicrmw volatile fadd ptr addrspace(1) %p, float %v syncscope("agent") monotonic
  ret void
}

define void @in_register(ptr addrspace(1) inreg %p, float %v) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v syncscope("agent") monotonic
  ret void
}

define amdgpu_kernel void @by_lane(ptr addrspace(1) %p, float %v) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %at = getelementptr float, ptr addrspace(1) %p, i32 %lane
  %old = atomicrmw fadd ptr addrspace(1) %at, float %v syncscope("agent") monotonic
  ret void
}

define void @not_a_kernel(ptr addrspace(1) %p, float %v) {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v syncscope("agent") monotonic
  ret void
}

define amdgpu_kernel void @generic(ptr %p, float %v) {
  %old = atomicrmw fadd ptr %p, float %v syncscope("agent") monotonic
  ret void
}

define amdgpu_kernel void @halves(ptr addrspace(1) %p, <2 x half> %v) {
  %old = atomicrmw fadd ptr addrspace(1) %p, <2 x half> %v syncscope("agent") monotonic
  ret void
}

define amdgpu_kernel void @unoptimized(ptr addrspace(1) %p, float %v) noinline optnone {
  %old = atomicrmw fadd ptr addrspace(1) %p, float %v syncscope("agent") monotonic
  ret void
}
