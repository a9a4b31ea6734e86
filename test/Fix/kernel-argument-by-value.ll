; llc may leave such an argument in parameter memory, which is not the stack.

; RUN: atomic-ir fix --cpu=sm_90 %s | llc -mcpu=sm_90 | FileCheck %s --implicit-check-not=local
; CHECK: ld.param.{{[bu]}}32 {{.*}}[%rd

target triple = "nvptx64-nvidia-cuda"

define ptx_kernel void @read(ptr readonly byval([4 x i32]) align 4 "nvvm.grid_constant" %table,
                             ptr %out, i64 %index) {
  %place = getelementptr inbounds i32, ptr %table, i64 %index
  %value = load atomic i32, ptr %place monotonic, align 4
  store i32 %value, ptr %out
  ret void
}
