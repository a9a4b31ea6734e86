; llc alone loops correctly. opt -O2 makes atomics of these whose ordering llc drops.

; RUN: opt -O2 %s -o %t.bc
; RUN: llc -mcpu=sm_90 %t.bc -o - | FileCheck %s --check-prefix=PLAIN --implicit-check-not=fence
; PLAIN: atom.or.b32
; PLAIN: atom.exch.b32
; PLAIN: atom.add.f32

; RUN: atomic-ir fix --cpu=sm_90 %t.bc | llc -mcpu=sm_90 | FileCheck %s

; The builder's functions, inlined into callers that pass the same constants.
; RUN: printf '%%s\n' '{"name": "add", "op": "add", "type": "i16"}' \
; RUN:   '{"name": "max", "op": "fmax", "type": "f32"}' \
; RUN:   '{"name": "sub", "op": "fsub", "type": "f32"}' \
; RUN:   | atomic-ir emit --cpu=sm_90 --batch - -o %t.built.ll
; RUN: sed -E 's/atomicrmw f?(add|max|sub) ptr %%p, (\w+) (\S+) seq_cst/call \2 @\1(ptr %%p, \2 \3)/' %s \
; RUN:   | grep -v '^target' | cat %t.built.ll - \
; RUN:   | opt -passes='internalize,default<O2>' \
; RUN:       -internalize-public-api-list=add_zero,max_infinity,subtract_zero \
; RUN:   | llc -mcpu=sm_90 | FileCheck %s --implicit-check-not=call

; CHECK-LABEL: add_zero(
; CHECK: fence.sc.sys
; CHECK: atom.acquire.sys.
; CHECK-LABEL: max_infinity(
; CHECK: fence.sc.sys
; CHECK: atom.acquire.sys.
; CHECK-LABEL: subtract_zero(
; CHECK: fence.sc.sys
; CHECK: atom.acquire.sys.

target triple = "nvptx64-nvidia-cuda"

define i16 @add_zero(ptr %p) {
  %old = atomicrmw add ptr %p, i16 0 seq_cst
  ret i16 %old
}

define float @max_infinity(ptr %p) {
  %old = atomicrmw fmax ptr %p, float 0x7FF0000000000000 seq_cst
  ret float %old
}

define float @subtract_zero(ptr %p) {
  %old = atomicrmw fsub ptr %p, float 0.0 seq_cst
  ret float %old
}
