; `check` gives an error only where llc drops the wait after a write-back, and says
; nothing only where llc keeps it. The script fails otherwise.

; REQUIRES: llvm-19
; DEFINE: %{alarms} = %python -m sweep.alarms %s --cpu=gfx942 --list=.
; RUN: %{alarms} --atomic-ir=atomic-ir --llvm=%{llvm-19} | FileCheck %s
; RUN: %{alarms} --atomic-ir=atomic-ir --llvm=%{llvm-22} | FileCheck %s

; RUN: atomic-ir check --cpu=gfx942 --llvm=23 %s | not grep ordering-lost
; RUN: not atomic-ir check --cpu=gfx942 --llvm=22 %s | FileCheck %s --check-prefix=WORDS
; WORDS: error: llc drops the wait after buffer_wbl2
; WORDS: warning: llc may drop the wait after buffer_wbl2

; The script can fail.
; RUN: env PLANT='s/"warning"/"error"/' not %{alarms} --llvm=%{llvm-22} \
; RUN:   --atomic-ir=%S/Inputs/tamper.sh | grep 'false errors: .* load_after_store'
; RUN: env PLANT='/"error"/s/ordering-lost/other/' not %{alarms} --llvm=%{llvm-22} \
; RUN:   --atomic-ir=%S/Inputs/tamper.sh | grep 'dropped waits with no finding: .* alone'

target triple = "amdgcn-amd-amdhsa"

@tile = addrspace(3) global i32 poison
declare void @opaque()

; CHECK: errors where {{.*}} alone, atomic 1
define amdgpu_kernel void @alone(ptr addrspace(1) %flag) {
  store atomic i32 1, ptr addrspace(1) %flag release, align 4
  ret void
}

; CHECK-NEXT: kept waits {{.*}} after_store, atomic 1
define amdgpu_kernel void @after_store(ptr addrspace(1) %data, ptr addrspace(1) %flag) {
  store i32 7, ptr addrspace(1) %data
  store atomic i32 1, ptr addrspace(1) %flag release, align 4
  ret void
}

; LDS has a counter of its own.
; CHECK-NEXT: errors where {{.*}} after_lds_store, atomic 1
define amdgpu_kernel void @after_lds_store(ptr addrspace(1) %flag) {
  store i32 7, ptr addrspace(3) @tile
  store atomic i32 1, ptr addrspace(1) %flag release, align 4
  ret void
}

; llc waits for a volatile store at once.
; CHECK-NEXT: errors where {{.*}} after_volatile_store, atomic 1
define amdgpu_kernel void @after_volatile_store(ptr addrspace(1) %data, ptr addrspace(1) %flag) {
  store volatile i32 7, ptr addrspace(1) %data
  fence syncscope("agent") seq_cst
  store atomic i32 1, ptr addrspace(1) %flag monotonic, align 4
  ret void
}

; One path is enough, and a block's barrier waits for nothing here.
; CHECK-NEXT: kept waits {{.*}} store_in_branch, atomic 3
define amdgpu_kernel void @store_in_branch(ptr addrspace(1) %data, ptr addrspace(1) %flag) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %first = icmp eq i32 %lane, 0
  br i1 %first, label %then, label %done
then:
  store i32 7, ptr addrspace(1) %data
  br label %done
done:
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  store atomic i32 1, ptr addrspace(1) %flag release, align 4
  ret void
}

; A store of the loop's previous round is not.
; CHECK-NEXT: errors where {{.*}} store_in_last_round, atomic 1
define amdgpu_kernel void @store_in_last_round(ptr addrspace(1) %data, ptr addrspace(1) %flag, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  store atomic i32 %i, ptr addrspace(1) %flag release, align 4
  store i32 %i, ptr addrspace(1) %data
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  ret void
}

; The first update's acquire leaves nothing in flight for the second.
; CHECK-NEXT: kept waits {{.*}} after_acquire, atomic 1
; CHECK-NEXT: errors where {{.*}} after_acquire, atomic 2
define void @after_acquire(ptr %data, ptr %flag) {
  store i32 7, ptr %data
  atomicrmw xchg ptr %flag, i32 1 seq_cst
  atomicrmw xchg ptr %flag, i32 2 seq_cst
  ret void
}

; Unless one lane makes the first for the wave, in a branch of llc's own.
; CHECK-NEXT: kept waits {{.*}} after_sum, atomic 1
; CHECK-NEXT: kept waits {{.*}} after_sum, atomic 2
define amdgpu_kernel void @after_sum(ptr addrspace(1) %data, ptr addrspace(1) %flag) {
  store i32 7, ptr addrspace(1) %data
  atomicrmw add ptr addrspace(1) %flag, i32 1 syncscope("agent") seq_cst
  store atomic i32 1, ptr addrspace(1) %flag release, align 4
  ret void
}

; The wait for a later load is one for the store too.
; CHECK-NEXT: errors where {{.*}} load_is_needed, atomic 1
define void @load_is_needed(ptr addrspace(1) %data, ptr addrspace(1) %in, ptr addrspace(1) %flag) {
  store i32 7, ptr addrspace(1) %data
  %value = load i32, ptr addrspace(1) %in
  %square = mul i32 %value, %value
  store atomic i32 %square, ptr addrspace(1) %flag release, align 4
  ret void
}

; So is that for the first load of llc's own retry loop.
; CHECK-NEXT: errors where {{.*}} retry_loop, atomic 1
define void @retry_loop(ptr addrspace(1) %data, ptr addrspace(1) %flag) {
  store i32 7, ptr addrspace(1) %data
  atomicrmw nand ptr addrspace(1) %flag, i32 1 release
  ret void
}

; CHECK-NEXT: kept waits {{.*}} loaded_operand, atomic 1
define void @loaded_operand(ptr addrspace(1) %in, ptr addrspace(1) %flag) {
  %value = load i32, ptr addrspace(1) %in
  store atomic i32 %value, ptr addrspace(1) %flag release, align 4
  ret void
}

; CHECK-NEXT: errors where {{.*}} after_call, atomic 1
define amdgpu_kernel void @after_call(ptr addrspace(1) %data, ptr addrspace(1) %flag) {
  store i32 7, ptr addrspace(1) %data
  call void @opaque()
  store atomic i32 1, ptr addrspace(1) %flag release, align 4
  ret void
}

; CHECK-NEXT: kept waits {{.*}} unoptimized, atomic 1
define amdgpu_kernel void @unoptimized(ptr addrspace(1) %flag) noinline optnone {
  store atomic i32 1, ptr addrspace(1) %flag release, align 4
  ret void
}

; The scheduler chooses whether the load is waited for before the release.
; CHECK-NEXT: warnings where llc keeps it{{.*}} load_after_store, atomic 1
define i32 @load_after_store(ptr addrspace(1) %data, ptr addrspace(1) %in, ptr addrspace(1) %flag) {
  store i32 7, ptr addrspace(1) %data
  %value = load i32, ptr addrspace(1) %in
  store atomic i32 1, ptr addrspace(1) %flag release, align 4
  %square = mul i32 %value, %value
  ret i32 %square
}

; llc runs one arm after the other, so the store may come before the release.
; CHECK-NEXT: warnings where {{.*}} store_in_other_arm, atomic 1
define void @store_in_other_arm(ptr addrspace(1) %data, ptr addrspace(1) %flag, i1 %c) {
  br i1 %c, label %then, label %else
then:
  store atomic i32 1, ptr addrspace(1) %flag release, align 4
  ret void
else:
  store i32 7, ptr addrspace(1) %data
  ret void
}
