// A small bad input for each diagnostic about families.

// RUN: rm -rf %t && split-file %s %t
// RUN: for input in %t/*.td; do \
// RUN:   not atomic-tblgen --gen-overloads -I %S/Inputs $input 2> %t/errors && \
// RUN:   FileCheck $input < %t/errors || exit; \
// RUN: done

//--- outside-kind.td
include "Tiny.td"
def L : Lowering<[f32], "add">;
def F : Adds<"f", [L]>;
// CHECK: .td:3:5: error: f32 is outside the family's return kind, 'int'
// CHECK: .td:2:5: note: the type is listed here

//--- two-fixed-types.td
include "Tiny.td"
def L : Lowering<[i32, i64], "add">;
def F : Adds<"f", [L]> { let Returns = Fixed; }
// CHECK: .td:3:5: error: i64 is outside the family's return kind, 'fixed'

//--- no-types.td
include "Tiny.td"
def L : Lowering<[], "add">;
def F : Adds<"f", [L]>;
// CHECK: .td:3:5: error: an overloaded family's lowerings need types

//--- unknown-type.td
include "Tiny.td"
def i32x : Type;
def C : Call<"c", "c", add, i32x> { let Frontend = Frontend<"f">; }
// CHECK: .td:2:5: error: unknown type 'i32x'; did you mean 'i32'?

//--- no-form.td
include "Tiny.td"
def F : Adds<"f"> { let Forms = []; }
// CHECK: .td:2:5: error: a family needs a form

//--- no-processor.td
include "Tiny.td"
def F : Adds<"f", []>;
// CHECK: .td:2:5: error: 'llvm.tiny.f' works on no processor

//--- no-address.td
include "Tiny.td"
def Bare : Form<Tiny, "{stem}", [DataOperand]>;
def F : Adds<"f", form = Bare>;
// CHECK: .td:2:5: error: a form of add needs one address operand

//--- no-storage.td
include "Tiny.td"
def Far : Form<Tiny, "{stem}", [Operand<"p", AddressRole, p3>, DataOperand]>;
def F : Adds<"f", form = Far>;
// CHECK: .td:2:5: error: this form needs a Storage: its address, p3, implies none

//--- wrong-role.td
include "Tiny.td"
def Index : Operand<"index", IndexRole, f32>;
def F : Adds<"f", form = Form<Tiny, "{stem}", Usual.Operands # [Index]>>;
// CHECK: .td:2:5: error: operand 'index' has a type that its role, 'index', cannot take

//--- wrong-choice.td
include "Tiny.td"
def Index : Overloaded<AnyInt, [Choice<f32>]>;
def Place : Operand<"place", AddressRole, Index>;
def F : Adds<"f", form = Form<Tiny, "{stem}", [Place, DataOperand]>>;
// CHECK: .td:2:5: error: f32 is outside the operand's kind, 'int'

//--- unknown-slot.td
include "Tiny.td"
def L : Lowering<[i32], "add_u{bit}">;
def F : Adds<"f", [L]>;
// CHECK: .td:2:5: error: unknown slot 'bit'; did you mean 'bits'?

//--- unset-field.td
include "Tiny.td"
def F : Adds<"f"> { let Returns = ?; }
// CHECK: .td:2:5: error: 'Returns' is not set
