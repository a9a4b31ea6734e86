; llc exits with 0, and the link fails: a GPU has no libatomic.

; RUN: not atomic-ir check --cpu=gfx90a %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='{{ \[[a-z-]+\]$}}'
; CHECK: error: {{.*}} [library-call]
; CHECK: error: {{.*}} [library-call]

; RUN: llc -mcpu=gfx90a %s -o - 2>&1 | FileCheck %s --check-prefix=PLAIN
; PLAIN: __atomic_load
; PLAIN: __atomic_compare_exchange

; RUN: atomic-ir fix --cpu=gfx90a %s -o %t.ll
; RUN: atomic-ir fix --cpu=gfx90a --remarks %t.ll -o /dev/null 2>&1 | not grep -v Judged
; RUN: opt -O2 %t.ll | llc -mcpu=gfx90a | FileCheck %s --check-prefix=FIXED
; FIXED-NOT: __atomic
; FIXED: flat_load_dwordx2 {{.*}} glc
; FIXED: flat_atomic_cmpswap_x2
; FIXED-NOT: __atomic

target triple = "amdgcn-amd-amdhsa"

declare void @__atomic_load(i64, ptr, ptr, i32)
declare i1 @__atomic_compare_exchange(i64, ptr, ptr, ptr, i32, i32)
define i1 @replace_complex(ptr %z, ptr %seen, ptr %wanted) {
  call void @__atomic_load(i64 8, ptr align 8 %z, ptr %seen, i32 0)
  %done = call i1 @__atomic_compare_exchange(i64 8, ptr align 8 %z, ptr %seen, ptr %wanted, i32 0, i32 0)
  ret i1 %done
}
