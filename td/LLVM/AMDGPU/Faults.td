// Where plain LLVM mistreats an IR atomic on AMDGPU.

class PointerVector<int lanes, int space> : Type {
  let Name = "v" # lanes # "p" # space;
}
defvar PointerPairs = !foreach(space, [2, 3, 5, 6], PointerVector<2, space>);
defvar LonePointers = !foreach(space, !range(7), PointerVector<1, space>);

multiclass VectorFaults {
  let Ops = [load, store], Classes = [Vectors], Widths = [8, 16, 32, 64] in {
    let Name = "vector-load-store" in {
      def : Fault<Unsupported, Before23,
                  "llc crashes on an atomic load or store of a vector">;
      defvar Why = "llc crashes on an atomic load or store of this vector";
      let Types = [v2i32] # PointerPairs in
        def : Fault<Unsupported, Since23, Why>;
      let Types = [v2bf16, v4bf16], Requires = [Arithmetic16] in
        def : Fault<Unsupported, Since23, Why>;
    }
    let Name = "sub-byte-vector-widened", ElementWidths = [2, 4] in
      def : Fault<Unsupported, Since23,
                  "llc moves 16 bits for each element of this vector, or crashes">;
  }
  let Name = "one-element-vector-store", Ops = [store], Classes = [OneLaneVectors] in
    def : Fault<Unsupported, Before23,
                "llc crashes on an atomic store of a one-element vector">;
}

let Target = AMDGPU in {

let Name = "no-cluster-scope",
    Ops = UpdateOps # [load, store, fence], Scopes = [cluster] in {
  defvar Why = "llc has no cluster scope";
  let Storages = [generic, global, shared] in def : Fault<Unsupported, Before22, Why>;
  // Only the fences of a buffer access name its scope.
  let Storages = [buffer], Orderings = Synchronizing in
    def : Fault<Unsupported, Before22, Why>;
}

// From release 20 on, llc makes this test itself. A wider vector may be updated in
// pieces of 64 bits.
class StackTest<string why>
    : AddressTest<private, "llvm.amdgcn.is.private", "", PrivateAddress,
                  "a 64-bit flat atomic does not work on a stack address, and " # why> {
  let Ops = UpdateOps;
  let Widths = [64, 128];
}
let LLVM = Before20 in def : StackTest<"llc does not test for one">;
let Requires = [MisreadsExclusions], Given = [spaces_excluded] in
  def : StackTest<"llc may misread !noalias.addrspace and drop its test">;

let Name = "private-128-bit",
    Widths = [128], Storages = [private], Excludes = [GlobalScratch] in
  def : Fault<Unsupported, EveryLLVM,
              "llc refuses a 128-bit atomic, even on private memory">;

// Upstream removed this fold as unsound in llvm-project pull request 218377.
multiclass UpdateByZero {
  let Name = "update-becomes-load",
      Ops = [add, sub, and, or, xor, min, max, umin, umax],
      Orderings = [monotonic, acquire], Given = [identity_operand] in
    def : Fault<UpdateLost, EveryLLVM,
                "llc makes a load of an update that changes nothing, and a "
                "load may read an older value">;
}
let Storages = [generic, global, shared, buffer] in defm : UpdateByZero;
let Storages = [private], Requires = [GlobalScratch] in defm : UpdateByZero;

// It makes `add 0` of these, and forgets to expand that.
let Name = "part-word-update-by-zero", Ops = [sub, or, xor], Widths = [8, 16],
    Orderings = ReleasingOrderings, Given = [identity_operand] in {
  defvar Why = "llc crashes on a part-word update by zero";
  let Storages = [global, buffer], Paths = [looped],
      Excludes = [AnyMemoryAtSystemScope] in
    def : Fault<Unsupported, Since22, Why>;
  let Scopes = [system] in {
    let Storages = [global] in def : Fault<Unsupported, Before22, Why>;
    let Storages = [generic] in def : Fault<Unsupported, Before20, Why>;
  }
}

// It has one lane do the update for all, and cannot hand the result to the others.
let Name = "uniform-part-word-update",
    Ops = [add, sub, and, or, xor, min, max, umin, umax], Results = [used],
    Storages = [global, shared], Given = [uniform_operands] in {
  defvar Why = "llc crashes on a part-word update that is the same in every lane";
  let Widths = [8] in def : Fault<Unsupported, Before21, Why>;
  let Widths = [16], Excludes = [Arithmetic16] in
    def : Fault<Unsupported, Before21, Why>;
}

let Storages = [generic, global, shared] in defm : VectorFaults;

// It widens first, even where it then builds a loop.
let Name = "vector-widened-wrongly", Ops = [and, or, xor], Paths = [looped],
    Classes = [Vectors, OneLaneVectors], Widths = [8, 16],
    Storages = [generic, global, shared, buffer] in
  def : Fault<Unsupported, Since23, "llc crashes as it widens this vector to a word">;
let Name = "vector-exchange", Ops = [xchg],
    Storages = [generic, global, shared, buffer],
    Types = [v2i16, v2f16, v2bf16] # PointerPairs # LonePointers in
  def : Fault<Unsupported, Since23, "llc crashes on an exchange of this vector">;

let Storages = [private], Requires = [GlobalScratch] in {
  defm : VectorFaults;
  let Name = "flat-atomic-on-stack", Widths = [64] in
    def : Fault<PrivateAddress, EveryLLVM,
                "llc uses a 64-bit flat atomic, which does not work on a stack "
                "address">;
  let Name = "expanded-private-atomic", Paths = [widened, looped] in
    def : Fault<Unsupported, EveryLLVM,
                "llc crashes on a private atomic that is not one instruction">;
}

let Name = "usub-sat-unselected", Ops = [usub_sat], Types = [i32] in {
  defvar Why = "llc crashes on usub_sat outside global memory and buffers";
  let Storages = [shared], Requires = [SubClamp], Excludes = [LDSSubClamp] in
    def : Fault<Unsupported, Since22, Why>;
  // Only where no Caveat makes it loop.
  let Storages = [generic], Requires = [SubClamp] in {
    let Promised = [no_fine_grained_memory] in
      def : Fault<Unsupported, Since22, Why>;
    let Promised = [no_remote_memory] in def : Fault<Unsupported, Since22, Why>;
  }
  let Storages = [generic] in {
    let Scopes = [thread, subgroup, block, cluster, device],
        Requires = [SubClamp, AnyMemoryAtAgentScope] in
      def : Fault<Unsupported, Since22, Why>;
    let Requires = [AnyMemoryAtSystemScope] in
      def : Fault<Unsupported, Since22, Why>;
  }
}

let Name = "global-f64-min-max", Ops = [fmin, fmax], Types = [f64], Storages = [global],
    Promised = [no_fine_grained_memory], Requires = [MinMaxF64, FlatInsts],
    Excludes = [GlobalInsts] in
  def : Fault<Unsupported, Since22,
              "llc crashes on f64 fmin and fmax through a global pointer">;

// An integer of the same width costs nothing, and both selectors take it.
let Ops = [xchg, load, store] in {
  let Name = "globalisel-pointer",
      Classes = [Pointers], Storages = [generic, global, shared, buffer] in {
    defvar Why = "GlobalISel fails on an atomic of a pointer";
    def : Fault<Slower, Before23, Why>;
    let Ops = [xchg] in def : Fault<Slower, Since23, Why>;
  }
  let Name = "globalisel-bfloat",
      Types = [bf16, v2bf16, v4bf16], Storages = [buffer, image] in
    def : Fault<Slower, Before23, "GlobalISel fails on an intrinsic of bfloat">;
}

// Buffer fat pointers, which llc rewrites into buffer intrinsics.
let Storages = [buffer] in {
  let Name = "buffer-swap-type", Ops = [xchg], Types = [f64] in
    def : Fault<Unsupported, EveryLLVM, "llc crashes on an f64 buffer swap">;
  let Name = "buffer-swap-type",
      Ops = [xchg], Classes = [Pointers], Widths = [32, 64] in
    def : Fault<Unsupported, EveryLLVM, "llc crashes on a buffer swap of a pointer">;
  let Name = "buffer-wrap-refused", Ops = [uinc_wrap, udec_wrap], Paths = [selected] in
    def : Fault<Unsupported, EveryLLVM,
                "llc refuses uinc_wrap and udec_wrap on a buffer">;
  let Name = "buffer-vector-torn", Ops = [load, store], Classes = [Vectors],
      Widths = [16, 32, 64], ElementWidths = [1, 2, 4, 8, 16],
      Paths = [selected] in
    def : Fault<Unsupported, Since23,
                "llc splits an atomic load or store of a vector into ordinary "
                "accesses of a byte or two">;

  // MachineLICM takes it for an ordinary load, from an intrinsic too.
  let Name = "buffer-load-hoisted", Ops = [load], Orderings = [monotonic],
      Given = [in_loop], Unless = [volatile_access],
      After = [FenceGuard<acquire, [thread]>],
      IfUnsure = "llc may hoist a relaxed buffer load out of its loop, which then "
                 "never sees a new value" in
    def : Fault<OrderingLost, EveryLLVM,
                "llc hoists this relaxed buffer load out of the loop that polls it, "
                "which then never sees a new value">;

  // It leaves their cache policy at 0, which is wrong wherever a CachePolicy
  // rule applies. A volatile load or store gets that of system scope.
  defvar Why = "llc gives a buffer access no cache policy for its scope";
  defvar PastBlock = [cluster, device, system];
  let Name = "buffer-scope-dropped", Unless = [volatile_access] in {
    let Ops = [load, store], Scopes = PastBlock, Requires = [GFX12Plus] in
      def : Fault<ScopeLost, EveryLLVM, Why>;
    let Ops = [load, store], Scopes = [block],
        Requires = [GFX12Plus, WorkgroupSpansCUs], Excludes = [CUMode] in
      def : Fault<ScopeLost, EveryLLVM, Why>;
    foreach op = [load, store] in
      let Ops = [op], Requires = [ScopeBits],
          Excludes = !if(!eq(op, store), [StoresAtSystemScope], []<Feature>) in {
        let Scopes = PastBlock in def : Fault<ScopeLost, EveryLLVM, Why>;
        // Here and below, glc would do, and release 19 sets it.
        let Scopes = [block] in def : Fault<ScopeLost, Since20, Why>;
      }
    let Ops = [load], Scopes = PastBlock, Excludes = [ScopeBits, GFX12Plus] in
      def : Fault<ScopeLost, Since20, Why>;
    let Ops = [load], Scopes = [block], Excludes = [CUMode, ScopeBits, GFX12Plus] in
      foreach feature = [WorkgroupSpansCUs, ThreadgroupSplit] in
        let Requires = [feature] in def : Fault<ScopeLost, Since20, Why>;
  }
  let Name = "buffer-scope-dropped", Ops = UpdateOps in {
    let Scopes = [system], Requires = [ScopeBits] in
      def : Fault<ScopeLost, EveryLLVM, Why>;
    let Scopes = PastBlock, Requires = [GFX12Plus] in
      def : Fault<ScopeLost, EveryLLVM, Why>;
    let Scopes = [block], Requires = [GFX12Plus, WorkgroupSpansCUs],
        Excludes = [CUMode] in
      def : Fault<ScopeLost, EveryLLVM, Why>;
  }
}

} // Target = AMDGPU
