// llvm.nvvm.atomic.*

// llc passes any other pointer on unconverted, as if it were generic.
def GenericPointer : Overloaded<AnyPointer, [Choice<p0>]>;

class ScopedForm<string suffix, Scope scope>
    : Form<NVPTX, "atomic.{stem}." # suffix,
           [Operand<"pointer", AddressRole, GenericPointer, [NoCapture]>,
            CompareOperand, DataOperand]> {
  let Scope = scope;
  let Properties = ["IntrArgMemOnly", "IntrNoCallback"];
}

defvar ScopedForms = [ScopedForm<"cta", block>, ScopedForm<"sys", system>];

class ScopedAtom<list<Type> types, string name, list<Feature> requires = []>
    : Lowering<types, "atom{scope}." # name, [AtomScopes] # requires>;

class ScopedFamily<string name, Operation op, list<Lowering> lowerings>
    : Family<"scoped " # name, name # ".gen.i", op, AnyInt, ScopedForms,
             lowerings>;

def ScopedAdd : ScopedFamily<"add", add, [ScopedAtom<[i32], "add.s32">,
                                          ScopedAtom<[i64], "add.u64">]>;
def ScopedExch
    : ScopedFamily<"exch", xchg, [ScopedAtom<[i32, i64], "exch.b{bits}">]>;
def ScopedAnd
    : ScopedFamily<"and", and, [ScopedAtom<[i32, i64], "and.b{bits}">]>;
def ScopedOr : ScopedFamily<"or", or, [ScopedAtom<[i32, i64], "or.b{bits}">]>;
def ScopedXor
    : ScopedFamily<"xor", xor, [ScopedAtom<[i32, i64], "xor.b{bits}">]>;
def ScopedInc : ScopedFamily<"inc", uinc_wrap, [ScopedAtom<[i32], "inc.u32">]>;
def ScopedDec : ScopedFamily<"dec", udec_wrap, [ScopedAtom<[i32], "dec.u32">]>;
def ScopedCas : ScopedFamily<"cas", cmpxchg, [
  ScopedAtom<[i32, i64], "cas.b{bits}">,
  ScopedAtom<[i16], "cas.b16", [ScopedCas16]>
]>;

// Always signed: there is no unsigned form.
def ScopedMax
    : ScopedFamily<"max", max, [ScopedAtom<[i32, i64], "max.s{bits}">]>;
def ScopedMin
    : ScopedFamily<"min", min, [ScopedAtom<[i32, i64], "min.s{bits}">]>;

// For half types llc leaves out .noftz, and ptxas refuses that.
def ScopedFAdd : Family<"scoped float add", "add.gen.f", fadd, AnyFloat,
                        ScopedForms, [ScopedAtom<[f32, f64], "add.f{bits}">]>;
