// How llc lowers an IR atomic on NVPTX.

multiclass FencesAround {
  def : Sequence<acquire, monotonic, after = acquire>;
  def : Sequence<release, monotonic, before = release>;
  def : Sequence<acq_rel, monotonic, before = release, after = acquire>;
  def : Sequence<seq_cst, monotonic, before = seq_cst, after = acquire>;
}

// A fence that only acquires or only releases.
multiclass OneWayFenceCodes {
  let Orderings = [acquire, release], Requires = [MemoryModel],
      Excludes = [SelectsOneWayFences] in
    def : OrderingCode<["fence.acq_rel{scope}"]>;
  foreach ordering = [acquire, release] in
    let Orderings = [ordering], Requires = [SelectsOneWayFences] in
      def : OrderingCode<["fence." # ordering.Name # "{scope}"]>;
}

multiclass LeadingFence<list<PTXScope> scopes> {
  let Scopes = PastThread, Requires = [MemoryModel] in
    def : OrderingCode<["fence.sc{scope}"]>;
  foreach each = scopes in
    let Scopes = [each.Scope], Requires = each.Requires,
        Excludes = [MemoryModel] # each.Excludes in
      def : OrderingCode<["membar" # each.Level]>;
}

class WrongMode
    : Unselected<Since23, "llc selects the addition only where it is sure to treat "
                          "denormals as the function's mode for f32 says">;

let Target = NVPTX in {

let Ops = FloatOps, Classes = [Vectors] in def : Unselected<EveryLLVM>;
let Ops = [load, store], Widths = [128] in def : Unselected<EveryLLVM>;
let Ops = [xchg, cmpxchg], Widths = [128] in def : Unselected<Before22>;
let Ops = [uinc_wrap, udec_wrap] in def : Unselected<Before21>;
def : FenceAssembly<Before20, ";">;
def : UnfoldedTest<Before20>;

let Storages = [cluster_shared], LLVM = Before21 in
  def : Limit<"LLVM has no address space for a cluster's shared memory before "
              "release 21">;

let Ops = [fadd] in {
  def : Unheeded<Before23, [ignore_denormal_mode], FlushesDenormals>;

  // From release 23 on, llc selects an addition only where the instruction treats
  // denormals as the function's mode for f32 says, whatever is promised.
  let Given = [flushes_f32] in {
    let Types = [f32], Storages = [global] in
      def : Unheeded<Since23, [ignore_denormal_mode], FlushesDenormals>;
    let Types = [f32], Storages = [shared, cluster_shared] in def : WrongMode;
    let Types = [f16] in def : WrongMode;
  }
  let Types = [f32] in {
    let Storages = [generic] in def : WrongMode;
    let Storages = [global], Unless = [flushes_f32] in def : WrongMode;
  }
  // Code that had the instruction under earlier releases keeps its speed.
  let Types = [f32] in {
    // A volatile addition takes no shortcut, so only the instruction is better.
    let Storages = [generic, global] in {
      let Unless = [volatile_access] in def : AvoidableLoop<Since23>;
      let Promised = [ignore_denormal_mode] in def : AvoidableLoop<Since23>;
    }
    let Given = [flushes_f32] in def : AvoidableLoop<Since23>;
  }
  let Types = [f16], Requires = [Atom16], Given = [flushes_f32] in
    def : AvoidableLoop<Since23>;
}
let Ops = [store] in def : Unheeded<EveryLLVM, [], ScopeLost>;

let Ops = [fadd], Types = [f32, v2f32, v4f32] in
  def : Tag<ignore_denormal_mode, "atomic.ignore.denormal.mode">;
let Ops = [fadd, fsub], ElementWidths = [32] in
  def : PassTag<ignore_denormal_mode, "atomic.ignore.denormal.mode">;

// LLVM 23 makes a loop of this, even in code that was built for an earlier release. On a
// generic pointer, inline PTX would keep llc from finding the address space.
let Ops = [fadd], Types = [f32], Storages = [global], Promised = [ignore_denormal_mode] in
  def : Unwritten<EveryLLVM>;

let Storages = AtomStorages in {
  // PTX has no subtraction, so llc negates the operand.
  defvar Add = "atom{rmw_order}{rmw_scope}{space}.add.u{bits}";
  def : Native<sub, [Lowering<[i32], Add>, Lowering<[i64], Add, [Atom64]>]>;

  // libcu++ does not use it either.
  let Ops = [cmpxchg], Widths = [16], Requires = [MemoryModel] in
    def : Forgone<"atom.cas.b16 would not help, since ptxas makes a 32-bit loop of it">;
}

// On shared memory every scope gives the same machine code.
let Storages = [global], Scopes = [block, cluster], Requires = [AtomScopes] in {
  let Ops = RMWOps in def : WiderScope<Before23>;
  let Ops = [cmpxchg] in def : WiderScope<Before22>;
}

// The qualifiers that llc writes on an atom.
let LLVM = Since23 in {
  defm : ScopeQualifiers<"rmw_scope">;
  defm : OrderQualifiers<"rmw_order">;
}
let LLVM = Before23 in {
  def : Spelling<"rmw_order", "">;
  def : Spelling<"rmw_scope", "">;
}
let LLVM = Since22 in {
  defm : ScopeQualifiers<"cas_scope">;
  defm : OrderQualifiers<"cas_order">;
}
// Release 21 asks for PTX 6.3 here, as Atom16 does.
let LLVM = [21], Requires = [Atom16] in defm : OrderQualifiers<"cas_order">;

let Ops = [fence], Scopes = PastThread in defm : OneWayFenceCodes;

// The fences that it puts around the loop of a part-word cmpxchg, and later around every
// atomicrmw that it expands.
let LLVM = Since21, Paths = [looped], Ops = [cmpxchg] in defm : FencesAround;
let LLVM = Since23, Paths = [widened, looped], Ops = RMWOps in defm : FencesAround;
let Paths = [looped] in {
  // Release 21 gives them system scope, even for one thread.
  let Ops = [fence], LLVM = [21] in {
    def : Spelling<"scope", ".sys">;
    let Scopes = [thread] in {
      defm : OneWayFenceCodes;
      let Orderings = [seq_cst], Requires = [MemoryModel] in
        def : OrderingCode<["fence.sc.sys"]>;
      let Excludes = [MemoryModel] in def : OrderingCode<["membar.sys"]>;
    }
  }
  let LLVM = Since22 in defm : FenceScopes;
}

// The fence that it puts before the accesses whose ordering it keeps.
let Orderings = [seq_cst] in {
  let Ops = [load, store], Requires = [OrderedMoves] in {
    let Unless = [volatile_access], Scopes = PastThread in
      def : OrderingCode<["fence.sc{scope}"]>;
    let Given = [volatile_access] in def : OrderingCode<["fence.sc.sys"]>;
  }
  let Ops = [cmpxchg] in {
    let LLVM = [21], Requires = [MemoryModel] in def : OrderingCode<["fence.sc.sys"]>;
    let LLVM = [21], Excludes = [MemoryModel] in def : OrderingCode<["membar.sys"]>;
    let LLVM = Since22 in defm : LeadingFence<PTXScopes>;
  }
  let Ops = RMWOps, LLVM = Since23 in
    defm : LeadingFence<!listremove(PTXScopes, [WholeCluster])>;
}

} // Target = NVPTX
