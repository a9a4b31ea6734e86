; What the pass cannot mend is an error, with the nearest way out if there is one.

; RUN: not atomic-ir fix --cpu=sm_52 %s 2>&1 | FileCheck %s
; CHECK: error: {{.*}} no system scope before sm_60
; CHECK: fix: use syncscope("device") if that is wide enough
; CHECK: error: __atomic_is_lock_free is in libatomic
; CHECK-NOT: fix:

target triple = "nvptx64-nvidia-cuda"

declare i1 @__atomic_is_lock_free(i64, ptr)

define i1 @lock(ptr %word, i64 %size) {
  atomicrmw xchg ptr %word, i32 1 acquire
  %free = call i1 @__atomic_is_lock_free(i64 %size, ptr %word)
  ret i1 %free
}
