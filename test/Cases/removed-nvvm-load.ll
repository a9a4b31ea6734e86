; LLVM 22: both become system-scope seq_cst atomicrmw on load, then bare
; atom.global.add.f32 / inc.u32; ptxas accepts (LLVM 19 keeps inc as an
; intrinsic)

; RUN: atomic-ir check --cpu=sm_80 --features=+ptx80 %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='{{ \[[a-z-]+\]$}}'
; CHECK: load.add.f32 has been removed{{.*}} [removed-intrinsic]
; CHECK: fix: write atomicrmw fadd syncscope("device") monotonic
; CHECK: load.inc.32 has been removed{{.*}} [removed-intrinsic]

; RUN: atomic-ir emit --cpu=sm_80 --features=+ptx80 --op=uinc_wrap --type=i32 \
; RUN:   --storage=global --scope=device --ordering=monotonic \
; RUN:   | llc -mcpu=sm_80 -mattr=+ptx80 -o %t.s
; RUN: FileCheck %s --check-prefix=BUILT --implicit-check-not=fence < %t.s
; RUN: ptxas -c -arch=sm_80 %t.s -o /dev/null
; REQUIRES: ptxas
; BUILT: atom.global.inc.u32

define float @accumulate(ptr addrspace(1) %sum, float %x) {
  %old = call float @llvm.nvvm.atomic.load.add.f32.p1(ptr addrspace(1) %sum, float %x)
  ret float %old
}
define i32 @next_slot(ptr addrspace(1) %ring, i32 %last) {
  %old = call i32 @llvm.nvvm.atomic.load.inc.32.p1(ptr addrspace(1) %ring, i32 %last)
  ret i32 %old
}
declare float @llvm.nvvm.atomic.load.add.f32.p1(ptr addrspace(1), float)
declare i32 @llvm.nvvm.atomic.load.inc.32.p1(ptr addrspace(1), i32)
