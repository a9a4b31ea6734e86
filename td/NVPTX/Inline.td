// What people write in inline PTX, beside the forms that we write ourselves.

multiclass MoveForms<Operation op, string opcode, Ordering ordering, string operands> {
  let Ops = [op], Types = [i8, i16, i32, i64, i128] in {
    let Storages = AtomStorages, Orderings = [monotonic, ordering],
        Requires = [MemoryModel] in
      def : AsmForm<opcode # "{order}{scope}{space}.b{bits}", operands>;
    let Scopes = [system], Orderings = [monotonic] in {
      let Storages = AtomStorages, Types = [i8, i16, i32, i64] in
        def : AsmForm<opcode # ".volatile{space}.b{bits}", operands>;
      let Storages = [generic, global], Requires = [DeviceMemoryIO] in
        def : AsmForm<opcode # ".mmio.relaxed.sys{space}.b{bits}", operands>;
    }
    // It came with PTX 8.3, which has no system scope for 128 bits.
    let Storages = AtomStorages, Types = [i128], Orderings = [monotonic] in
      def : AsmForm<opcode # ".volatile{space}.b128", operands>;
  }
}

let Target = NVPTX in {

//===----------------------------------------------------------------------===//
// Which instructions are atomics
//===----------------------------------------------------------------------===//

foreach prefix = ["atom.", "red.", "sured.", "st.async.", "cp.reduce.", "multimem.red.",
                  "multimem.ld_reduce.", "multimem.st.async.", "multimem.cp.reduce."] in
  def : AtomicMnemonic<prefix>;
let With = "relaxed acquire release volatile" in
  foreach prefix = ["ld.", "st.", "multimem.st."] in def : AtomicMnemonic<prefix>;
// The fences of a proxy or of an mbarrier order no ordinary access.
let Without = "proxy mbarrier_init" in
  foreach prefix = ["fence.", "membar."] in def : AtomicMnemonic<prefix>;

//===----------------------------------------------------------------------===//
// Further forms
//===----------------------------------------------------------------------===//

defm : MoveForms<load, "ld", acquire, "$result, [$address]">;
defm : MoveForms<store, "st", release, "[$address], $value">;

// We add a pair of halves as one f16x2, which more processors have.
foreach element = ["f16", "bf16"] in
  let Ops = [fadd], Types = [!cast<Type>("v2" # element)], Storages = [global],
      Requires = [AtomVectors] in {
    defvar Rest = "{order}{scope}{space}.add.noftz.v2." # element;
    def : AsmForm<"atom" # Rest, "$result, [$address], $value">;
    let Orderings = [monotonic, release] in
      def : AsmForm<"red" # Rest, "[$address], $value">;
  }

let Ops = [fence] in {
  // The manual gives the one-way fences to sm_90, but ptxas takes them from sm_70 on.
  let Requires = [MemoryModel] in {
    let Orderings = [seq_cst] in def : AsmForm<"fence.sc{scope}">;
    foreach ordering = [acq_rel, acquire, release] in
      let Orderings = [ordering] in def : AsmForm<"fence." # ordering.Name # "{scope}">;
  }
  let Requires = [OneWayFences], Scopes = [cluster] in {
    let Orderings = [acquire], Storages = [shared, cluster_shared] in
      def : AsmForm<"fence.acquire.sync_restrict::shared::cluster.cluster">;
    let Orderings = [release], Storages = [shared] in
      def : AsmForm<"fence.release.sync_restrict::shared::cta.cluster">;
  }
  foreach each = !filter(each, PTXScopes, !ne(each.Scope, cluster)) in
    let Orderings = [seq_cst], Scopes = [each.Scope] in
      def : AsmForm<"membar" # each.Level>;
}

//===----------------------------------------------------------------------===//
// Other qualifiers for the same
//===----------------------------------------------------------------------===//

def : AsmSynonym<"shared::cta", "shared">;
let Ops = [fence] in def : AsmSynonym<"", "acq_rel">;
// There is no add.s64.
let Ops = [add] in def : AsmSynonym<"s32", "u32">;

// Each element of a vector is an access of its own.
let Ops = [load, store] in {
  foreach lanes = ["v2", "v4", "v8"] in def : AsmSynonym<lanes, "">;
  foreach type = ["u8", "s8", "u16", "s16", "u32", "s32", "f32", "u64", "s64", "f64"] in
    def : AsmSynonym<type, "b" # !substr(type, 1)>;
}

// Halves go into registers singly or in pairs.
let Ops = [fadd, fmin, fmax] in
  foreach element = ["f16", "bf16"] in
    foreach pairs = [2, 4] in {
      defvar Paired = "v" # pairs # "." # element # "x2";
      defvar Single = "v" # !mul(pairs, 2) # "." # element;
      let Storages = [global] in def : AsmSynonym<Paired, Single>;
      let Storages = [multimem] in def : AsmSynonym<Single, Paired>;
    }

let Storages = [multimem] in {
  def : AsmSynonym<"", "global">;
  def : AsmSynonym<"weak", "">;
}

// Hints to the caches.
foreach hint = ["L1::evict_normal", "L1::evict_unchanged", "L1::evict_first",
                "L1::evict_last", "L1::no_allocate", "L2::evict_normal",
                "L2::evict_first", "L2::evict_last", "L2::64B", "L2::128B", "L2::256B",
                "L2::cache_hint"] in
  def : AsmSynonym<hint, "">;

// What becomes of an update outside the image.
let Storages = [image] in
  foreach mode = ["trap", "clamp"] in def : AsmSynonym<mode, "zero">;

} // Target = NVPTX
