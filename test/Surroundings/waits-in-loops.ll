; A release at the top of a loop must wait for the previous round's stores. llc deletes
; that wait, since nothing is in flight when it first comes there.

; DEFINE: %{cpu} = gfx900
; DEFINE: %{global} = s_waitcnt vmcnt(0)
; DEFINE: %{shared} = s_waitcnt lgkmcnt(0)
; DEFINE: %{expect} = FileCheck %s '-DGLOBAL=%{global}' '-DSHARED=%{shared}' --check-prefixes=BOTH
; DEFINE: %{try} = llc -mcpu=%{cpu} %s -o - | %{expect},PLAIN \
; DEFINE:   && %{mended} %s --cpu=%{cpu} > %t.ll && FileCheck %s --check-prefix=SAME < %t.ll \
; DEFINE:   && opt -O1 -mcpu=%{cpu} %t.ll | llc -mcpu=%{cpu} | %{expect},MENDED
; RUN: %{try}
; REDEFINE: %{cpu} = gfx1030
; REDEFINE: %{global} = s_waitcnt_vscnt null, 0x0
; RUN: %{try}
; REDEFINE: %{cpu} = gfx1100
; RUN: %{try}
; REDEFINE: %{cpu} = gfx1200
; REDEFINE: %{global} = s_wait_storecnt
; REDEFINE: %{shared} = _dscnt 0x0
; RUN: %{try}

; The builder cannot see the loop, and so always has the waits.
; RUN: atomic-ir emit --cpu=gfx1100 --op=store --type=i32 --storage=global --ordering=release \
; RUN:   | FileCheck %s --check-prefix=BUILT
; BUILT-DAG: asm sideeffect "s_waitcnt_vscnt null, 0x0"
; BUILT-DAG: @llvm.amdgcn.s.waitcnt(

; They do not keep the optimizer from finding where a generic pointer leads.
; RUN: for cpu in gfx900 gfx942 gfx1030 gfx1100 gfx1200; do for scope in block device system; do \
; RUN:   atomic-ir emit --cpu=$cpu --op=add --type=i32 --ordering=release --scope=$scope \
; RUN:   | grep 'atomicrmw add ptr %%pointer,' || exit 1; done; done

target triple = "amdgcn-amd-amdhsa"

@tile = addrspace(3) global [64 x i32] poison
@flag = protected addrspace(1) global i32 0
@data = protected addrspace(1) global i32 0

; BOTH-LABEL: {{^}}in_global:
; BOTH:       Inner Loop Header
; PLAIN-NOT:  [[GLOBAL]]
; MENDED:     [[GLOBAL]]
; BOTH:       global_store
; BOTH:       s_endpgm
define amdgpu_kernel void @in_global() {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  store atomic i32 %i, ptr addrspace(1) @flag syncscope("agent") release, align 4
  store i32 %i, ptr addrspace(1) @data
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 1000
  br i1 %again, label %loop, label %done
done:
  ret void
}

; BOTH-LABEL: {{^}}in_shared:
; BOTH:       Inner Loop Header
; PLAIN-NOT:  [[SHARED]]
; MENDED:     [[SHARED]]
; BOTH:       global_store
; BOTH:       s_endpgm
define amdgpu_kernel void @in_shared() {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  fence syncscope("workgroup") release
  store atomic i32 %i, ptr addrspace(1) @flag syncscope("workgroup") monotonic, align 4
  store volatile i32 %i, ptr addrspace(3) @tile
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 1000
  br i1 %again, label %loop, label %done
done:
  ret void
}

; Each round stores before its release, so llc keeps the wait.
; SAME-LABEL: @stores_first(
; SAME-NOT:   call
; SAME:       ret void
define amdgpu_kernel void @stores_first() {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  store i32 %i, ptr addrspace(1) @data
  store volatile i32 %i, ptr addrspace(3) @tile
  store atomic i32 %i, ptr addrspace(1) @flag syncscope("agent") release, align 4
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, 1000
  br i1 %again, label %loop, label %done
done:
  ret void
}
