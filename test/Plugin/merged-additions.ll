; The optimizer merges these two additions, and drops the metadata of both.

; DEFINE: %{optimize} = opt -load-pass-plugin=%{plugin} -O2 -mcpu=sm_90 -S
; RUN: %{optimize} %s | FileCheck %s --implicit-check-not=cmpxchg --implicit-check-not=atomic.fix
; CHECK:     atomicrmw fadd {{.*}} !atomic.ignore.denormal.mode
; CHECK-NOT: atomicrmw

; If one of them makes no promise, the merged one cannot have it.
; RUN: sed '/%%square sync/s/, !atomic.*//' %s | %{optimize} | FileCheck %s --check-prefix=EXACT
; EXACT: {{cmpxchg|cas.b32}}

target triple = "nvptx64-nvidia-cuda"

define void @either(ptr addrspace(1) %sum, float %value) {
  %is.positive = fcmp ogt float %value, 0.0
  br i1 %is.positive, label %positive, label %negative
positive:
  %root = call float @llvm.sqrt.f32(float %value)
  atomicrmw fadd ptr addrspace(1) %sum, float %root syncscope("device") monotonic, !atomic.ignore.denormal.mode !{}
  br label %done
negative:
  %square = fmul float %value, %value
  atomicrmw fadd ptr addrspace(1) %sum, float %square syncscope("device") monotonic, !atomic.ignore.denormal.mode !{}
  br label %done
done:
  ret void
}
