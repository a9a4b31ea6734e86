// Patterns need one target, and that target needs a Backend. No other action
// asks for either, or for any selection record.

// RUN: not atomic-tblgen --gen-isel-patterns Atomics.td 2>&1 \
// RUN:   | FileCheck %s --check-prefix=TARGET
// TARGET: error: --gen-isel-patterns writes one target; choose it with --target

// RUN: atomic-tblgen --gen-overloads %s -o /dev/null
// RUN: not atomic-tblgen --gen-isel-patterns %s 2>&1 | FileCheck %s --check-prefix=NONE
// RUN: not atomic-tblgen --gen-isel-patterns -DSILENT %s 2>&1 | FileCheck %s --check-prefix=SILENT
// RUN: not atomic-tblgen --gen-isel-patterns -DESCAPE %s 2>&1 | FileCheck %s --check-prefix=ESCAPE

include "Schema.td"

// NONE: backend-errors.td:[[@LINE+1]]:5: error: this target needs a Backend to have patterns
def Toy : Target<"toy", "toy-unknown-unknown"> {
  let IntrinsicPrefix = "toy";
  let AddressSpaces = [AddressSpace<0, 32, [generic]>];
  let VersionPrefix = "isa";
  let Versions = [1];
}
def Only : Generation<Toy, []>;
def : Processor<"toy1", Only, version = 1>;
def : Family<"toy add", "add", add, AnyInt,
             [Form<Toy, "{stem}", [Operand<"pointer", AddressRole, p0>, DataOperand]>],
             [Lowering<[i32], "add">]>;

#ifdef SILENT
// SILENT: backend-errors.td:[[@LINE+1]]:1: error: the target has ISA versions, so 'Version' must say how to read a subtarget's
def : Backend<Toy, "Toy">;
#endif

#ifdef ESCAPE
// ESCAPE: backend-errors.td:[[@LINE+1]]:1: error: 'Version' cannot hold '}]'
def : Backend<Toy, "Toy"> { let Version = "0}]>; def Oops"; }
#endif
