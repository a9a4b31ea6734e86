// A small bad input for each diagnostic about names.

// RUN: rm -rf %t && split-file %s %t
// RUN: for input in %t/*.td; do \
// RUN:   not atomic-tblgen --gen-overloads -I %S/Inputs $input 2> %t/errors && \
// RUN:   FileCheck $input < %t/errors || exit; \
// RUN: done

//--- duplicate-intrinsic.td
include "Tiny.td"
def Again : Adds<"add">;
// CHECK: .td:2:5: error: duplicate intrinsic 'llvm.tiny.add'
// CHECK: Tiny.td:20:5: note: the other is here

//--- same-identifier.td
include "Tiny.td"
def Dot : Adds<"a.b">;
def Bar : Adds<"a_b">;
// CHECK: .td:3:5: error: ambiguous name 'llvm.tiny.a_b': its identifier is that of 'llvm.tiny.a.b'
// CHECK: .td:2:5: note: the other is here

//--- reads-as-overload.td
include "Tiny.td"
def Typed : Adds<"add.i32">;
// CHECK: .td:2:5: error: ambiguous name 'llvm.tiny.add.i32': it reads as an overload of 'llvm.tiny.add'
// CHECK: Tiny.td:20:5: note: the other is here

//--- empty-part.td
include "Tiny.td"
def Dots : Adds<"a..b">;
// CHECK: .td:2:5: error: 'llvm.tiny.a..b' is no name for an intrinsic

//--- duplicate-processor.td
include "Tiny.td"
def : Processor<"t3", First, aliases = ["T1"]>;
// CHECK: .td:2:1: error: duplicate processor 'T1'
// CHECK: Tiny.td:12:1: note: the other is here

//--- removed-and-defined.td
include "Tiny.td"
def : Removed<"llvm.tiny.add", 19, "nothing">;
// CHECK: .td:2:1: error: 'llvm.tiny.add' is both removed and defined
// CHECK: Tiny.td:20:5: note: its family is here

//--- duplicate-call.td
include "Tiny.td"
def F : Frontend<"f">;
let Frontend = F in def : Call<"add", "a", add, i32>;
let Frontend = F in def : Call<"ADD", "b", sub, i32>;
// CHECK: .td:4:21: error: duplicate procedure 'ADD(i32)'
// CHECK: .td:3:21: note: the other is here

//--- code-in-a-name.td
include "Tiny.td"
def : Processor<"t3; rm", First>;
// CHECK: .td:2:1: error: 'AssembleAs' must be a name
// CHECK: .td:2:1: error: 'Name' must be a name of letters, digits and '_.-', not 't3; rm'

//--- code-in-an-instruction.td
include "Tiny.td"
def L : Lowering<[i32], "add\"">;
def F : Adds<"f", [L]>;
// CHECK: .td:2:5: error: 'Instruction' must be letters, digits

//--- code-in-a-property.td
include "Tiny.td"
def P : Form<Tiny, "{stem}", Usual.Operands> { let Properties = ["A]>; def B"]; }
def F : Adds<"f", form = P>;
// CHECK: .td:2:5: error: 'Properties' must be one property of Intrinsics.td

//--- two-lines.td
include "Tiny.td"
def F : Adds<"f"> { let Title = "a\nb"; }
// CHECK: .td:2:5: error: 'Title' must be one line of text, not 'a\x0Ab'
