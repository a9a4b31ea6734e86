; An offset from null may be any address, so this pointer need not be shared.

; RUN: atomic-ir fix --cpu=sm_90 %s | FileCheck %s
; CHECK: atom.acq_rel.sys.add.u32

target triple = "nvptx64-nvidia-cuda"

@tile = addrspace(3) global i32 poison

define i32 @either(i1 %flag, i64 %address) {
  %made = getelementptr i8, ptr null, i64 %address
  %pointer = select i1 %flag, ptr %made, ptr addrspacecast (ptr addrspace(3) @tile to ptr)
  %old = atomicrmw add ptr %pointer, i32 1 acq_rel
  ret i32 %old
}
