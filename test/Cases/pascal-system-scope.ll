; LLVM 22 gives a compare-swap its scope, which LLVM 21 dropped. Windows drivers are
; reported to refuse the result on sm_6x (JuliaGPU/CUDA.jl pull request 3268).

; RUN: atomic-ir check --llvm=22 --cpu=sm_61 %s | FileCheck %s --implicit-check-not=error:
; CHECK: warning: on Windows, {{.*}} at system scope [platform]
; CHECK: fix: use syncscope("device")

; Later processors, and the narrower scope, are not at risk.
; RUN: atomic-ir check --llvm=22 --cpu=sm_70 %s | count 0
; RUN: sed 's/1 monotonic/1 syncscope("device") monotonic/' %s \
; RUN:   | atomic-ir check --llvm=22 --cpu=sm_61 | count 0

define i32 @claim(ptr addrspace(1) %lock) {
  %pair = cmpxchg ptr addrspace(1) %lock, i32 0, i32 1 monotonic monotonic
  %old = extractvalue { i32, i1 } %pair, 0
  ret i32 %old
}
