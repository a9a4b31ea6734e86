; llc moves ld.global below a releasing update in inline PTX that has no memory clobber.

; DEFINE: %{on} = --cpu=sm_80 --features=+ptx81
; RUN: not atomic-ir check %{on} %s | FileCheck %s --implicit-check-not='{{ \[[a-z-]+\]$}}'
; CHECK: error: {{.*}}'red.release.gpu.global.add.u32'{{.*}} clobbers memory{{.*}} [asm-effects]

; RUN: llc -mcpu=sm_80 -mattr=+ptx81 %s -o - | FileCheck %s --check-prefix=PLAIN
; PLAIN: red.release
; PLAIN: ld.global

; RUN: atomic-ir fix %{on} %s -o %t.ll
; RUN: atomic-ir check %{on} %t.ll | count 0
; RUN: llc -mcpu=sm_80 -mattr=+ptx81 %t.ll -o - | FileCheck %s --check-prefix=FIXED
; FIXED: ld.global
; FIXED: red.release.gpu.global.add.u32 [%rd{{[0-9]+}}], 1;

target triple = "nvptx64-nvidia-cuda"

; Reads a slot, and then hands it back to the producer.
define ptx_kernel void @take(ptr addrspace(1) %slot, ptr addrspace(1) %free, ptr addrspace(1) %out, i32 %keep) {
entry:
  %v = load i32, ptr addrspace(1) %slot
  call void asm sideeffect "red.release.gpu.global.add.u32 [$0], 1;", "l"(ptr addrspace(1) %free)
  %c = icmp ne i32 %keep, 0
  br i1 %c, label %use, label %done
use:
  store i32 %v, ptr addrspace(1) %out
  br label %done
done:
  ret void
}
