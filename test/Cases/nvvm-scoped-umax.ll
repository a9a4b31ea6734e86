; LLVM 22: atom.cta.max.s32, a signed comparison; ptxas accepts

; RUN: atomic-ir check --cpu=sm_80 --features=+ptx80 %s | count 0

; RUN: atomic-ir emit --cpu=sm_80 --features=+ptx80 --op=umax --type=i32 \
; RUN:   --scope=block --ordering=monotonic \
; RUN:   | llc -mcpu=sm_80 -mattr=+ptx80 -o %t.s
; RUN: FileCheck %s --check-prefix=BUILT --implicit-check-not=max.s32 < %t.s
; RUN: ptxas -c -arch=sm_80 %t.s -o /dev/null
; REQUIRES: ptxas
; BUILT: atom.relaxed.cta.max.u32

; Intent: an unsigned maximum at block scope. 0x80000000 must beat 1.
define i32 @high_water(ptr %mark) {
  %old = call i32 @llvm.nvvm.atomic.max.gen.i.cta.i32.p0(ptr %mark, i32 2147483648)
  ret i32 %old
}
