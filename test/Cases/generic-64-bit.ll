; llc tests a generic 64-bit atomic for a stack address, unless it is told not to.

; RUN: atomic-ir check --cpu=gfx942 %s 2>&1 | not grep -v Judged

; RUN: llc -mcpu=gfx942 %s -o - 2>&1 | FileCheck %s --check-prefix=PLAIN
; PLAIN: scratch_load

; RUN: atomic-ir fix --cpu=gfx942 --promises=not_private %s | llc -mcpu=gfx942 \
; RUN:   | FileCheck %s --implicit-check-not=scratch_load --implicit-check-not=s_cbranch
; DEFINE: %{request} = --cpu=gfx942 --op=add --type=i64 --ordering=monotonic --scope=agent
; RUN: atomic-ir emit %{request} --promises=not_private | llc -mcpu=gfx942 \
; RUN:   | FileCheck %s --implicit-check-not=scratch_load --implicit-check-not=s_cbranch
; CHECK: flat_atomic_add_x2

; RUN: atomic-ir query %{request} | FileCheck %s --check-prefix=ANSWER
; ANSWER: note: llc tests for a stack address {{.*}} not_private removes the test
; RUN: atomic-ir query %{request} --promises=not_private | not grep note:

target triple = "amdgcn-amd-amdhsa"

define i64 @bump(ptr %p) {
  %o = atomicrmw add ptr %p, i64 1 syncscope("agent") monotonic
  ret i64 %o
}
