; RUN: atomic-ir fix --cpu=gfx1100 --ignore=cas-loop %s -o %t.ll
; RUN: FileCheck %s --implicit-check-not=@__atomic --implicit-check-not=@__sync < %t.ll
; RUN: llc -mcpu=gfx1100 %t.ll -o /dev/null

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @sized(
; CHECK-NEXT: atomicrmw add ptr %p, i32 %v acquire
; CHECK-NEXT: [[OLD:%.*]] = atomicrmw sub ptr %p, i32 %v monotonic
; CHECK-NEXT: %new = sub i32 [[OLD]], %v
; CHECK-NEXT: store atomic i16 1, ptr %p release
; CHECK-NEXT: load atomic i64, ptr %p seq_cst
define i32 @sized(ptr %p, i32 %v, i32 %unknown_order) {
  %old = call i32 @__atomic_fetch_add_4(ptr %p, i32 %v, i32 2)
  %new = call i32 @__atomic_sub_fetch_4(ptr %p, i32 %v, i32 0)
  call void @__atomic_store_2(ptr %p, i16 1, i32 3)
  %wide = call i64 @__atomic_load_8(ptr %p, i32 %unknown_order)
  ret i32 %new
}

; CHECK-LABEL: @legacy(
; CHECK-NEXT: atomicrmw nand ptr %p, i32 1 seq_cst
; CHECK-NEXT: cmpxchg ptr %p, i32 0, i32 1 seq_cst seq_cst
; CHECK: store atomic i32 0, ptr %p release
; CHECK-NEXT: fence seq_cst
define i32 @legacy(ptr %p) {
  %old = call i32 @__sync_fetch_and_nand_4(ptr %p, i32 1)
  %seen = call i32 @__sync_val_compare_and_swap_4(ptr %p, i32 0, i32 1)
  call void @__sync_lock_release_4(ptr %p)
  call void @__sync_synchronize()
  ret i32 %seen
}

; Only a failure may write to the expected value.
; CHECK-LABEL: @exchange(
; CHECK: cmpxchg ptr %p, i32 {{.*}}, i32 1 acq_rel acquire
; CHECK: br i1 %done, label %exchanged, label %failed
; CHECK: failed:
; CHECK-NEXT: store i32 {{.*}}, ptr %expected
define i1 @exchange(ptr %p, ptr %expected) {
  %done = call i1 @__atomic_compare_exchange_4(ptr %p, ptr %expected, i32 1, i32 4, i32 2)
  ret i1 %done
}

; CHECK-LABEL: @alignment_unknown(
; CHECK: call void @llvm.trap()
; CHECK: atomicrmw xchg ptr %p, i64
define void @alignment_unknown(ptr %p, ptr %new, ptr %old) {
  call void @__atomic_exchange(i64 8, ptr %p, ptr %new, ptr %old, i32 0)
  ret void
}

declare i32 @__atomic_fetch_add_4(ptr, i32, i32)
declare i32 @__atomic_sub_fetch_4(ptr, i32, i32)
declare void @__atomic_store_2(ptr, i16, i32)
declare i64 @__atomic_load_8(ptr, i32)
declare i1 @__atomic_compare_exchange_4(ptr, ptr, i32, i32, i32)
declare void @__atomic_exchange(i64, ptr, ptr, ptr, i32)
declare i32 @__sync_fetch_and_nand_4(ptr, i32)
declare i32 @__sync_val_compare_and_swap_4(ptr, i32, i32)
declare void @__sync_lock_release_4(ptr)
declare void @__sync_synchronize()
