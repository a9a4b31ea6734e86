; LLVM 22 moves the load above the loop, which then never ends.

; RUN: not atomic-ir check --cpu=gfx1100 %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='{{ \[[a-z-]+\]$}}'
; CHECK: error: {{.*}} [ordering-lost]
; CHECK: error: {{.*}} [scope-lost]

; RUN: llc -mcpu=gfx1100 %s -o - 2>&1 | FileCheck %s --check-prefix=PLAIN
; PLAIN: buffer_load_b32
; PLAIN: .LBB0_1:
; PLAIN-NOT: buffer_load

; RUN: atomic-ir fix --cpu=gfx1100 %s -o %t.ll
; RUN: atomic-ir fix --cpu=gfx1100 --remarks %t.ll -o /dev/null 2>&1 | not grep -v Judged
; RUN: opt -O2 %t.ll | llc -mcpu=gfx1100 | FileCheck %s --check-prefix=FIXED
; FIXED: [[LOOP:.LBB0_[0-9]+]]:
; FIXED: buffer_load_b32 {{.*}} glc
; FIXED: s_cbranch_{{.*}} [[LOOP]]

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @wait(ptr addrspace(8) %buffer) {
entry:
  %flag = addrspacecast ptr addrspace(8) %buffer to ptr addrspace(7)
  br label %poll
poll:
  %seen = load atomic i32, ptr addrspace(7) %flag syncscope("workgroup") monotonic, align 4
  %clear = icmp eq i32 %seen, 0
  br i1 %clear, label %poll, label %done
done:
  ret void
}
