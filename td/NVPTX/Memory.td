// atomicrmw, cmpxchg, load and store on NVPTX.

// llc selects it with neither ordering nor scope; inline PTX has both.
class Atom<list<Type> types, string name, list<Feature> requires = []>
    : Lowering<types, "atom{space}." # name, requires> {
  let Asm = "atom{order}{scope}{space}." # name;
}

// llc selects it with both.
class Qualified<string opcode, list<Type> types, string name,
                list<Feature> requires = [], list<Feature> excludes = []>
    : Lowering<types, opcode # "{order}{scope}{space}." # name, requires,
               excludes>;

// llc never selects it.
class InlineOnly<string opcode, Type type, string name, list<Feature> requires>
    : Qualified<opcode, [type], name, requires> {
  let Selected = false;
  let Asm = Instruction;
}

class VectorAtom<string name, Type type, int lanes, string element>
    : InlineOnly<"atom", type, name # ".v" # lanes # "." # element,
                 [AtomVectors]> {
  let Storages = [global];
  let AsmLanes = lanes;
}

class HalfVectors<string op, list<int> lanes> {
  list<Lowering> All = !listflatten(!foreach(element, ["f16", "bf16"],
    !foreach(n, lanes, VectorAtom<op # ".noftz", !cast<Type>("v" # n # element),
                                  n, element>)));
}

class IntegerAtom<Operation op, string name>
    : Native<op, [Atom<[i32], name # "32">,
                  Atom<[i64], name # "64", [Atom64]>]>;

class Transfer<Operation op, string opcode> : Native<op, [
  Qualified<opcode, [i8, i16, i32, i64], "b{bits}", [MemoryModel]>,
  Lowering<[i8, i16, i32, i64], opcode # ".volatile{space}.b{bits}", [],
           [MemoryModel]>,
  InlineOnly<opcode, i128, "b128", [Access128]>
]>;

let Target = NVPTX in {

let Storages = [generic, global, shared] in {
  def : IntegerAtom<add, "add.u">;
  def : IntegerAtom<min, "min.s">;
  def : IntegerAtom<umin, "min.u">;
  def : IntegerAtom<max, "max.s">;
  def : IntegerAtom<umax, "max.u">;
  def : IntegerAtom<and, "and.b">;
  def : IntegerAtom<or, "or.b">;
  def : IntegerAtom<xor, "xor.b">;
  def : Native<uinc_wrap, [Atom<[i32], "inc.u32">]>;
  def : Native<udec_wrap, [Atom<[i32], "dec.u32">]>;

  // PTX has no subtraction; llc negates the operand.
  def : Native<sub, [Lowering<[i32], "atom{space}.add.u32">,
                     Lowering<[i64], "atom{space}.add.u64", [Atom64]>]>;

  def : Native<xchg, [Atom<[i32], "exch.b32">,
                      Atom<[i64], "exch.b64", [Atom64]>,
                      Qualified<"atom", [i128], "exch.b128", [Atom128]>]>;

  // Like libcu++, we build narrower ones on the 32-bit word, not on cas.b16.
  def : Native<cmpxchg, [Qualified<"atom", [i32, i64], "cas.b{bits}">,
                         Qualified<"atom", [i128], "cas.b128", [Atom128]>]>;

  def : Native<fadd, [
    Atom<[f32], "add.f32">,
    Atom<[f64], "add.f64", [AtomScopes]>,
    Atom<[f16], "add.noftz.f16", [Atom16]>,
    Atom<[bf16], "add.noftz.bf16", [AtomBF16]>,
    InlineOnly<"atom", v2f16, "add.noftz.f16x2", [AtomF16x2]>,
    InlineOnly<"atom", v2bf16, "add.noftz.bf16x2", [AtomBF16]>,
    VectorAtom<"add", v2f32, 2, "f32">,
    VectorAtom<"add", v4f32, 4, "f32">
  ] # HalfVectors<"add", [4, 8]>.All>;
  def : Native<fmin, HalfVectors<"min", [2, 4, 8]>.All>;
  def : Native<fmax, HalfVectors<"max", [2, 4, 8]>.All>;

  def : Transfer<load, "ld">;
  def : Transfer<store, "st">;
}

let Storages = [global] in def : Spelling<"space", ".global">;
let Storages = [shared] in def : Spelling<"space", ".shared">;

let Requires = [AtomScopes] in {
  let Scopes = [block] in def : Spelling<"scope", ".cta">;
  let Scopes = [cluster] in def : Spelling<"scope", ".cluster">;
  let Scopes = [device] in def : Spelling<"scope", ".gpu">;
  let Scopes = [system] in def : Spelling<"scope", ".sys">;
}

// A seq_cst access is fence.sc and one weaker access, as in libcu++.
let Requires = [MemoryModel] in {
  let Orderings = [monotonic] in def : Spelling<"order", ".relaxed">;
  let Orderings = [acq_rel] in def : Spelling<"order", ".acq_rel">;
  let Orderings = [acquire, seq_cst], Ops = UpdateOps # [load] in
    def : Spelling<"order", ".acquire">;
  let Orderings = [release] in def : Spelling<"order", ".release">;
  let Orderings = [seq_cst], Ops = [store] in
    def : Spelling<"order", ".release">;

  let Paths = [selected] in {
    let Ops = UpdateOps # [load] in
      def : Sequence<seq_cst, acquire, before = seq_cst>;
    let Ops = [store] in def : Sequence<seq_cst, release, before = seq_cst>;
  }
}
let Paths = [selected], Excludes = [MemoryModel] in defm : Fenced; // membar
let Paths = [called] in defm : Fenced;

// What llc does by itself around the loop of a part-word cmpxchg.
let Paths = [looped], Ops = [cmpxchg] in {
  def : Sequence<acquire, monotonic, after = acquire>;
  def : Sequence<release, monotonic, before = release>;
  def : Sequence<acq_rel, monotonic, before = release, after = acquire>;
  def : Sequence<seq_cst, monotonic, before = seq_cst, after = acquire>;
}

let Ops = FloatOps, Classes = [Vectors] in
  def : Caveat<[elementwise], "the instruction is atomic only per element">;

// On shared memory it keeps them.
let Ops = [fadd], Types = [f32, v2f32, v4f32], Storages = [generic, global],
    Unchecked = FlushesDenormals in
  def : Caveat<[ignore_denormal_mode],
               "f32 addition flushes denormals on global memory">;
let Ops = [fadd], Types = [f32, v2f32, v4f32] in
  def : Tag<ignore_denormal_mode, "atomic.ignore.denormal.mode">;

let Scopes = [system], Ops = UpdateOps, Storages = [generic, global],
    Excludes = [AtomScopes] in
  def : Limit<"atomics have no system scope before sm_60", ScopeLost>;
let Ops = FloatOps, Types = [f128] in
  def : Limit<"NVPTX has no fp128 arithmetic">;

// Vector arithmetic is 128 bits wide too, but does not mind.
let Ops = [xchg, cmpxchg, load, store], Widths = [128], Scopes = [system],
    Storages = [generic, global, shared], Requires = [Access128],
    Excludes = [System128] in
  def : Limit<"128-bit atomics at system scope need PTX 8.4">;

} // Target = NVPTX
