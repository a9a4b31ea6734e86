; llc takes a load of memory that nothing writes for a non-coherent one, and then
; crashes if it is atomic.

; RUN: not --crash llc -mcpu=sm_90 %s -o /dev/null
; RUN: not atomic-ir check --cpu=sm_90 %s 2>&1 | grep -c 'knows to be read-only' | grep -x 4
; RUN: atomic-ir fix --cpu=sm_90 %s -o %t.ll
; RUN: atomic-ir check --cpu=sm_90 %t.ll
; RUN: opt -O2 %t.ll | llc -mcpu=sm_90 | FileCheck %s

; The builder's load may be inlined into such a kernel.
; DEFINE: %{load} = atomic-ir emit --cpu=sm_90 --op=load --type=i32 --ordering=monotonic
; RUN: %{load} --storage=generic --name=read_generic -o %t.generic.ll
; RUN: %{load} --storage=global --name=read_global -o %t.global.ll
; RUN: llvm-link %t.generic.ll %t.global.ll %S/Inputs/read-only-callers.ll | opt -O2 \
; RUN:   | llc -mcpu=sm_90 | FileCheck %s --check-prefix=BUILT
; BUILT-LABEL:   .entry both
; BUILT-COUNT-2: ld.{{relaxed.sys|volatile}}

target triple = "nvptx64-nvidia-cuda"

@table = addrspace(1) constant [4 x i32] [i32 1, i32 2, i32 3, i32 4]

; CHECK-LABEL: .entry restricted
; CHECK:       ld.{{relaxed.sys|volatile}}.global
define ptx_kernel void @restricted(ptr noalias readonly %in, ptr %out) {
  %value = load atomic i32, ptr %in monotonic, align 4
  store i32 %value, ptr %out
  ret void
}

; CHECK-LABEL: .entry is_volatile
; CHECK:       ld.{{relaxed.sys|volatile}}.global
define ptx_kernel void @is_volatile(ptr noalias readonly %in, ptr %out) {
  %value = load atomic volatile i32, ptr %in monotonic, align 4
  store i32 %value, ptr %out
  ret void
}

; CHECK-LABEL: .entry invariant
; CHECK:       ld.{{relaxed.sys|volatile}}.global
define ptx_kernel void @invariant(ptr addrspace(1) %in, ptr %out) {
  %value = load atomic i32, ptr addrspace(1) %in monotonic, align 4, !invariant.load !{}
  store i32 %value, ptr %out
  ret void
}

; CHECK-LABEL: .entry constant
; CHECK:       ld.{{relaxed.sys|volatile}}.global
define ptx_kernel void @constant(i32 %index, ptr %out) {
  %in = getelementptr i32, ptr addrspace(1) @table, i32 %index
  %value = load atomic i32, ptr addrspace(1) %in monotonic, align 4
  store i32 %value, ptr %out
  ret void
}

; Another pointer may write this, so it is right as it is.
define ptx_kernel void @aliased(ptr readonly %in, ptr %out) {
  %value = load atomic i32, ptr %in monotonic, align 4
  store i32 %value, ptr %out
  ret void
}
