// How llc lowers an IR atomic on NVPTX.

// It keeps v2i32 and v2f32 in one register.
def WordPairs : Habit<EveryLLVM, [PackedF32]>;

let Target = NVPTX in {

let Ops = FloatOps, Classes = [Vectors] in def : Unselected<EveryLLVM>;
let Ops = [load, store], Widths = [128] in def : Unselected<EveryLLVM>;

let Ops = [fadd] in
  def : Unheeded<EveryLLVM, [ignore_denormal_mode], FlushesDenormals>;
let Ops = [store] in def : Unheeded<EveryLLVM, [], ScopeLost>;

let LLVM = EveryLLVM in {
  let Ops = [fadd], Types = [f32, v2f32, v4f32] in
    def : Tag<ignore_denormal_mode, "atomic.ignore.denormal.mode">;

  // The fences that it puts around the loop of a part-word cmpxchg.
  let Paths = [looped], Ops = [cmpxchg] in {
    def : Sequence<acquire, monotonic, after = acquire>;
    def : Sequence<release, monotonic, before = release>;
    def : Sequence<acq_rel, monotonic, before = release, after = acquire>;
    def : Sequence<seq_cst, monotonic, before = seq_cst, after = acquire>;
  }

  // The fence that it puts before the accesses whose ordering it keeps.
  let Orderings = [seq_cst], Requires = [MemoryModel] in {
    let Ops = [cmpxchg] in def : OrderingCode<["fence.sc{scope}"]>;
    let Ops = [load, store] in {
      let Unless = [volatile_access] in def : OrderingCode<["fence.sc{scope}"]>;
      let Given = [volatile_access] in def : OrderingCode<["fence.sc.sys"]>;
    }
  }
  foreach each = PTXScopes in
    let Ops = [cmpxchg], Orderings = [seq_cst], Scopes = [each.Scope],
        Excludes = [MemoryModel] in
      def : OrderingCode<["membar" # each.Level]>;
}

} // Target = NVPTX
