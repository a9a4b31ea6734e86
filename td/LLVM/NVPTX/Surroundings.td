// Where LLVM gets an NVPTX atomic itself right, but not the code around it.

let Target = NVPTX in {

// MachineSink moves a load towards its use unless a store is in the way, and a fence
// does not count as one. A membar does.
let Name = "load-sinks-past-fence", Ops = [fence], Orderings = ReleasingOrderings,
    Scopes = PastThread, Requires = [MemoryModel], Given = [load_precedes],
    Paths = [selected], Before = [BackEndBarrier] in
  def : Fault<OrderingLost, [20, 21, 22], "llc moves an earlier load below this fence">;

// A call reaches the memory of a noalias argument only through its own operands.
let Name = "fence-call-skips-noalias", Ops = [fence], Paths = [called],
    Given = [noalias_in_reach], Before = [CompilerBarrier], After = [CompilerBarrier],
    Uncertain = true in
  def : Fault<OrderingLost, EveryLLVM,
              "the optimizer does not know that this call is a fence, and may move or "
              "delete the accesses of a noalias (__restrict__) argument around it">;

def : NoDirectCasts<Before21>;

// Only when it optimizes does llc make a load and a store of it.
let Name = "private-update-unoptimized", Ops = RMWOps, Storages = [private],
    Given = [unoptimized], Uncertain = true in
  def : Fault<PrivateAddress, EveryLLVM,
              "at -O0 llc cannot compile an update of private memory, so it may fail">;

defvar Halves = [f16, v2f16, v4f16];
defvar BFloats = [bf16, v2bf16, v4bf16];

// Arithmetic on f16 came with sm_53, and min and max of both types with sm_80. No
// atomic came with either, so the records cannot tell those from their predecessors.
let Paths = [looped], InArithmetic = true in {
  let Name = "strictfp-loop", Given = [strict_floats] in {
    defvar Why = " on the arithmetic of this retry loop in a strictfp function";
    let Ops = [fadd, fsub], Types = BFloats, Excludes = [AtomBF16] in
      def : Fault<Unsupported, EveryLLVM, "llc fails" # Why>;
    let Uncertain = true in {
      let Ops = [fadd, fsub], Types = Halves, Excludes = [AtomScopes] in
        def : Fault<Unsupported, EveryLLVM, "llc may fail" # Why # ", as it does before sm_53">;
      let Ops = [fmin, fmax], Types = Halves # BFloats, Excludes = [AtomBF16] in
        def : Fault<Unsupported, EveryLLVM, "llc may fail" # Why # ", as it does before sm_80">;
    }
  }

  let Name = "half-flushed-in-loop", Ops = FloatOps, Given = [flushes_f32] in {
    let Unless = [flushes_all] in {
      defvar Why = " denormals where only those of f32 may be flushed";
      let Types = Halves in
        def : Fault<FlushesDenormals, EveryLLVM, "the retry loop flushes f16" # Why>;
      let Types = BFloats, Excludes = [AtomBF16] in
        def : Fault<FlushesDenormals, EveryLLVM,
                    "the retry loop may flush bf16" # Why>;
    }
    let Ops = [fadd, fsub], Types = BFloats, Requires = [AtomBF16] in
      def : Fault<Unsupported, Before21,
                  "llc gives the retry loop's bf16 arithmetic .ftz, which ptxas refuses">;
  }
}

} // Target = NVPTX
