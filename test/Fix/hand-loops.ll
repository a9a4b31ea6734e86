; The code that takes a loop's place. test/Check/hand-loops.test has more shapes, and the prover runs them.

; RUN: atomic-ir fix --cpu=gfx942 --remarks %s -o %t.ll 2> %t.remarks
; RUN: FileCheck %s < %t.ll
; RUN: FileCheck %s --check-prefix=TOTAL < %t.remarks
; RUN: atomic-ir fix --cpu=gfx942 %t.ll | cmp - %t.ll
; RUN: atomic-ir check --cpu=gfx942 %t.ll | grep -c 'hand-loop' | grep -x 2
; RUN: atomic-ir check --cpu=gfx942 %s | FileCheck %s --check-prefix=SAYS
; TOTAL: 6 loops removed

; RUN: atomic-ir fix --cpu=gfx942 --ignore=hand-loop %s | not grep '^  .*atomicrmw'

; RUN: atomic-ir check --cpu=gfx90a %s | FileCheck %s --check-prefix=NEEDS
; RUN: atomic-ir fix --cpu=gfx90a %s | not grep '^  .*atomicrmw fadd'
; RUN: atomic-ir fix --cpu=gfx90a --promises=no_fine_grained_memory %s | llc -mcpu=gfx90a | grep global_atomic_add_f64

; A loop that the builder writes is not one of the source's.
; RUN: atomic-ir emit --llvm=21 --cpu=sm_90 --op=fmax --type=f32 --storage=global > %t.built.ll
; RUN: grep 'cas.b32.*!atomic.fallback' %t.built.ll
; RUN: atomic-ir check --llvm=21 %t.built.ll | not grep hand-loop

target triple = "amdgcn-amd-amdhsa"

; Two in a row, of which the second adds what the first has found. The first load goes too.
; CHECK-LABEL: @chained(
; CHECK-NOT: {{load|cmpxchg}}
; CHECK: [[OLD:%.*]] = atomicrmw add ptr addrspace(1) %p, i64 %{{.*}} syncscope("agent") monotonic
; CHECK-NOT: {{load|cmpxchg}}
; CHECK: atomicrmw sub ptr addrspace(1) %q, i64 [[OLD]] syncscope("workgroup") acq_rel
; CHECK-NOT: cmpxchg
; SAYS: this retry loop is one i64 add, and could be global_atomic_add_x2 [hand-loop]
define amdgpu_kernel void @chained(ptr addrspace(1) %p, ptr addrspace(1) %q, i64 %k) {
entry:
  %first = load atomic i64, ptr addrspace(1) %p syncscope("agent") monotonic, align 8
  br label %one
one:
  %guess = phi i64 [ %first, %entry ], [ %found, %one ]
  %sum = add i64 %guess, %k
  %pair = cmpxchg ptr addrspace(1) %p, i64 %guess, i64 %sum syncscope("agent") monotonic monotonic
  %found = extractvalue { i64, i1 } %pair, 0
  %ok = extractvalue { i64, i1 } %pair, 1
  br i1 %ok, label %two, label %one
two:
  %guess2 = phi i64 [ 0, %one ], [ %found2, %two ]
  %rest = sub i64 %guess2, %found
  %pair2 = cmpxchg ptr addrspace(1) %q, i64 %guess2, i64 %rest syncscope("workgroup") release acquire
  %found2 = extractvalue { i64, i1 } %pair2, 0
  %ok2 = extractvalue { i64, i1 } %pair2, 1
  br i1 %ok2, label %done, label %two
done:
  ret void
}

; CHECK-LABEL: @peeled(
; CHECK-NOT: cmpxchg
; CHECK: [[OLD:%.*]] = atomicrmw xor ptr addrspace(3) %p
; CHECK-NEXT: insertvalue { i32, i1 } poison, i32 [[OLD]], 0
; CHECK-NEXT: insertvalue {{.*}}, i1 true, 1
; CHECK-NOT: cmpxchg
define i32 @peeled(ptr addrspace(3) %p, i32 %k) {
entry:
  %first = load i32, ptr addrspace(3) %p
  %new0 = xor i32 %k, %first
  %pair0 = cmpxchg weak ptr addrspace(3) %p, i32 %first, i32 %new0 monotonic monotonic
  %ok0 = extractvalue { i32, i1 } %pair0, 1
  br i1 %ok0, label %done, label %before
before:
  br label %again
again:
  %last = phi { i32, i1 } [ %pair0, %before ], [ %pair, %again ]
  %guess = extractvalue { i32, i1 } %last, 0
  %new = xor i32 %guess, %k
  %pair = cmpxchg weak ptr addrspace(3) %p, i32 %guess, i32 %new monotonic monotonic
  %ok = extractvalue { i32, i1 } %pair, 1
  br i1 %ok, label %after, label %again
after:
  br label %done
done:
  %either = phi { i32, i1 } [ %pair0, %entry ], [ %pair, %after ]
  %old = extractvalue { i32, i1 } %either, 0
  ret i32 %old
}

; All lanes have one address, and yet each adds by itself, as it did in the loop.
; RUN: llc -mcpu=gfx942 < %t.ll | FileCheck %s --check-prefix=LANES
; LANES-LABEL: sum:
; LANES-NOT: {{mbcnt|readlane}}
; LANES: global_atomic_add_f64
; NEEDS: this retry loop is one f64 fadd, and with a promise it could be global_atomic_add_f64 [hand-loop]
; NEEDS: fix: give the pass the promise no_fine_grained_memory, if that is true here
define amdgpu_kernel void @sum(ptr addrspace(1) %p, double %k) {
entry:
  br label %again
again:
  %guess = load i64, ptr addrspace(1) %p
  %old = bitcast i64 %guess to double
  %new = fadd double %old, %k
  %bits = bitcast double %new to i64
  %pair = cmpxchg ptr addrspace(1) %p, i64 %guess, i64 %bits syncscope("agent") monotonic monotonic
  %ok = extractvalue { i64, i1 } %pair, 1
  br i1 %ok, label %done, label %again
done:
  ret void
}

; The loop is left for unusual operands, and a first guess that wins still costs no atomic.
; CHECK-LABEL: @lowers(
; CHECK: br i1 %unusual, label %loop, label %usual
; CHECK: fcmp ole double
; CHECK: atomicrmw fmin
; CHECK: cmpxchg {{.*}} !atomic.fallback
; SAYS: one f64 fmin, and could be global_atomic_min_f64, with the loop left for an operand that is zero, denormal or NaN
define void @lowers(ptr addrspace(1) %p, double %k, i64 %first) {
entry:
  %bits = bitcast double %k to i64
  br label %again
again:
  %guess = phi i64 [ %first, %entry ], [ %found, %try ]
  %old = bitcast i64 %guess to double
  %stays = fcmp ole double %old, %k
  br i1 %stays, label %done, label %try
try:
  %pair = cmpxchg ptr addrspace(1) %p, i64 %guess, i64 %bits syncscope("agent") monotonic monotonic
  %found = extractvalue { i64, i1 } %pair, 0
  %ok = extractvalue { i64, i1 } %pair, 1
  br i1 %ok, label %done, label %again
done:
  ret void
}

; With nnan, there is no NaN to keep.
; CHECK-LABEL: @finite(
; CHECK: atomicrmw fmin
define void @finite(ptr addrspace(1) %p, double %k) {
entry:
  br label %again
again:
  %guess = load i64, ptr addrspace(1) %p
  %old = bitcast i64 %guess to double
  %wins = fcmp nnan olt double %k, %old
  %new = select i1 %wins, double %k, double %old
  %bits = bitcast double %new to i64
  %pair = cmpxchg ptr addrspace(1) %p, i64 %guess, i64 %bits syncscope("agent") monotonic monotonic
  %ok = extractvalue { i64, i1 } %pair, 1
  br i1 %ok, label %done, label %again
done:
  ret void
}

; CHECK-LABEL: @flushes(
; CHECK-NOT: atomicrmw
; SAYS: one f32 fadd, except that it flushes denormals, and with a promise
; SAYS: fix: give the pass the promise ignore_denormal_mode
define void @flushes(ptr addrspace(1) %p, float %k) "denormal-fp-math-f32"="preserve-sign,preserve-sign" {
entry:
  br label %again
again:
  %guess = load i32, ptr addrspace(1) %p
  %old = bitcast i32 %guess to float
  %new = fadd float %old, %k
  %bits = bitcast float %new to i32
  %pair = cmpxchg ptr addrspace(1) %p, i32 %guess, i32 %bits syncscope("agent") monotonic monotonic
  %ok = extractvalue { i32, i1 } %pair, 1
  br i1 %ok, label %done, label %again
done:
  ret void
}

; SAYS: one i32 add, except that each of its tries is a volatile access, so it stays
define void @stays_volatile(ptr addrspace(1) %p) {
entry:
  br label %again
again:
  %guess = load i32, ptr addrspace(1) %p
  %new = add i32 %guess, 1
  %pair = cmpxchg volatile ptr addrspace(1) %p, i32 %guess, i32 %new monotonic monotonic
  %ok = extractvalue { i32, i1 } %pair, 1
  br i1 %ok, label %done, label %again
done:
  ret void
}
