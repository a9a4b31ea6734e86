// What each release knows of NVPTX.

let Target = NVPTX in {

let Versions = [86, 87], Processors = ["sm_100", "sm_100a", "sm_101", "sm_101a",
                                       "sm_120", "sm_120a"] in
  def : OnlyIn<Since20>;
let Versions = [88], Processors = ["sm_100f", "sm_101f", "sm_103", "sm_103a",
                                   "sm_103f", "sm_120f", "sm_121", "sm_121a",
                                   "sm_121f"] in
  def : OnlyIn<Since21>;
let Versions = [90], Processors = ["sm_88", "sm_110", "sm_110a", "sm_110f"] in
  def : OnlyIn<Since22>;
let Versions = [91, 92, 93] in def : OnlyIn<Since23>;

let Forms = TensorForms in def : OnlyIn<Since20>;
let Forms = ScopedForms in def : OnlyIn<Before23>;
let Families = AsyncStoreFamilies in def : OnlyIn<Since23>;

def : KernelList<EveryLLVM, "nvvm.annotations", "kernel">;
foreach name = ["nvvm.maxntid", "nvvm.reqntid", "maxntidx", "reqntidx"] in
  def : LaunchBound<EveryLLVM, name>;
foreach name = ["tid.", "laneid"] in
  def : LaneSource<EveryLLVM, "llvm.nvvm.read.ptx.sreg." # name>;
def : ThreadNumber<EveryLLVM, "llvm.nvvm.read.ptx.sreg.tid.x">;
foreach name = ["ctaid.", "ntid.", "nctaid.", "warpsize"] in
  def : WaveSource<EveryLLVM, "llvm.nvvm.read.ptx.sreg." # name>;

// From sm_70 on, membar is fence.sc. The fences of a proxy or of an mbarrier order no
// ordinary access, so they are not listed.
def : FenceIntrinsic<EveryLLVM, "llvm.nvvm.membar.cta", seq_cst, block>;
def : FenceIntrinsic<EveryLLVM, "llvm.nvvm.membar.gl", seq_cst, device>;
def : FenceIntrinsic<EveryLLVM, "llvm.nvvm.membar.sys", seq_cst, system>;
let Requires = [Clusters] in
  def : FenceIntrinsic<EveryLLVM, "llvm.nvvm.fence.sc.cluster", seq_cst, cluster>;
let Requires = [OneWayFences] in {
  let Storages = [shared, cluster_shared] in
    def : FenceIntrinsic<
        Since22, "llvm.nvvm.fence.acquire.sync_restrict.space.cluster.scope.cluster",
        acquire, cluster>;
  let Storages = [shared] in
    def : FenceIntrinsic<
        Since22, "llvm.nvvm.fence.release.sync_restrict.space.cta.scope.cluster",
        release, cluster>;
}

def : ModuleLayout<Before21, "e-i64:64-i128:128-v16:16-v32:32-n16:32:64">;
def : ModuleLayout<[21], "e-p6:32:32-i64:64-i128:128-v16:16-v32:32-n16:32:64">;
def : ModuleLayout<Since22,
                   "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64">;

} // Target = NVPTX

foreach operand = [TensorSource, TensorMap] in
  def : EarlierProperties<Before22, operand, [ReadsOnly, NoCapture]>;
