// A bad selection record gets an error at its place, and no output.

// LLVM 19 places an unnamed record at its class, and not where it is made.
// REQUIRES: host-since-20
// DEFINE: %{case} =
// DEFINE: %{check} = not atomic-tblgen --gen-isel-patterns -I %S/Inputs -D%{case} %s \
// DEFINE:   2>&1 | FileCheck %s --check-prefix=%{case} --implicit-check-not='def : Pat'

include "Toy.td"

def Add : ToyFamily<"add", add, [Lowering<[i32], "add">]>;

// REDEFINE: %{case} = NO_SELECTION
// RUN: %{check}
#ifdef NO_SELECTION
// NO_SELECTION: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: toy sub needs a Selection, or a reason in 'NoPattern'
def Sub : ToyFamily<"sub", sub, [Lowering<[i32], "sub">]>;
def : Selection<Add, "ADD", [ToyEncoding]>;
#endif

// REDEFINE: %{case} = BOTH
// RUN: %{check}
#ifdef BOTH
def : Selection<Add, "ADD", [ToyEncoding]>;
// BOTH: errors.td:[[@LINE+3]]:{{[0-9]+}}: error: toy sub cannot have a Selection
// BOTH: errors.td:[[@LINE+1]]:{{[0-9]+}}: note: it sets 'NoPattern' here
let NoPattern = "none" in def Sub : ToyFamily<"sub", sub, [Lowering<[i32], "sub">]>;
def : Selection<Sub, "SUB", [ToyEncoding]>;
#endif

// REDEFINE: %{case} = TWO_BACKENDS
// RUN: %{check}
#ifdef TWO_BACKENDS
def : Selection<Add, "ADD", [ToyEncoding]>;
// TWO_BACKENDS: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: a target has one Backend
def : Backend<Toy, "Again">;
#endif

// REDEFINE: %{case} = UNCOVERED
// RUN: %{check}
#ifdef UNCOVERED
// UNCOVERED: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: no Selection applies, for llvm.toy.atomic.sub.i64 on toy1
def Sub : ToyFamily<"sub", sub, [Lowering<[i32, i64], "sub">]>;
def : Selection<Sub, "SUB", [ToyEncoding], [i32]>;
def : Selection<Add, "ADD", [ToyEncoding]>;
#endif

// REDEFINE: %{case} = TWO_SELECTIONS
// RUN: %{check}
#ifdef TWO_SELECTIONS
// TWO_SELECTIONS: errors.td:[[@LINE+3]]:{{[0-9]+}}: error: two selections apply, for llvm.toy.atomic.add.i32 on toy1
// TWO_SELECTIONS: errors.td:[[@LINE+1]]:{{[0-9]+}}: note: the other is here
def : Selection<Add, "ADD", [ToyEncoding]>;
def : Selection<Add, "PLUS", [ToyEncoding]>;
#endif

// REDEFINE: %{case} = DEAD
// RUN: %{check}
#ifdef DEAD
def : Selection<Add, "ADD", [ToyEncoding]>;
// DEAD: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: this selection can never apply
def : Selection<Add, "ADD", [ToyEncoding], [i64]>;
#endif

// REDEFINE: %{case} = NO_ENCODING
// RUN: %{check}
#ifdef NO_ENCODING
// NO_ENCODING: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: no Encoding applies, for llvm.toy.atomic.add.i32 on toy1
def : Selection<Add, "ADD", [Encoding<"ATOM", [Result, Address, Data], [Wide]>]>;
#endif

// REDEFINE: %{case} = TWO_ENCODINGS
// RUN: %{check}
#ifdef TWO_ENCODINGS
// TWO_ENCODINGS: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: two encodings apply, for llvm.toy.atomic.add.i32 on toy1
def : Selection<Add, "ADD", [ToyEncoding, Encoding<"ATOM", [Result, Address, Data]>]>;
#endif

// REDEFINE: %{case} = TWO_SPELLINGS
// RUN: %{check}
#ifdef TWO_SPELLINGS
def : Selection<Add, "ADD", [ToyEncoding]>;
// TWO_SPELLINGS: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: two spellings apply, for llvm.toy.atomic.add.i32 on toy1
let Target = Toy in def : OpcodeSpelling<"drop", "_D">;
#endif

// REDEFINE: %{case} = TAKEN_SLOT
// RUN: %{check}
#ifdef TAKEN_SLOT
def : Selection<Add, "ADD", [ToyEncoding]>;
// TAKEN_SLOT: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: the slot 'bits' is taken
let Target = Toy in def : OpcodeSpelling<"bits", "32">;
#endif

// REDEFINE: %{case} = UNKNOWN_SLOT
// RUN: %{check}
#ifdef UNKNOWN_SLOT
// UNKNOWN_SLOT: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: unknown slot 'dorp'{{.*}}drop
def : Selection<Add, "ADD{dorp}", [ToyEncoding]>;
#endif

// REDEFINE: %{case} = OWN_NAME
// RUN: %{check}
#ifdef OWN_NAME
// OWN_NAME: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: unknown slot 'name'
def : Selection<Add, "{name}", [ToyEncoding]>;
#endif

// REDEFINE: %{case} = UNKNOWN_FEATURE
// RUN: %{check}
#ifdef UNKNOWN_FEATURE
def Nowhere : Feature;
// UNKNOWN_FEATURE: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: unknown feature 'Nowhere'
def : Selection<Add, "ADD", [Encoding<"ATOM", [Result, Address, Data], [Nowhere]>]>;
#endif

// REDEFINE: %{case} = BAD_OPCODE
// RUN: %{check}
#ifdef BAD_OPCODE
// BAD_OPCODE: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: the opcode 'ATOM_ADD.32' is not an identifier
def : Selection<Add, "ADD.32", [ToyEncoding]>;
#endif

// REDEFINE: %{case} = BAD_NAME
// RUN: %{check}
#ifdef BAD_NAME
// BAD_NAME: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: 'x>; def' is not an identifier
def : Selection<Add, "ADD", [Encoding<"ATOM", [Result, Address, Data, Constant<"x>; def">]>]>;
#endif

// REDEFINE: %{case} = TWO_SHAPES
// RUN: %{check}
#ifdef TWO_SHAPES
// TWO_SHAPES: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: ATOM gets other operands for llvm.toy.atomic.add.i32 than it had before
def : Selection<Add, "ADD", [Encoding<"ATOM", [Result, Address, Data]>]>;
#endif

// REDEFINE: %{case} = DUPLICATE
// RUN: %{check}
#ifdef DUPLICATE
// DUPLICATE: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: duplicate machine operand 'data'
def : Selection<Add, "ADD", [Encoding<"ATOM", [Result, Address, Data, Constant<"data">]>]>;
#endif

// REDEFINE: %{case} = LATE_OUTPUT
// RUN: %{check}
#ifdef LATE_OUTPUT
// LATE_OUTPUT: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: only the first machine operand can be an Output
def : Selection<Add, "ADD", [Encoding<"ATOM", [Address, Result, Data]>]>;
#endif

// REDEFINE: %{case} = NO_FILE
// RUN: %{check}
#ifdef NO_FILE
// NO_FILE: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: an Output needs a register file
def : Selection<Add, "ADD", [Encoding<"ATOM", [Output<"dst", []>, Address, Data]>]>;
#endif

// REDEFINE: %{case} = BAD_TIE
// RUN: %{check}
#ifdef BAD_TIE
// BAD_TIE: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: 'dst' is tied to 'dtaa', which is no single Input
def : Selection<Add, "ADD", [Encoding<"ATOM", [Output<"dst", [Registers], "dtaa">, Address, Data]>]>;
#endif

// REDEFINE: %{case} = NO_OUTPUT
// RUN: %{check}
#ifdef NO_OUTPUT
// NO_OUTPUT: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: no Output gives the call's result
def : Selection<Add, "ADD", [Encoding<"ATOM", [Address, Data]>]>;
#endif

// REDEFINE: %{case} = NO_RESULT
// RUN: %{check}
#ifdef NO_RESULT
def : Selection<Add, "ADD", [ToyEncoding]>;
def Silent : Form<Toy, "{stem}", ToyForm.Operands> { let HasResult = false; }
def Sub : Family<"toy sub", "sub", sub, AnyInt, [Silent], [Lowering<[i32], "sub">]>;
// NO_RESULT: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: the call has no result for 'dst'
def : Selection<Sub, "SUB", [Encoding<"SUB", [Output<"dst", [Registers]>, Address, Data]>]>;
#endif

// REDEFINE: %{case} = DROPPED
// RUN: %{check}
#ifdef DROPPED
// DROPPED: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: no Input takes the operand 'pointer'
def : Selection<Add, "ADD", [Encoding<"ATOM", [Result, Data]>]>;
#endif

// REDEFINE: %{case} = ABSENT
// RUN: %{check}
#ifdef ABSENT
// ABSENT: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: the call has no operand for 'index'
def : Selection<Add, "ADD", [Encoding<"ATOM", [Result, Address, Data, Input<"index", [IndexRole], [Registers]>]>]>;
#endif

// REDEFINE: %{case} = INPUT_ROLE
// RUN: %{check}
#ifdef INPUT_ROLE
// INPUT_ROLE: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: an Input cannot take an operand whose role is 'cache_policy'
def : Selection<Add, "ADD", [Encoding<"ATOM", [Result, Address, Data, Input<"policy", [CachePolicyRole], []>]>]>;
#endif

// REDEFINE: %{case} = IMMEDIATE_ROLE
// RUN: %{check}
#ifdef IMMEDIATE_ROLE
// IMMEDIATE_ROLE: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: an Immediate cannot take an operand whose role is 'address'
def : Selection<Add, "ADD", [Encoding<"ATOM", [Result, Immediate<"address", AddressRole>, Data]>]>;
#endif

// REDEFINE: %{case} = BAD_CONSTANT
// RUN: %{check}
#ifdef BAD_CONSTANT
// BAD_CONSTANT: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: 'flag' must be a 32-bit integer, not 'yes'
def : Selection<Add, "ADD", [Encoding<"ATOM", [Result, Address, Data, Constant<"flag", "yes">]>]>;
#endif

// REDEFINE: %{case} = FILE_ABSENT
// RUN: %{check}
#ifdef FILE_ABSENT
// FILE_ABSENT: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: no register file of 'data' applies, for llvm.toy.atomic.add.i32 on toy1
def : Selection<Add, "ADD", [Encoding<"ATOM", [Result, Address, Input<"data", [DataRole], [RegisterFile<[Single], [Wide]>]>]>]>;
#endif

// REDEFINE: %{case} = TOO_WIDE
// RUN: %{check}
#ifdef TOO_WIDE
def : Selection<Add, "ADD", [ToyEncoding]>;
def Cas : ToyFamily<"cas", cmpxchg, [Lowering<[i32], "cas">]>;
// TOO_WIDE: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: 'data' has no register class of 64 bits
def Narrow : Input<"data", [DataRole, CompareRole], [RegisterFile<[Single]>]>;
def : Selection<Cas, "CAS", [Encoding<"CAS", [Result, Address, Narrow]>]>;
#endif

// REDEFINE: %{case} = NOT_TUPLE
// RUN: %{check}
#ifdef NOT_TUPLE
def : Selection<Add, "ADD", [ToyEncoding]>;
def Cas : ToyFamily<"cas", cmpxchg, [Lowering<[i32], "cas">]>;
def Solid : RegisterClass<64>;
// NOT_TUPLE: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: Solid is no 64-bit tuple of 32-bit parts
def Whole : Input<"data", [DataRole, CompareRole], [RegisterFile<[Solid]>]>;
def : Selection<Cas, "CAS", [Encoding<"CAS", [Result, Address, Whole]>]>;
#endif

// REDEFINE: %{case} = NO_SUBREGISTER
// RUN: %{check}
#ifdef NO_SUBREGISTER
// NO_SUBREGISTER: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: the back end has no SubRegister of 32 bits at bit 64
def Triple : TupleClass<96, Single>;
def : Selection<Add, "ADD", [Encoding<"ATOM", [Result, Address, Input<"data", [DataRole], [RegisterFile<[Triple]>]>]>]>;
#endif

// REDEFINE: %{case} = RAGGED
// RUN: %{check}
#ifdef RAGGED
// RAGGED: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: a tuple must be two or more whole parts wide
def Ragged : TupleClass<48, Single>;
def : Selection<Add, "ADD", [Encoding<"ATOM", [Result, Address, Input<"data", [DataRole], [RegisterFile<[Ragged]>]>]>]>;
#endif

// REDEFINE: %{case} = EMPTY_CLASS
// RUN: %{check}
#ifdef EMPTY_CLASS
// EMPTY_CLASS: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: a register has from 1 to 4096 bits, not 0
def Empty : RegisterClass<0>;
def : Selection<Add, "ADD", [Encoding<"ATOM", [Result, Address, Input<"data", [DataRole], [RegisterFile<[Empty]>]>]>]>;
#endif

// REDEFINE: %{case} = ANONYMOUS
// RUN: %{check}
#ifdef ANONYMOUS
// ANONYMOUS: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: this record needs a name, which the patterns use
def : Selection<Add, "ADD", [Encoding<"ATOM", [Result, Address, Input<"data", [DataRole], [RegisterFile<[RegisterClass<32>]>]>]>]>;
#endif

// REDEFINE: %{case} = TWO_IMMEDIATES
// RUN: %{check}
#ifdef TWO_IMMEDIATES
def : Selection<Add, "ADD", [ToyEncoding]>;
def Hinted : Form<Toy, "{stem}", ToyForm.Operands # [Operand<"a", ImmediateRole, i32, [ImmArg]>,
                    Operand<"b", ImmediateRole, i32, [ImmArg]>]>;
def Sub : Family<"toy sub", "sub", sub, AnyInt, [Hinted], [Lowering<[i32], "sub">]>;
// TWO_IMMEDIATES: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: the call has several operands for 'hint'
def : Selection<Sub, "SUB", [Encoding<"SUB{drop}", [Result, Address, Data, Immediate<"hint", ImmediateRole>]>]>;
#endif

// REDEFINE: %{case} = BAD_SHIFT
// RUN: %{check}
#ifdef BAD_SHIFT
// BAD_SHIFT: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: 'Shift' must be less than 32
def Far : BitField<1, shift = 32>;
def : Selection<Add, "ADD", [Encoding<"ATOM", [Result, Address, Data, Immediate<"hint", ImmediateRole, [Far]>]>]>;
#endif

// REDEFINE: %{case} = NO_PACKING
// RUN: %{check}
#ifdef NO_PACKING
def : Selection<Add, "ADD", [ToyEncoding]>;
def Hinted : Form<Toy, "{stem}", ToyForm.Operands # [Operand<"x", IndexRole, i16>]>;
def Sub : Family<"toy sub", "sub", sub, AnyInt, [Hinted], [Lowering<[i32], "sub">]>;
// NO_PACKING: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: 'index' needs a Packing
def : Selection<Sub, "SUB", [Encoding<"SUB{drop}", [Result, Address, Data, Input<"index", [IndexRole], [Registers]>]>]>;
#endif

// REDEFINE: %{case} = PACKING_NAMES
// RUN: %{check}
#ifdef PACKING_NAMES
def : Selection<Add, "ADD", [ToyEncoding]>;
// PACKING_NAMES: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: 'Pair' must use $lo and $hi once, and no other name
let Target = Toy in def : Packing<(REG_SEQUENCE Pair, $lo, low, $lo, high), (COPY_TO_REGCLASS $lo, Single)>;
#endif

// REDEFINE: %{case} = PACKING_TEXT
// RUN: %{check}
#ifdef PACKING_TEXT
def : Selection<Add, "ADD", [ToyEncoding]>;
// PACKING_TEXT: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: a packing cannot hold '"text"'
let Target = Toy in def : Packing<(REG_SEQUENCE "text", $lo, $hi), (COPY_TO_REGCLASS $lo, Single)>;
#endif

// REDEFINE: %{case} = PACKING_UNSET
// RUN: %{check}
#ifdef PACKING_UNSET
def : Selection<Add, "ADD", [ToyEncoding]>;
// PACKING_UNSET: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: a packing needs both of its dags
let Target = Toy in def : Packing<?, (COPY_TO_REGCLASS $lo, Single)>;
#endif

// REDEFINE: %{case} = PACKING_RESULT
// RUN: %{check}
#ifdef PACKING_RESULT
def : Selection<Add, "ADD", [ToyEncoding]>;
// PACKING_RESULT: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: a packing instruction needs a result
def PACK : PackingInstruction<[]>;
let Target = Toy in def : Packing<(PACK $lo, $hi), (COPY_TO_REGCLASS $lo, Single)>;
#endif

// REDEFINE: %{case} = FIELD_ABSENT
// RUN: %{check}
#ifdef FIELD_ABSENT
def : Selection<Add, "ADD", [ToyEncoding]>;
def Hinted : Form<Toy, "{stem}", ToyForm.Operands # [Operand<"a", ImmediateRole, i32, [ImmArg]>]>;
def Sub : Family<"toy sub", "sub", sub, AnyInt, [Hinted], [Lowering<[i32], "sub">]>;
let Requires = [Wide] in def WideHint : BitField<1>;
// FIELD_ABSENT: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: no field of 'hint' applies, for llvm.toy.sub.i32 on toy1
def Hint : Immediate<"hint", ImmediateRole, [WideHint]>;
def : Selection<Sub, "SUB", [Encoding<"SUB{drop}", [Result, Address, Data, Hint]>]>;
#endif

// REDEFINE: %{case} = TWO_PACKINGS
// RUN: %{check}
#ifdef TWO_PACKINGS
def : Selection<Add, "ADD", [ToyEncoding]>;
def Indexed : Form<Toy, "{stem}", ToyForm.Operands # [Operand<"x", IndexRole, i16>]>;
def Sub : Family<"toy sub", "sub", sub, AnyInt, [Indexed], [Lowering<[i32], "sub">]>;
def : Selection<Sub, "SUB", [Encoding<"SUB{drop}", [Result, Address, Data, Input<"x", [IndexRole], [Registers]>]>]>;
def PACK : PackingInstruction<[Single, Single, Single]>;
let Target = Toy in def : Packing<(PACK $lo, $hi), (PACK $lo, 0)>;
// TWO_PACKINGS: errors.td:[[@LINE+1]]:{{[0-9]+}}: error: two packings apply
let Target = Toy in def : Packing<(PACK $hi, $lo), (PACK 0, $lo)>;
#endif
