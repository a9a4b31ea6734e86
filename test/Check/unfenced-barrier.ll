; RUN: atomic-ir check --cpu=gfx1100 %s | FileCheck %s --implicit-check-not=warning:
; RUN: atomic-ir check --cpu=gfx942 %s | grep -c warning: | grep -x 2

; llc makes no wait of its own at the barrier, except on older processors. They get no finding.
; RUN: llc -mcpu=gfx1100 < %s | FileCheck %s --check-prefix=BARE
; RUN: llc -mcpu=gfx900 < %s | FileCheck %s --check-prefix=WAITS
; RUN: atomic-ir check --cpu=gfx900 %s | not grep warning:
; BARE: global_store_b32
; BARE-NOT: s_waitcnt
; BARE: s_barrier
; WAITS: global_store_dword
; WAITS: s_waitcnt vmcnt(0)
; WAITS-NEXT: s_barrier

; A barrier is no reason to ask for a processor.
; RUN: sed '/^  fence/d' %s | atomic-ir check - | not grep warning:

target triple = "amdgcn-amd-amdhsa"

@tile = internal addrspace(3) global [256 x i32] poison

define amdgpu_kernel void @exchange(ptr addrspace(1) %cells, ptr addrspace(1) %out) {
  %own = call i32 @llvm.amdgcn.workitem.id.x()
  %other = xor i32 %own, 128
  %to = getelementptr i32, ptr addrspace(1) %cells, i32 %own
  %from = getelementptr i32, ptr addrspace(1) %cells, i32 %other
  store i32 %own, ptr addrspace(1) %to
; CHECK: .ll:[[@LINE+2]]:{{.*}} warning: this barrier orders no memory{{.*}} [unfenced-barrier]
; CHECK: fix: put `fence syncscope("workgroup") release` before it
  call void @llvm.amdgcn.s.barrier()
  %value = load i32, ptr addrspace(1) %from
  store i32 %value, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @broadcast(ptr addrspace(1) %out, i32 %given) {
  %own = call i32 @llvm.amdgcn.workitem.id.x()
  %first = icmp eq i32 %own, 0
  br i1 %first, label %write, label %read
write:
  store i32 %given, ptr addrspace(3) @tile
  br label %read
read:
  fence syncscope("wavefront") release
; CHECK: .ll:[[@LINE+1]]:{{.*}} warning: {{.*}} [unfenced-barrier]
  call void @llvm.amdgcn.s.barrier()
  %value = load i32, ptr addrspace(3) @tile
  store i32 %value, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @ordered(ptr addrspace(1) %out, i32 %given) {
  store i32 %given, ptr addrspace(3) @tile
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %first = load i32, ptr addrspace(3) @tile
  store i32 %first, ptr addrspace(3) @tile
  call void @llvm.amdgcn.s.waitcnt(i32 0)
  call void @llvm.amdgcn.s.barrier()
  %second = load i32, ptr addrspace(3) @tile
  store i32 %second, ptr addrspace(3) @tile
  call void asm sideeffect "s_waitcnt lgkmcnt(0)", ""()
  call void @llvm.amdgcn.s.barrier()
  %third = load i32, ptr addrspace(3) @tile
  store i32 %third, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @nothing_shared(ptr addrspace(1) %cells, ptr addrspace(1) %input) {
  %own = call i32 @llvm.amdgcn.workitem.id.x()
  %cell = getelementptr i32, ptr addrspace(1) %cells, i32 %own
  store i32 %own, ptr addrspace(1) %cell
  call void @llvm.amdgcn.s.barrier()
  %old = load i32, ptr addrspace(1) %cell
  %more = load i32, ptr addrspace(1) %input
  %sum = add i32 %old, %more
  store i32 %sum, ptr addrspace(1) %cell
  ret void
}

define amdgpu_kernel void @one_wave(ptr addrspace(1) %out, i32 %given) "amdgpu-flat-work-group-size"="1,32" {
  store i32 %given, ptr addrspace(3) @tile
  call void @llvm.amdgcn.s.barrier()
  %value = load i32, ptr addrspace(3) @tile
  store i32 %value, ptr addrspace(1) %out
  ret void
}
