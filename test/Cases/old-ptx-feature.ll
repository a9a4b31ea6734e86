; llc raises the PTX version to the processor's lowest. OpenMP's device runtime and
; libclc are marked like this.

; RUN: atomic-ir check --cpu=sm_80 %s 2>&1 | not grep -v Judged

; RUN: llc -mcpu=sm_80 %s -o - 2>&1 | FileCheck %s --check-prefix=PLAIN
; PLAIN: .version 7.0

target triple = "nvptx64-nvidia-cuda"

define i32 @count(ptr %p) "target-cpu"="sm_80" "target-features"="+ptx63,+sm_80" {
  %old = atomicrmw add ptr %p, i32 1 syncscope("device") monotonic
  ret i32 %old
}
