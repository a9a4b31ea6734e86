; One of CUDA's functions on a loaded pointer works on global memory, unless the kernel
; may have let the address of shared memory escape. The scopes here are the marks that the
; plugin gives such an atomic before the optimizer runs.

; RUN: atomic-ir fix --cpu=sm_90 %s | llc -mcpu=sm_90 | FileCheck %s

target triple = "nvptx64-nvidia-cuda"

@tile = internal addrspace(3) global [64 x i32] poison

declare void @unknown()
declare i32 @vprintf(ptr, ptr)

define internal void @uses(ptr %p) noinline {
  store i32 0, ptr %p
  ret void
}

define internal void @publishes(ptr %table, ptr %p) noinline {
  store ptr %p, ptr %table
  ret void
}

; CHECK-LABEL: contained(
; CHECK: atom.global.add.u32
define ptx_kernel void @contained(ptr %table) {
  call void @uses(ptr addrspacecast (ptr addrspace(3) @tile to ptr))
  call i32 @vprintf(ptr %table, ptr null)
  %p = load ptr, ptr %table
  atomicrmw add ptr %p, i32 1 syncscope("atomic-tblgen:__iAtomicAdd") seq_cst
  ret void
}

; CHECK-LABEL: chosen(
; CHECK: atom.add.u32
define ptx_kernel void @chosen(ptr %table, i1 %c) {
  %loaded = load ptr, ptr %table
  %p = select i1 %c, ptr %loaded, ptr addrspacecast (ptr addrspace(3) @tile to ptr)
  atomicrmw add ptr %p, i32 1 syncscope("atomic-tblgen:__iAtomicAdd") seq_cst
  ret void
}

; CHECK-LABEL: stored_by_callee(
; CHECK: atom.add.u32
define ptx_kernel void @stored_by_callee(ptr %table, i32 %i) {
  %slot = getelementptr i32, ptr addrspace(3) @tile, i32 %i
  %generic = addrspacecast ptr addrspace(3) %slot to ptr
  call void @publishes(ptr %table, ptr %generic)
  %p = load ptr, ptr %table
  atomicrmw add ptr %p, i32 1 syncscope("atomic-tblgen:__iAtomicAdd") seq_cst
  ret void
}

; CHECK-LABEL: callee(
; CHECK: atom.add.u32
define internal void @callee(ptr %table) noinline {
  %p = load ptr, ptr %table
  atomicrmw add ptr %p, i32 1 syncscope("atomic-tblgen:__iAtomicAdd") seq_cst
  ret void
}

define ptx_kernel void @stored_by_caller(ptr %table) {
  store i64 ptrtoint (ptr addrspacecast (ptr addrspace(3) @tile to ptr) to i64), ptr %table
  call void @callee(ptr %table)
  ret void
}

; CHECK-LABEL: calls_unknown(
; CHECK: atom.add.u32
define ptx_kernel void @calls_unknown(ptr %table) {
  call void @unknown()
  %p = load ptr, ptr %table
  atomicrmw add ptr %p, i32 1 syncscope("atomic-tblgen:__iAtomicAdd") seq_cst
  ret void
}

; CHECK-LABEL: made_in_assembly(
; CHECK: atom.add.u32
define ptx_kernel void @made_in_assembly(i64 %offset) {
  %p = call ptr asm "cvta.shared.u64 $0, $1;", "=l,l"(i64 %offset)
  atomicrmw add ptr %p, i32 1 syncscope("atomic-tblgen:__iAtomicAdd") seq_cst
  ret void
}

; CHECK-LABEL: exported(
; CHECK: atom.add.u32
define void @exported(ptr %p) {
  atomicrmw add ptr %p, i32 1 syncscope("atomic-tblgen:__iAtomicAdd") seq_cst
  ret void
}

; The instruction for shared memory gets the address within that memory.
; CHECK-LABEL: narrow(
; CHECK-NOT: cvta.shared
; CHECK: atom.relaxed.gpu.shared.cas.b16
define ptx_kernel void @narrow(i32 %i, i16 %x) {
  %p = getelementptr i16, ptr addrspacecast (ptr addrspace(3) @tile to ptr), i32 %i
  cmpxchg ptr %p, i16 %x, i16 1 syncscope("atomic-tblgen:__usAtomicCAS") seq_cst seq_cst
  ret void
}
