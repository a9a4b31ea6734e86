// Where LLVM gets an AMDGPU atomic itself right, but not the code around it.

def InVectorRegister : LaneGuard<"v">;

// An acquire does not invalidate the scalar cache. llc uses that cache for memory
// that the kernel has not written yet, and does not count a fence, or an update of
// other memory, as a write. It does count an ordered load, unless that is of a buffer.
// See llvm-project pull request 219991.
class StaleScalarLoad
    : Fault<OrderingLost, EveryLLVM,
            "llc reads memory after this acquire through the scalar cache, which the "
            "acquire does not invalidate"> {
  let Name = "scalar-load-after-acquire";
  let IfUnsure = "llc may read memory after this acquire through the scalar cache, "
                 "which the acquire does not invalidate";
  let Orderings = AcquiringOrderings;
  let Scopes = PastWave;
  let After = [CompilerBarrier];
}

multiclass StaleScalarLoads<list<Operation> ops, list<Storage> storages> {
  let Ops = ops in {
    // After a barrier, the writes that matter are the kernel's own, which llc sees.
    let Storages = storages, Given = [uniform_load_follows],
        Unless = [at_barrier, one_address_space] in
      def : StaleScalarLoad;
    let Storages = !listremove(storages, [shared]),
        Given = [uniform_load_follows, one_address_space], Unless = [at_barrier] in
      def : StaleScalarLoad;
  }
}

def AwaitScalars : WaitGuard<"llvm.amdgcn.s.wait.kmcnt", i16, 0, "s_wait_kmcnt">;

// llc takes a scalar load to read memory that never changes, so a release does not
// hold it back. That is wrong if another thread writes there after the release.
class LateScalarLoad<list<Guard> guards, list<int> llvm = EveryLLVM>
    : Fault<OrderingLost, llvm,
            "an earlier scalar load may complete after this release, and so read "
            "what another thread writes next"> {
  let Name = "scalar-load-before-release";
  let Orderings = ReleasingOrderings;
  let Scopes = PastWave;
  let Before = [BackEndBarrier] # guards;
  let Uncertain = true;
}

// Before GFX12, the wait for LDS also covers scalar loads.
multiclass LateScalarLoads<list<Operation> ops, list<Storage> storages> {
  let Ops = ops, Storages = storages in {
    let Given = [uniform_load_precedes], Requires = [GFX12Plus] in
      def : LateScalarLoad<[AwaitScalars]>;
    let Given = [uniform_load_precedes, one_address_space],
        Storages = !listremove(storages, [shared]) in {
      let Excludes = [GFX11Plus] in def : LateScalarLoad<[AwaitLDSGFX6]>;
      let Requires = [GFX11Plus], Excludes = [GFX12Plus] in
        def : LateScalarLoad<[AwaitLDSGFX11]>;
    }
  }
}

// LLVM lists by hand the intrinsics whose result differs among lanes, and lacks these.
// See llvm-project pull request 186883.
class UniformResult<list<int> llvm>
    : Fault<LanesMerged, llvm,
            "llc takes the result for the same in all lanes, so one lane's value "
            "decides the branch for all"> {
  let Name = "result-taken-as-uniform";
  let Results = [used];
  let Given = [decides_branch];
  let After = [InVectorRegister];
}

defvar Summed = [add, sub, and, or, xor, min, max, umin, umax];
multiclass WhereSummed<Finding finding, string why> {
  let Storages = [global, shared] in {
    let Ops = Summed in def : Fault<finding, EveryLLVM, why>;
    let Ops = [fadd, fsub, fmin, fmax], Types = [f32, f64] in
      def : Fault<finding, EveryLLVM, why>;
  }
  let Ops = Summed, Storages = [buffer], Paths = [called] in
    def : Fault<finding, EveryLLVM, why>;
}

let Target = AMDGPU in {

let Storages = [global, shared] in {
  let Ops = Summed, Widths = [32, 64] in def : WaveUpdate<EveryLLVM>;
  let Ops = [fadd, fsub, fmin, fmax], Types = [f32, f64] in def : WaveUpdate<EveryLLVM>;
}
let Storages = [generic] in {
  let Ops = UpdateOps, Widths = [64], Unpromised = [not_private] in
    def : AddressBranch<Since20>;
  let Ops = [fadd], Types = [f32], Excludes = [FlatAddF32] in
    def : AddressBranch<EveryLLVM>;
}

def : NoClobberTag<EveryLLVM, "amdgpu.noclobber">;
def : RelaxedKeptApart<Since23>;
def : ScopedArguments<Since23>;
// The operand costs nothing, and code for LLVM 22 may well meet a later llc.
def : AnchoredBarriers<Since22>;
defm : StaleScalarLoads<UpdateOps, [generic, global, shared, buffer]>;
defm : StaleScalarLoads<[fence], [generic]>;
let Paths = [selected] in defm : StaleScalarLoads<[load], [buffer]>;
let Paths = [called] in defm : StaleScalarLoads<[load], [generic, global]>;
// Of a call, llc sees only the attributes, and opt infers that a function with an
// ordered load touches no other memory.
let Paths = [selected], Ops = [load], Storages = [generic, global, shared],
    Given = [uniform_load_follows, in_callee] in
  def : StaleScalarLoad;

defm : LateScalarLoads<UpdateOps # [store], [generic, global, shared, buffer]>;
defm : LateScalarLoads<[fence], [generic]>;
// MachineSink moves a load into the block that uses it, unless a store is in the way.
// Neither a fence nor s_barrier counts as one. Only a scalar load can be moved past a
// branch that the lanes take apart, and such a branch further on may keep any load back.
let Name = "load-sinks-past-fence", Scopes = PastWave, Uncertain = true in {
  let Ops = [fence], Orderings = ReleasingOrderings,
      Given = [load_precedes, uniform_branch], Before = [BackEndBarrier] in
    def : Fault<OrderingLost, Before23,
                "llc may move an earlier load below this fence">;
  // An atomic load of a buffer is an ordinary one to that pass.
  let Ops = [load], Storages = [buffer], Given = [used_after_fence, uniform_branch],
      Unless = [volatile_access], After = [BackEndBarrier] in
    def : Fault<OrderingLost, Before23,
                "llc may move this buffer load below the fence that follows it">;
}
let Ops = [fence], Storages = [generic], Excludes = [GFX12Plus],
    Given = [uniform_load_precedes, load_precedes], Unless = [one_address_space] in
  def : LateScalarLoad<[], Before23>;

let Ops = [usub_sat], Storages = [buffer], Paths = [selected, called] in
  def : UniformResult<Since22>;
let Families = [DSAddGSReg, DSSubGSReg, BarrierArrive] in def : UniformResult<Before23>;
let Families = [CooperativeLoad4, CooperativeLoad8, CooperativeLoad16] in
  def : UniformResult<EveryLLVM>;

// The pass that sums a wave's operands ignores volatile: see llvm-project pull request
// 223927. It gives the calls that it adds no convergence token, either.
let Before = [InVectorRegister] in {
  let Name = "volatile-updates-merged", Given = [volatile_access, uniform_address] in
    defm : WhereSummed<LanesMerged,
                       "llc merges the volatile updates of a wave's lanes into one">;
  let Name = "wave-sum-without-tokens", Given = [convergence_tokens, uniform_address],
      Uncertain = true in
    defm : WhereSummed<Unsupported, "llc may fail on an update of one address by all "
                                    "lanes, if the function has convergence tokens">;
}

// InstCombine compares two fences without their !mmra.
def : FencesMerge<EveryLLVM>;
let Name = "tagged-fence-absorbs", Ops = [fence], Given = [absorbs_fence],
    Uncertain = true, Before = [FenceSeparator], After = [FenceSeparator] in
  def : Fault<OrderingLost, EveryLLVM,
              "the optimizer may delete the fence next to this one, though this one "
              "orders only some address spaces">;

def : NoDirectCasts<Before20>;

let Paths = [looped], InArithmetic = true in {
  let Name = "strictfp-loop", Given = [strict_floats] in {
    defvar Why = "llc fails on the arithmetic of this retry loop in a strictfp function";
    let Ops = [fmin, fmax] in def : Fault<Unsupported, EveryLLVM, Why>;
    let Ops = [fadd, fsub], Types = [bf16, v2bf16, v4bf16] in
      def : Fault<Unsupported, EveryLLVM, Why>;
    let Ops = [fadd, fsub], Types = [f16, v2f16, v4f16], Excludes = [Arithmetic16] in
      def : Fault<Unsupported, EveryLLVM, Why>;
    let Ops = [fmaximum, fminimum, fmaximumnum, fminimumnum],
        Types = [bf16, v2bf16, v4bf16], Excludes = [Arithmetic16] in
      def : Fault<Unsupported, Since22, Why>;
  }
  let Name = "half-flushed-in-loop", Ops = FloatOps, Types = [bf16, v2bf16, v4bf16],
      Given = [flushes_f32], Unless = [flushes_all] in
    def : Fault<FlushesDenormals, EveryLLVM,
                "the retry loop computes in f32, and so flushes bf16 denormals where "
                "only those of f32 may be flushed">;
}

} // Target = AMDGPU
