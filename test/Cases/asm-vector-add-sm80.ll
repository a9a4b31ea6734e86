; llc takes a vector addition in inline PTX below sm_90, and ptxas refuses it.

; DEFINE: %{on} = --cpu=sm_80 --features=+ptx81
; RUN: not atomic-ir check %{on} %s | FileCheck %s --implicit-check-not='{{ \[[a-z-]+\]$}}'
; RUN: not atomic-ir fix %{on} %s 2>&1 | FileCheck %s
; CHECK: error: sm_80{{.*}} has no 'atom.release.gpu.global.add.noftz.v2.f16' [unsupported]
; CHECK: fix: compile for sm_90 with +ptx81, or use atom.release.gpu.global.add.noftz.f16x2,

; RUN: %if ptxas %{ llc -mcpu=sm_80 -mattr=+ptx81 %s -o %t.s \
; RUN:   && not ptxas -c -arch=sm_80 %t.s -o /dev/null %}
; RUN: atomic-ir check --cpu=sm_90 --features=+ptx81 %s | count 0

target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @pair(ptr addrspace(1) %p, i16 %a, i16 %b) {
  %r = call { i16, i16 } asm sideeffect "atom.release.gpu.global.add.noftz.v2.f16 {$0, $1}, [$2], {$3, $4};", "=h,=h,l,h,h,~{memory}"(ptr addrspace(1) %p, i16 %a, i16 %b)
  ret void
}
