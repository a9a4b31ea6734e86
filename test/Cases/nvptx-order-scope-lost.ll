; LLVM 22: bare atom.global.add.u32: no fence, no ordering, no .sys, no
; diagnostic; ptxas accepts

; RUN: not atomic-ir check --cpu=sm_90 --features=+ptx80 %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='{{ \[[a-z-]+\]$}}'
; CHECK: error: {{.*}} [ordering-lost]
; CHECK: error: {{.*}} [scope-lost]

; RUN: atomic-ir emit --cpu=sm_90 --features=+ptx80 --op=add --type=i32 \
; RUN:   --storage=global \
; RUN:   | llc -mcpu=sm_90 -mattr=+ptx80 -o %t.s
; RUN: FileCheck %s --check-prefix=BUILT --implicit-check-not=fence < %t.s
; RUN: ptxas -c -arch=sm_90 %t.s -o /dev/null
; REQUIRES: ptxas
; BUILT: fence.sc.sys
; BUILT: atom.acquire.sys.global.add.u32

; The flag must not be seen before the payload, by any device or by the host.
define ptx_kernel void @publish(ptr addrspace(1) %payload, ptr addrspace(1) %flag) {
  store i32 7, ptr addrspace(1) %payload
  %old = atomicrmw add ptr addrspace(1) %flag, i32 1 seq_cst
  ret void
}
