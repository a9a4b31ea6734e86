// Where ptxas makes a loop of an instruction, and how to avoid loops.

let Target = NVPTX in {

let Ops = [fadd], Types = [f16, bf16], Storages = [generic, global, cluster_shared],
    Paths = [selected] in
  def : AssemblerLoop<"ptxas makes a compare-swap loop of a 16-bit addition, "
                      "but not of the addition of a pair">;
let Ops = [cmpxchg], Widths = [16], Paths = [selected] in
  def : AssemblerLoop<"ptxas makes a 32-bit loop of a 16-bit compare-swap">;
let Storages = [shared] in {
  let Ops = [fadd] in
    def : AssemblerLoop<"ptxas makes a compare-swap loop of a floating-point "
                        "addition on shared memory">;
  let Ops = IntegerOps, Widths = [64] in
    def : AssemblerLoop<"ptxas makes a compare-swap loop of 64-bit arithmetic "
                        "on shared memory">;
}

let Storages = AtomStorages in {
  let Ops = [fadd, fsub] in {
    let Types = [f32, v2f32, v4f32] in def : Shortcut<large_addend>;
    let Types = [f16, bf16] in def : Shortcut<packed_pair>;
  }
  let Ops = [fmin, fmax, fminimumnum, fmaximumnum], Types = [f32, f64] in
    def : Shortcut<integer_extremum>;
}

// Its calls have no convergence token, and LLVM allows no mix.
let Ops = RMWOps, Widths = [8, 16, 32, 64], Storages = [generic, global],
    Scopes = [block, cluster, device, system], Requires = [WarpMatch],
    Unless = [convergence_tokens] in
  def : JointRetry {
    let Self = LaneCall<"llvm.nvvm.read.ptx.sreg.laneid">;
    let Active = LaneCall<"llvm.nvvm.activemask">;
    let Match = LaneCall<"llvm.nvvm.match.any.sync.i64", ["$lanes", "$value"]>;
    let Broadcast =
        LaneCall<"llvm.nvvm.shfl.sync.idx.i32", ["$lanes", "$value", "$lane", "31"]>;
    let Sync = LaneCall<"llvm.nvvm.bar.warp.sync", ["$lanes"]>;
  }

let Ops = FloatOps, Classes = [Vectors], Requires = [AtomVectors] in
  def : FasterStorage<global, "llvm.nvvm.isspacep.global", "isspacep.global",
                      "the vector instruction works on global memory alone">;

// ptxas makes a 32-bit loop of it, which is shorter than llc's and ours.
let Paths = [selected] in
  def : NamedInstruction<"atom.cas.b16", [
    InlinePTX<[cmpxchg], [i16], "atom{order}{scope}{space}.cas.b16",
              ["$result", "[$address]", "$expected", "$value"], AtomStorages, [Atom16]>
  ]>;
let Ops = [cmpxchg], Widths = [16], Requires = [Atom16] in
  def : WrapperInstruction<"atom.cas.b16">;

// From the PTX manual, and the system calls of its guide to interoperability.
foreach text = ["cvta.shared", "call"] in def : AddressMnemonic<text>;
foreach name = ["vprintf", "malloc", "free", "__assertfail"] in def : DriverFunction<name>;

} // Target = NVPTX
