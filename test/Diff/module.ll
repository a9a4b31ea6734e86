; RUN: atomic-ir diff --from=19 --to=22 %s | FileCheck %s
; RUN: llvm-as %s -o - | atomic-ir diff --from=19 --to=22 - | grep 'atomics that change: 1 of 3'

; The way back tells the opposite.
; RUN: atomic-ir diff --from=22 --to=19 %s | FileCheck %s --check-prefix=BACK
; BACK: becomes-native: in LLVM 22, this becomes a compare-swap loop

; RUN: atomic-ir diff --from=20 --to=20 %s | grep -x 'From LLVM 20 to 20, atomics that change: 0 of 3.'

; RUN: atomic-ir diff --from=19 --to=22 --json %s | %python -m json.tool \
; RUN:   | FileCheck %s --check-prefix=JSON
; JSON:      "after": "global_atomic_cmpswap_b32",
; JSON-NEXT: "before": "global_atomic_or_b32",
; JSON-NEXT: "change": "becomes-loop",
; JSON-NEXT: "fix": "add !amdgpu.no.fine.grained.memory
; JSON-NEXT: "function": "flags",
; JSON-NEXT: "id": "cas-loop",
; JSON:      "location": {

; A processor that one release lacks is a change, and not an error.
; RUN: atomic-ir diff --from=20 --to=21 --cpu=gfx940 %s | FileCheck %s --check-prefix=GONE
; GONE-COUNT-3: stops-compiling: LLVM 21 has no processor gfx940

target triple = "amdgcn-amd-amdhsa"

define void @flags(ptr addrspace(1) %word, i32 %bits) "target-cpu"="gfx1100" {
; CHECK:      module.ll:[[#@LINE+5]]:{{[0-9]+}}: becomes-loop: in LLVM 22,
; CHECK:      LLVM 19: global_atomic_or_b32
; CHECK-NEXT: LLVM 22: global_atomic_cmpswap_b32
; CHECK-NEXT: From LLVM 19 to 22, atomics that change: 1 of 3.

  %set = atomicrmw or ptr addrspace(1) %word, i32 %bits monotonic
  %promised = atomicrmw or ptr addrspace(1) %word, i32 %bits monotonic, !amdgpu.no.fine.grained.memory !0
  %count = atomicrmw add ptr addrspace(1) %word, i32 %bits monotonic
  ret void
}

!0 = !{}
