; llc keeps both waits, for reasons that lie in its scheduling. So neither is an error,
; and the pass says no more than "may".

; REQUIRES: host-llvm-22
; RUN: llc -mcpu=gfx942 %s -o - | FileCheck %s
; RUN: atomic-ir check --cpu=gfx942 %s | grep -c 'warning: llc may drop the wait' | grep -x 2
; RUN: atomic-ir fix --cpu=gfx942 --remarks %s 2>&1 > /dev/null \
; RUN:   | grep -c 'note: llc may drop the wait' | grep -x 2

target triple = "amdgcn-amd-amdhsa"

@bins = addrspace(3) global [64 x i32] poison

; The load's wait sinks into the branch of the one lane that adds for the wave.
; CHECK-LABEL: {{^}}summed:
; CHECK:      buffer_wbl2
; CHECK-NEXT: s_waitcnt vmcnt(0)
define amdgpu_kernel void @summed(ptr addrspace(1) %count, ptr addrspace(1) %which, ptr addrspace(1) %flag) {
  %earlier = atomicrmw add ptr addrspace(1) %count, i32 1 syncscope("agent") monotonic
  %index = load i32, ptr addrspace(1) %which
  %bin = getelementptr i32, ptr addrspace(3) @bins, i32 %index
  %old = atomicrmw add ptr addrspace(3) %bin, i32 1 syncscope("agent") monotonic
  store atomic i32 1, ptr addrspace(1) %flag syncscope("agent") release, align 4
  ret void
}

; A store of the copy comes after the wait for the loads.
; CHECK-LABEL: {{^}}copied:
; CHECK:      buffer_wbl2
; CHECK-NEXT: s_waitcnt vmcnt(0)
define void @copied(ptr %data, ptr %sum, ptr addrspace(5) byref([14 x i32]) align 8 %given) {
  %copy = alloca [14 x i32], align 8, addrspace(5)
  call void @llvm.memcpy.p5.p5.i64(ptr addrspace(5) align 8 %copy, ptr addrspace(5) align 8 %given, i64 56, i1 false)
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %low = and i32 %lane, 7
  %array = getelementptr inbounds i8, ptr addrspace(5) %copy, i32 20
  %part = getelementptr inbounds i32, ptr addrspace(5) %array, i32 %low
  %own = load i32, ptr addrspace(5) %part
  %first.at = getelementptr inbounds i32, ptr %data, i32 %lane
  %first = load i32, ptr %first.at
  %second.at = getelementptr inbounds i32, ptr %data, i32 %first
  %second = load i32, ptr %second.at
  %both = add i32 %own, %second
  %leads = icmp eq i32 %lane, 0
  br i1 %leads, label %add, label %done
add:
  %old = atomicrmw add ptr %sum, i32 %both seq_cst
  br label %done
done:
  store i32 %both, ptr %first.at
  ret void
}
