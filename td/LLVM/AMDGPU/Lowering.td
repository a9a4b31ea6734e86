// How llc lowers an IR atomic on AMDGPU, where it does so correctly.

let Target = AMDGPU in {

let LLVM = [22] in {
  let Ops = RMWOps in {
    def : Tag<no_fine_grained_memory, "amdgpu.no.fine.grained.memory">;
    def : Tag<no_remote_memory, "amdgpu.no.remote.memory">;
  }
  let Ops = [fadd], Types = [f32] in
    def : Tag<ignore_denormal_mode, "amdgpu.ignore.denormal.mode">;
}
def : FenceTag<[22], shared, "amdgpu-synchronize-as", "local">;

// Addition works across PCIe, and with 0 it does the same.
let Ops = [sub, or, xor], Widths = [32, 64], Given = [identity_operand] in
  def : ExpandsTo<[22], selected, [add]>;

// It has sorted out shared and private addresses before it builds the loop.
let Ops = [fadd], Types = [f64], Storages = [generic], Requires = [AddF64] in {
  let Promised = [not_private] in def : LoopStorage<[22], generic>;
  def : LoopStorage<[22], global>;
}

let Ops = UpdateOps, Widths = [64], Storages = [generic] in
  def : Overhead<[22], not_private,
                 "llc tests for a stack address first, and gives one an "
                 "ordinary load and store">;

// It puts a release fence and an acquire fence around any seq_cst buffer access.
let Storages = [buffer], Orderings = [seq_cst], LLVM = [22] in {
  let Ops = [load] in {
    defm : WriteBack;
    let Scopes = PastWave in defm : AwaitEarlierAccesses;
  }
  let Ops = [store] in defm : AwaitAndInvalidate;
}

} // Target = AMDGPU
