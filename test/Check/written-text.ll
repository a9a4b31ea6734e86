; Comments, strings, labels and names that look like atomics do not shift the lines of findings.
; RUN: atomic-ir check --cpu=gfx1100 %s | FileCheck %s

@fence = constant [16 x i8] c"fence; atomicrmw"
$cmpxchg = comdat any

define void @"a\20\\;b"(ptr addrspace(1) %atomicrmw, i32 %"cmpxchg ;") comdat($cmpxchg) {
fence: ; fence "
  br label %"atomic", !fence !{!"fence"}
"atomic":
  ; CHECK: written-text.ll:[[@LINE+1]]:13: warning: {{.*}} [cas-loop]
  %define = atomicrmw nand ptr addrspace(1) %atomicrmw, i32 %"cmpxchg ;" monotonic
  ret void
}

define void @0(ptr addrspace(1) %p) {
  ; CHECK: written-text.ll:[[@LINE+1]]:3: warning: {{.*}} [cas-loop]
  atomicrmw nand ptr addrspace(1) %p, i32 1 monotonic
  ret void
}
