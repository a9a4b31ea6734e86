; LLVM 22 is right here: it finds shared memory, which keeps denormals and ends at
; the block.

; RUN: atomic-ir check --cpu=sm_90 %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='{{ \[[a-z-]+\]$}}'
; CHECK: note: {{.*}} on shared memory [assembler-loop]

; RUN: llc -mcpu=sm_90 %s -o - 2>&1 | FileCheck %s --check-prefix=PLAIN
; PLAIN: atom.shared.add.f32

; RUN: atomic-ir fix --cpu=sm_90 --remarks %s -o /dev/null 2>&1 | not grep -v Judged

target triple = "nvptx64-nvidia-cuda"

@sum = addrspace(3) global float undef
define ptx_kernel void @gather(float %x) {
  %old = atomicrmw fadd ptr addrspacecast (ptr addrspace(3) @sum to ptr), float %x monotonic
  ret void
}
