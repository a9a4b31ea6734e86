// A small bad input for each diagnostic about LLVM's releases and our guards.

// RUN: rm -rf %t && split-file %s %t
// RUN: for input in %t/*.td; do \
// RUN:   not atomic-tblgen --gen-overloads -I %S/Inputs $input 2> %t/errors && \
// RUN:   FileCheck $input < %t/errors || exit; \
// RUN: done

//--- monotonic-fence.td
include "Tiny.td"
def G : FenceGuard<monotonic>;
let Target = Tiny, After = [G] in def : Fault<OrderingLost, [22], "lost">;
// CHECK: .td:2:5: error: a fence cannot be monotonic

//--- two-scopes.td
include "Tiny.td"
def G : FenceGuard<acquire, [block, device]>;
let Target = Tiny, After = [G] in def : Fault<OrderingLost, [22], "lost">;
// CHECK: .td:2:5: error: 'Scope' may have one entry at most

//--- wait-too-wide.td
include "Tiny.td"
def G : WaitGuard<"llvm.tiny.wait", i8, 256, "wait">;
let Target = Tiny, After = [G] in def : Fault<OrderingLost, [22], "lost">;
// CHECK: .td:2:5: error: a wait's type must be an integer that holds its operand

//--- wait-is-no-intrinsic.td
include "Tiny.td"
def G : WaitGuard<"wait", i8, 0, "wait">;
let Target = Tiny, After = [G] in def : Fault<OrderingLost, [22], "lost">;
// CHECK: .td:2:5: error: an intrinsic's name begins with 'llvm.'

//--- untestable-storage.td
include "Tiny.td"
let Target = Tiny in
def : AddressTest<image, "llvm.tiny.is.image", "is_image", Unsupported, "why">;
// CHECK: .td:3:1: error: a generic pointer cannot be tested for this storage

//--- unknown-operand.td
include "Tiny.td"
def L : Lowering<[i32], "add"> { let Asm = "add"; let AsmOperands = ["$adress"]; }
let Target = Tiny in def : Native<add, [L]>;
// CHECK: .td:2:5: error: unknown operand {{.*}}adress
