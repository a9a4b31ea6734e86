// atomicrmw, cmpxchg, load and store on NVPTX.

class PTXInstruction<list<Type> types, string name, list<Feature> requires = [],
                     list<Feature> excludes = []>
    : Lowering<types, name, requires, excludes> {
  let AsmOperands = ["$result", "[$address]", "$expected", "$value"];
  let AsmEnd = ";";
}

// An instruction that always has its ordering and its scope.
class Qualified<string opcode, list<Type> types, string name,
                list<Feature> requires = [], list<Feature> excludes = []>
    : PTXInstruction<types, opcode # "{order}{scope}{space}." # name, requires,
                     excludes>;

// The same, and we may write it in inline assembly.
class Writable<string opcode, Type type, string name, list<Feature> requires>
    : Qualified<opcode, [type], name, requires> {
  let Asm = Instruction;
}

// Asm is the full spelling. Without its ordering and scope, an atom is relaxed, at
// device scope. td/LLVM/ says which of the two llc writes, by filling the slots
// {rmw_order} and {rmw_scope}, or {cas_order} and {cas_scope}.
class Atom<list<Type> types, string name, list<Feature> requires = [],
           string slots = "rmw">
    : PTXInstruction<types,
                     "atom{" # slots # "_order}{" # slots # "_scope}{space}." # name,
                     requires> {
  let Asm = "atom{order}{scope}{space}." # name;
}

class CompareSwap<list<Type> types, list<Feature> requires = []>
    : Atom<types, "cas.b{bits}", requires, "cas">;

class VectorAtom<string name, Type type, int lanes, string element>
    : Writable<"atom", type, name # ".v" # lanes # "." # element,
               [AtomVectors]> {
  let Storages = [global];
  let AsmLanes = lanes;
  let AsmOperands = ["{$result}", "[$address]", "{$value}"];
}

class HalfVectors<string op, list<int> lanes> {
  list<Lowering> All = !foldl([]<Lowering>, ["f16", "bf16"], earlier, element,
    earlier # !foreach(n, lanes, VectorAtom<op # ".noftz",
                                            !cast<Type>("v" # n # element), n,
                                            element>));
}

class IntegerAtom<Operation op, string name>
    : Native<op, [Atom<[i32], name # "32">,
                  Atom<[i64], name # "64", [Atom64]>]>;

// A load or store of up to 64 bits. td/LLVM/ says which {kind} of type llc names.
class Move<string opcode, string qualifiers, list<Feature> requires,
           list<Feature> excludes = []>
    : Lowering<[i8, i16, i32, i64], opcode # qualifiers # "{space}.{kind}{bits}",
               requires, excludes>;

// From sm_70 on a Move takes {order}{scope}, and llc chooses between that and the
// volatile form. So those records are in td/LLVM/NVPTX/Moves.td.
class Transfer<Operation op, string opcode>
    : Native<op, [Move<opcode, ".volatile", [], [MemoryModel]>,
                  Writable<opcode, i128, "b128", [Access128]>]>;

class LocalTest
    : AddressTest<private, "llvm.nvvm.isspacep.local", "isspacep.local", PrivateAddress,
                  "PTX leaves an atomic on a stack address undefined">;

// Those that atom works on.
defvar AtomStorages = [generic, global, shared, cluster_shared];

let Target = NVPTX in {

let Storages = AtomStorages in defset list<Native> MemoryNatives = {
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

  def : Native<xchg, [Atom<[i32], "exch.b32">,
                      Atom<[i64], "exch.b64", [Atom64]>,
                      Atom<[i128], "exch.b128", [Atom128], "cas">]>;

  def : Native<cmpxchg, [CompareSwap<[i32, i64]>, CompareSwap<[i128], [Atom128]>]>;

  def : Native<fadd, [
    Atom<[f32], "add.f32">,
    Atom<[f64], "add.f64", [AtomScopes]>,
    Atom<[f16], "add.noftz.f16", [Atom16]>,
    Atom<[bf16], "add.noftz.bf16", [AtomBF16]>,
    Writable<"atom", v2f16, "add.noftz.f16x2", [AtomF16x2]>,
    Writable<"atom", v2bf16, "add.noftz.bf16x2", [AtomBF16]>,
    VectorAtom<"add", v2f32, 2, "f32">,
    VectorAtom<"add", v4f32, 4, "f32">
  ] # HalfVectors<"add", [4, 8]>.All>;
  def : Native<fmin, HalfVectors<"min", [2, 4, 8]>.All>;
  def : Native<fmax, HalfVectors<"max", [2, 4, 8]>.All>;

  def : Transfer<load, "ld">;
  def : Transfer<store, "st">;
}

let Storages = [global, multimem] in def : Spelling<"space", ".global">;
let Storages = [shared] in def : Spelling<"space", ".shared">;
let Storages = [cluster_shared] in def : Spelling<"space", ".shared::cluster">;

let Ops = FloatOps, Classes = [Vectors] in
  def : Caveat<[elementwise], "the instruction is atomic only per element">;

// On shared memory it keeps them. The manual is silent on multimem.red, of which ptxas
// makes the same flushing instruction.
let Ops = [fadd], Types = [f32, v2f32, v4f32], Storages = [generic, global, multimem] in
  def : Caveat<[ignore_denormal_mode],
               "f32 addition flushes denormals on global memory">;

// Both are in the PTX manual, under atom. ld and st say the same of the stack.
let ExceptOps = [load, store] in def : LocalTest;
let Ops = [load, store] in {
  let Scopes = [block, cluster, device, system] in def : LocalTest;
  // An ordinary ld or st needs none.
  let Scopes = [thread] in {
    let Excludes = [OrdinaryThreadMoves] in def : LocalTest;
    let Requires = [OrdinaryThreadMoves] in {
      let Given = [volatile_access] in def : LocalTest;
      let Unless = [volatile_access], Widths = [128] in def : LocalTest;
    }
  }
}
let Ops = [store], Scopes = [block, cluster, device, system],
    Excludes = [MemoryModel] in {
  defvar Why = "before sm_70 a store to shared memory is not atomic against atom";
  let Storages = [shared] in def : Caveat<[], Why>;
  def : AddressTest<shared, "llvm.nvvm.isspacep.shared", "isspacep.shared",
                    ScopeLost, Why>;
}

let Scopes = [system], Ops = UpdateOps, Storages = [generic, global],
    Excludes = [AtomScopes] in
  def : Limit<"atomics have no system scope before sm_60", ScopeLost>;
// Reported in JuliaGPU/CUDA.jl pull request 3268.
let Ops = UpdateOps, Requires = [AtomScopes], Excludes = [MemoryModel] in
  def : PlatformRisk<".sys", "on Windows, drivers for sm_6x are reported to "
                             "refuse an atomic at system scope">;
let Storages = [cluster_shared], Excludes = [Clusters] in
  def : Limit<"a cluster's shared memory needs sm_90 and PTX 7.8">;
let Ops = FloatOps, Types = [f128] in
  def : Limit<"NVPTX has no fp128 arithmetic">;

// Floating-point vectors are 128 bits wide too, but have their own instructions.
let Widths = [128], Storages = AtomStorages in {
  defvar Updates = [xchg, cmpxchg] # IntegerOps;
  let Ops = Updates, Excludes = [Atom128] in
    def : Limit<"one atomic update of 128 bits needs sm_90 and PTX 8.3, or 8.4 at "
                "system scope">;
  let Ops = [load, store], Excludes = [Access128] in
    def : Limit<"128-bit atomic loads and stores need sm_70 and PTX 8.3, or 8.4 "
                "at system scope">;
  let Ops = Updates # [load, store], Scopes = [system], Requires = [Access128],
      Excludes = [System128] in
    def : Limit<"128-bit atomics at system scope need PTX 8.4">;
}

} // Target = NVPTX
