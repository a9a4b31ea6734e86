; LLVM 22: fatal error (exit 1): syncscope agent unsupported; the same name on
; a native atomicrmw is silently accepted

; RUN: not atomic-ir check --cpu=sm_80 --features=+ptx80 %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='{{ \[[a-z-]+\]$}}'
; CHECK: error: nvptx has no scope named 'agent'{{.*}} [unknown-scope]
; CHECK: fix: write syncscope("device")

; RUN: atomic-ir emit --cpu=sm_80 --features=+ptx80 --op=cmpxchg --type=i32 \
; RUN:   --storage=global --scope=agent --ordering=acquire \
; RUN:   --failure_ordering=monotonic \
; RUN:   | llc -mcpu=sm_80 -mattr=+ptx80 -o %t.s
; RUN: FileCheck %s --check-prefix=BUILT --implicit-check-not=fence < %t.s
; RUN: ptxas -c -arch=sm_80 %t.s -o /dev/null
; REQUIRES: ptxas
; BUILT: atom.acquire.gpu.global.cas.b32

define i32 @claim(ptr addrspace(1) %lock) {
  %pair = cmpxchg ptr addrspace(1) %lock, i32 0, i32 1 syncscope("agent") acquire monotonic
  %old = extractvalue { i32, i1 } %pair, 0
  ret i32 %old
}
