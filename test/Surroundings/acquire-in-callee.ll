; opt infers that @await touches only its argument's memory. So llc would take the
; kernel's data for unwritten, and read it through the scalar cache.

; RUN: opt -O2 -mcpu=gfx942 -S %s -o %t.ll
; RUN: llc -mcpu=gfx942 %t.ll -o - | FileCheck %s --check-prefixes=BOTH,PLAIN
; RUN: atomic-ir check %t.ll | grep -c 'warning: llc may read .* scalar cache' | grep -x 2
; RUN: %{mended} %t.ll | llc -mcpu=gfx942 | FileCheck %s --check-prefixes=BOTH,MENDED
; RUN: %{mended} %s --cpu=gfx942 | opt -O2 -mcpu=gfx942 | llc -mcpu=gfx942 \
; RUN:   | FileCheck %s --check-prefixes=BOTH,MENDED

target triple = "amdgcn-amd-amdhsa"

@total = protected addrspace(1) global i32 0
@flags = protected addrspace(1) global [2 x i32] zeroinitializer

define i32 @await(ptr addrspace(1) %flag) noinline {
  %seen = load atomic i32, ptr addrspace(1) %flag syncscope("agent") acquire, align 4
  ret i32 %seen
}

define i32 @take(ptr addrspace(1) %lock) noinline {
  %old = atomicrmw xchg ptr addrspace(1) %lock, i32 1 syncscope("agent") acquire
  ret i32 %old
}

define i32 @take_indirectly(ptr addrspace(1) %lock) noinline {
  %old = call i32 @take(ptr addrspace(1) %lock)
  ret i32 %old
}

; BOTH-LABEL: {{^}}after_load:
; BOTH: s_swappc
; PLAIN: s_load_dword s
; MENDED: global_load_dword
; BOTH: s_endpgm
define amdgpu_kernel void @after_load() {
  %seen = call i32 @await(ptr addrspace(1) @flags)
  %value = load i32, ptr addrspace(1) @total
  %sum = add i32 %value, %seen
  store i32 %sum, ptr addrspace(1) @total
  ret void
}

; BOTH-LABEL: {{^}}after_update:
; BOTH: s_swappc
; PLAIN: s_load_dword s
; MENDED: global_load_dword
; BOTH: s_endpgm
define amdgpu_kernel void @after_update() {
  %old = call i32 @take_indirectly(ptr addrspace(1) @flags)
  %value = load i32, ptr addrspace(1) @total
  %sum = add i32 %value, %old
  store i32 %sum, ptr addrspace(1) @total
  ret void
}
