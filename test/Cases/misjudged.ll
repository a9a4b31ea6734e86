; llc aborts on the first two functions, and compiles the third.

; RUN: not atomic-ir check --cpu=sm_90 %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='{{ \[[a-z-]+\]$}}'
; CHECK: error: {{.*}} [unsupported]
; CHECK: in 'unordered'
; CHECK: error: {{.*}} [unsupported]
; CHECK: in 'copy'

; RUN: not --crash llc -mcpu=sm_90 %s -o - 2>&1 | FileCheck %s --check-prefix=PLAIN
; PLAIN: LLVM ERROR

; RUN: atomic-ir fix --cpu=sm_90 %s -o %t.ll
; RUN: atomic-ir fix --cpu=sm_90 --remarks %t.ll -o /dev/null 2>&1 | not grep -v Judged
; RUN: %{llvm-22}/bin/opt -O2 %t.ll | llc -mcpu=sm_90 | FileCheck %s --check-prefix=FIXED
; FIXED-LABEL: unordered(
; FIXED: st.relaxed.cta.b32
; FIXED-LABEL: copy(
; FIXED: ld.relaxed.sys.b32
; FIXED: st.relaxed.sys.b32
; FIXED-LABEL: volatile(
; FIXED: st.volatile.b32

target triple = "nvptx64-nvidia-cuda"

define void @unordered(ptr %p) {
  store atomic i32 1, ptr %p syncscope("singlethread") unordered, align 4
  ret void
}

define void @copy(ptr %to, ptr %from, i32 %bytes) {
  call void @llvm.memcpy.element.unordered.atomic.p0.p0.i32(ptr align 4 %to, ptr align 4 %from, i32 %bytes, i32 4)
  ret void
}

define void @volatile(ptr %p) {
  store atomic volatile i32 1, ptr %p syncscope("singlethread") monotonic, align 4
  ret void
}
