; LLVM 22 stops with "Cannot select". opt makes the same of `add i16 0`.

; RUN: not atomic-ir check --cpu=gfx1030 %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='{{ \[[a-z-]+\]$}}'
; CHECK: error: {{.*}} [unsupported]

; RUN: not --crash llc -mcpu=gfx1030 %s -o - 2>&1 | FileCheck %s --check-prefix=PLAIN
; PLAIN: Cannot select

; RUN: atomic-ir fix --cpu=gfx1030 %s -o %t.ll
; RUN: atomic-ir fix --cpu=gfx1030 --remarks %t.ll -o /dev/null 2>&1 | not grep -v Judged
; RUN: opt -O2 %t.ll | llc -mcpu=gfx1030 | FileCheck %s --check-prefix=FIXED
; FIXED: global_atomic_cmpswap

target triple = "amdgcn-amd-amdhsa"

define i16 @peek(ptr addrspace(1) %flags) {
  %old = atomicrmw or ptr addrspace(1) %flags, i16 0 seq_cst
  ret i16 %old
}
