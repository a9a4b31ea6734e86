; A finding in bitcode shows its instruction as llvm-dis does.
; RUN: llvm-as %s -o %t.bc && llvm-dis %t.bc -o %t.ll
; RUN: not atomic-ir check --cpu=gfx900 %t.bc | sed -n "s/^  in '.': /  /p" > %t.shown
; RUN: count 5 < %t.shown
; RUN: not grep -Fxvf %t.ll %t.shown

%0 = type { i32, i32 }
@pair = addrspace(1) global %0 zeroinitializer
declare i32 @__atomic_fetch_add_4(ptr, i32, i32)
declare i32 @__atomic_fetch_sub_4(ptr, i32, i32) addrspace(1)

define void @f(ptr addrspace(1) %0, ptr %p) {
  %2 = atomicrmw nand ptr addrspace(1) %0, i32 1 monotonic, !note !0
  %"a name" = atomicrmw nand ptr addrspace(1) %0, i32 %2 monotonic
  atomicrmw nand ptr addrspace(1) getelementptr (%0, ptr addrspace(1) @pair, i32 0, i32 1), i32 1 monotonic
  ret void
}

define void @g(ptr %0) {
  call i32 @__atomic_fetch_add_4(ptr %0, i32 1, i32 0) nounwind
  call addrspace(1) i32 @__atomic_fetch_sub_4(ptr %0, i32 1, i32 0)
  ret void
}

!0 = !{}
