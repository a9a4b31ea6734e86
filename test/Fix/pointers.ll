; The pass follows a generic pointer, and tests one only if it may lead to a stack.

; RUN: atomic-ir fix --cpu=sm_90 %s | llc -mcpu=sm_90 -o %t.s
; RUN: FileCheck %s --implicit-check-not=isspacep < %t.s
; RUN: %if ptxas %{ ptxas -c -arch=sm_90 %t.s -o /dev/null %}
; RUN: atomic-ir fix --cpu=sm_90 --promises=not_private %s | not grep isspacep

; With 32-bit shared pointers, the address goes in a 32-bit register.
; RUN: opt -mtriple=nvptx64-nvidia-cuda -data-layout=e-p3:32:32-p4:32:32-p5:32:32-p6:32:32-p7:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64 %s \
; RUN:   | atomic-ir fix --cpu=sm_90 - | llc -mcpu=sm_90 -nvptx-short-ptr -o %t.short.s
; RUN: grep 'atom.acquire.cta.shared.add.u32 %%r[0-9]*, \[%%r[0-9]*\]' %t.short.s
; RUN: %if ptxas %{ ptxas -c -arch=sm_90 %t.short.s -o /dev/null %}

target triple = "nvptx64-nvidia-cuda"

@bins = addrspace(3) global [256 x i32] poison
declare void @escape(ptr)

; CHECK-LABEL: histogram(
; CHECK: atom.acquire.cta.shared.add.u32
define ptx_kernel void @histogram(i32 %i) {
  %bin = getelementptr i32, ptr addrspacecast (ptr addrspace(3) @bins to ptr), i32 %i
  %old = atomicrmw add ptr %bin, i32 1 syncscope("block") acquire
  ret void
}

; CHECK-LABEL: walk(
; CHECK: atom.acquire.sys.global.add.u32
define ptx_kernel void @walk(ptr %a, ptr %b, i1 %which) {
entry:
  %first = select i1 %which, ptr %a, ptr %b
  br label %loop
loop:
  %p = phi ptr [ %first, %entry ], [ %next, %loop ]
  %old = atomicrmw add ptr %p, i32 1 acquire
  %next = getelementptr i32, ptr %p, i32 1
  %more = icmp ne i32 %old, 0
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: global_or_shared(
; CHECK: atom.acquire.sys.add.u32
define ptx_kernel void @global_or_shared(ptr %a, i1 %which) {
  %p = select i1 %which, ptr %a, ptr addrspacecast (ptr addrspace(3) @bins to ptr)
  %old = atomicrmw add ptr %p, i32 1 acquire
  ret void
}

; CHECK-LABEL: stack(
; CHECK-NOT: atom.
; CHECK: ret;
define void @stack(i32 %new) {
  %cell = alloca i32
  call void @escape(ptr %cell)
  %pair = cmpxchg ptr %cell, i32 0, i32 %new acquire acquire
  call void @escape(ptr %cell)
  ret void
}

; CHECK-LABEL: loaded(
; CHECK: isspacep.local
; CHECK-DAG: st.local.b32
; CHECK-DAG: atom.acquire.sys.add.u32
define ptx_kernel void @loaded(ptr %table) {
  %p = load ptr, ptr %table
  %old = atomicrmw add ptr %p, i32 1 acquire
  ret void
}

; CHECK-LABEL: promised(
; CHECK: atom.acquire.sys.add.u32
define void @promised(ptr %p) {
  %old = atomicrmw add ptr %p, i32 1 acquire, !noalias.addrspace !0
  ret void
}

!0 = !{i32 5, i32 6}
