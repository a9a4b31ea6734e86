// A small bad input for each diagnostic about the rules of speed.

// RUN: rm -rf %t && split-file %s %t
// RUN: for input in %t/*.td; do \
// RUN:   not atomic-tblgen --gen-overloads -I %S/Inputs $input 2> %t/errors && \
// RUN:   FileCheck $input < %t/errors || exit; \
// RUN: done

//--- operand-of-another-call.td
include "Tiny.td"
def Any32 : LaneCall<"llvm.tiny.any", ["1"]>;
def ByLane : LaneCall<"llvm.tiny.match", ["$lanes", "$lane"]>;
let Target = Tiny, Self = Any32, Active = Any32, Match = ByLane, Broadcast = Any32 in
  def : JointRetry;
// CHECK: .td:3:5: error: Match has no operand '$lane'

//--- missing-call.td
include "Tiny.td"
def Any32 : LaneCall<"llvm.tiny.any">;
let Target = Tiny, Self = Any32, Active = Any32, Match = Any32 in
  def Joint : JointRetry;
// CHECK: .td:4:7: error: 'Broadcast' is not set

//--- unknown-shortcut.td
include "Tiny.td"
def large_addends : ShortcutKind;
let Target = Tiny in def : Shortcut<large_addends>;
// CHECK: .td:2:5: error: {{.*}}'large_addends'{{.*}}did you mean 'large_addend'
