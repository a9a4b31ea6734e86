// atomicrmw, cmpxchg, load and store on AMDGPU.

// Where other threads can reach private memory, flat instructions work on it.
multiclass AMDNative<Operation op, Instructions instructions> {
  let Storages = [generic, global, shared, buffer] in
    def : Native<op, instructions.All>;
  let Storages = [private], Requires = [GlobalScratch] in
    def : Native<op, instructions.All>;
}

// On all memory that other threads can reach, but for images.
multiclass LimitWhereShared<string why> {
  let Storages = [generic, global, shared, buffer] in def : Limit<why>;
  let Storages = [private], Requires = [GlobalScratch] in def : Limit<why>;
}

let Target = AMDGPU in {

foreach unit = ["flat", "global", "buffer", "image", "s", "s_buffer", "ds"] in
  def : AtomicMnemonic<unit # "_atomic_">;
foreach stem = ["add_", "sub_", "rsub_", "inc_", "dec_", "min_", "max_", "and_", "or_",
                "xor_", "mskor_", "cmpst", "wrxchg", "storexchg", "condxchg", "wrap_",
                "pk_add_", "cond_sub_", "append", "consume", "ordered_count"] in
  def : AtomicMnemonic<"ds_" # stem>;

defm : AMDNative<xchg, SwapInsts>;
defm : AMDNative<cmpxchg, CmpSwapInsts>;
defm : AMDNative<add, AddInsts>;
defm : AMDNative<sub, SubInsts>;
defm : AMDNative<min, SMinInsts>;
defm : AMDNative<umin, UMinInsts>;
defm : AMDNative<max, SMaxInsts>;
defm : AMDNative<umax, UMaxInsts>;
defm : AMDNative<and, AndInsts>;
defm : AMDNative<or, OrInsts>;
defm : AMDNative<xor, XorInsts>;
defm : AMDNative<uinc_wrap, IncInsts>;
defm : AMDNative<udec_wrap, DecInsts>;
defm : AMDNative<usub_cond, CondSubInsts>;
defm : AMDNative<usub_sat, SubClampInsts>;
defm : AMDNative<fadd, FAddInsts>;
defm : AMDNative<fmin, FMinInsts>;
defm : AMDNative<fmax, FMaxInsts>;
defm : AMDNative<load, LoadInsts>;
defm : AMDNative<store, StoreInsts>;

// With globally addressable scratch, a generic pointer names one thread's stack
// to every other thread (llvm-project pull request 154710).
let Storages = [private], Requires = [GlobalScratch] in {
  // The lanes' stacks are interleaved in 32-bit words (pull request 109407).
  let Widths = [64] in {
    let Scopes = [thread] in def : StorageReach<thread>;
    let Scopes = [subgroup, block, cluster, device, system] in
      def : Limit<"a 64-bit atomic does not work on a stack address",
                  PrivateAddress>;
  }
  def : StorageReach<system>;
}

let Widths = [128], ExceptOps = [load, store] in
  defm : LimitWhereShared<"AMDGPU has no atomics wider than 64 bits">;
let Storages = [generic], Excludes = [FlatInsts] in
  def : Limit<"GFX6 has no generic address space">;
let Ops = FloatOps, Types = [f128] in
  def : Limit<"AMDGPU has no fp128 arithmetic">;

// PCIe carries only add, swap and compare-swap. Any other instruction may do
// nothing, without a fault, when the memory is across it.

class LocalOrCoarse
    : Caveat<[no_fine_grained_memory, no_remote_memory],
             "the instruction may not work on fine-grained remote memory">;
defvar NotOverPCIe = !listremove(IntegerOps, [add]);

let Storages = [generic, global, buffer] in {
  let Excludes = [AnyMemoryAtAgentScope] in {
    let Ops = NotOverPCIe in def : LocalOrCoarse;
    let Ops = FloatOps in
      def : Caveat<[no_fine_grained_memory],
                   "the instruction does not work on fine-grained memory">;
  }
  let Ops = NotOverPCIe # FloatOps, Scopes = [system],
      Requires = [AnyMemoryAtAgentScope], Excludes = [AnyMemoryAtSystemScope] in
    def : LocalOrCoarse;
  let Ops = [fadd], Types = [f32], Excludes = [AddF32KeepsDenormals] in
    def : Caveat<[ignore_denormal_mode], "the instruction flushes denormals">;
}

let Paths = [called] in defm : Fenced;

// The cache policy of each scope: the bits that llc gives the same access to
// global memory. Before GFX942, updates and stores need none.

let Ops = [load], Scopes = [block] in {
  let Requires = [WorkgroupSpansCUs], Excludes = [CUMode, GFX12Plus] in
    def : CachePolicy<1>;
  let Requires = [ThreadgroupSplit], Excludes = [ScopeBits] in def : CachePolicy<1>;
}
let Ops = [load], Scopes = [cluster, device, system] in {
  let Excludes = [ScopeBits, GFX12Plus, ArrayCache] in def : CachePolicy<1>;
  let Requires = [ArrayCache] in def : CachePolicy<5>; // glc dlc
}
let Requires = [ScopeBits] in {
  let Ops = [load, store] in {
    let Scopes = [block] in def : CachePolicy<1>;            // sc0
    let Scopes = [cluster, device] in def : CachePolicy<16>; // sc1
    let Scopes = [system] in def : CachePolicy<17>;
  }
  let Ops = UpdateOps, Scopes = [system] in def : CachePolicy<16>;
}
let Requires = [GFX12Plus, WorkgroupSpansCUs], Excludes = [CUMode],
    Scopes = [block] in
  def : CachePolicy<8>; // SCOPE_SE
let Requires = [GFX12Plus] in {
  let Scopes = [cluster, device] in def : CachePolicy<16>; // SCOPE_DEV
  let Scopes = [system] in def : CachePolicy<24>;          // SCOPE_SYS
}

// A wave has one program counter, and a mask of the lanes that execute.
def : LanesInStep;

let Requires = [GFX10Plus] in def : StoreCounter;
let Requires = [GFX12Plus] in def : NarrowScalarLoads;

} // Target = AMDGPU
