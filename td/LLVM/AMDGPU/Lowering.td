// How llc lowers an IR atomic on AMDGPU, where it does so correctly.

multiclass OnlyIfTagged {
  let Unless = [tagged_function] in def : Unselected<Before20>;
  let Scopes = [system] in def : Unselected<Before20>;
}

let Target = AMDGPU in {

let LLVM = EveryLLVM in {
  let Ops = RMWOps in {
    def : Tag<no_fine_grained_memory, "amdgpu.no.fine.grained.memory">;
    def : Tag<no_remote_memory, "amdgpu.no.remote.memory">;
  }
  let Ops = [fadd], Types = [f32] in
    def : Tag<ignore_denormal_mode, "amdgpu.ignore.denormal.mode">;
}
let Ops = [fadd, fsub], ElementWidths = [32] in
  def : PassTag<ignore_denormal_mode, "atomic.ignore.denormal.mode">;
def : NoInference<Since21>;
def : FenceTag<Before22, shared, "amdgpu-as", "local">;
def : FenceTag<Since22, shared, "amdgpu-synchronize-as", "local">;

let Ops = FloatOps in {
  def : FunctionTag<Before20, "amdgpu-unsafe-fp-atomics",
                    [no_fine_grained_memory, ignore_denormal_mode]>;
  let Leaves = "amdgpu.no.fine.grained.host.memory" in
    def : FunctionTag<Since20, "amdgpu-unsafe-fp-atomics", [ignore_denormal_mode]>;
}

let Storages = [generic, global, buffer] in {
  // LLVM 19 reads no promise from metadata.
  let Ops = [fmin, fmax] in defm : OnlyIfTagged;
  let Ops = [fadd], Classes = [Floats], Excludes = [GFX940Plus] in
    defm : OnlyIfTagged;
  let Ops = [fadd], Classes = [Vectors], Requires = [AddPackedF16WithoutResult] in
    defm : OnlyIfTagged;
  let Ops = [fadd] in {
    def : Unheeded<Before20, [no_fine_grained_memory], AssumesCoarseGrained>;
    def : Unheeded<Before20, [no_fine_grained_memory, no_remote_memory],
                   AssumesCoarseGrained>;
  }

  // Before LLVM 22 it reads none for integers.
  let Ops = IntegerOps in
    def : Unheeded<Before22, [no_fine_grained_memory, no_remote_memory],
                   AssumesCoarseGrained>;
  let Ops = [min, max, umin, umax], Scopes = [system] in
    def : Unselected<Before22>;
}
let Ops = [usub_cond, usub_sat] in def : Unselected<Before22>;

let Ops = [usub_sat], Types = [i32], Storages = Flat, Requires = [FlatSubClamp] in
  def : Forgone<"llc cannot select flat_atomic_sub_clamp_u32">;
let Ops = [load, store], Storages = [image], Requires = [ImageInsts] in
  def : Forgone<"LLVM has no atomic form of image_load or image_store">;

// Whatever the widest instruction for them is.
let Ops = [load, store], Widths = [128] in
  defm : LimitWhereShared<"LLVM has no atomic load or store wider than 64 bits "
                           "for AMDGPU">;

// Only a sum of floats depends on its order.
let Ops = [fadd, fsub], Types = [f32, f64], Storages = [global, shared] in
  def : WaveSum<EveryLLVM, "-amdgpu-atomic-optimizer-strategy=None", "v">;

// Addition works across PCIe, and with 0 it does the same.
let Ops = [sub, or, xor], Widths = [32, 64], Given = [identity_operand] in
  def : ExpandsTo<EveryLLVM, selected, [add]>;

// It has sorted out shared and private addresses before it builds the loop.
let Ops = [fadd], Types = [f64], Storages = [generic], Requires = [SplitAddF64] in {
  let Promised = [not_private] in def : LoopStorage<EveryLLVM, generic>;
  let Requires = [SplitAddF64, MisreadsExclusions], Given = [spaces_excluded] in
    def : LoopStorage<EveryLLVM, generic>;
  def : LoopStorage<EveryLLVM, global>;
}

let Ops = UpdateOps, Widths = [64], Storages = [generic] in
  def : Overhead<Since20, not_private,
                 "llc tests for a stack address first, and gives one an "
                 "ordinary load and store">;

// llc crashes on this arithmetic in a shader.
let Ops = [fmaximumnum, fminimumnum], ElementWidths = [64], Requires = [GFX12Plus] in
  def : MissingArithmetic<Since21>;

// It puts a release fence and an acquire fence around any seq_cst buffer access.
let Storages = [buffer], Orderings = [seq_cst], LLVM = EveryLLVM in {
  let Ops = [load] in {
    defm : WriteBack;
    defm : NeedlessWriteBack;
    let Scopes = PastWave in defm : AwaitEarlierAccesses;
  }
  let Ops = [store] in defm : AwaitAndInvalidate;
}

} // Target = AMDGPU
