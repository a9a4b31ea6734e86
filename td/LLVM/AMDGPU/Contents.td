// What each release knows of AMDGPU.

let Processors = ["gfx940", "gfx941"] in def : OnlyIn<Before21>;
let Processors = ["gfx950", "gfx1153", "gfx9-4-generic"] in def : OnlyIn<Since20>;
// llc 21 lists gfx1250, but has not got its memory model: a release at device
// scope writes nothing back.
let Processors = ["gfx1250", "gfx1251"] in def : OnlyIn<Since22>;
let Processors = ["gfx1154", "gfx1170", "gfx1171", "gfx1172", "gfx11-7-generic",
                  "gfx12-5-generic", "gfx1310", "gfx13-generic"] in
  def : OnlyIn<Since23>;

// The struct forms.
let Forms = BufferLoadForms.All[2...3] in def : OnlyIn<Since20>;
let Families = [BarrierArrive, AsyncBarrierArrive] in def : OnlyIn<Since21>;
let Families = [BufferSubClamp, CooperativeLoad4, CooperativeLoad8,
                CooperativeLoad16, CooperativeStore4, CooperativeStore8,
                CooperativeStore16] in
  def : OnlyIn<Since22>;

// The forms that take the buffer as a pointer.
def : Unlowered<Before22, BufferCondSub, BufferUpdateForms.All[1, 3]>;

def : OverloadedFrom<20, ImageDescriptor>;
def : EarlierKind<Before20, ImageSwap, AnyInt>;
def : EarlierProperties<Before20, LaneCounter, [NoCapture]>;

class AMDLayout<list<int> llvm, string mangling, string resource>
    : ModuleLayout<llvm,
                   "e-" # mangling # "p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-"
                   "p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128" # resource #
                   "-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-"
                   "v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-"
                   "A5-G1-ni:7:8:9">;

let Target = AMDGPU in {
  def : LaneSource<EveryLLVM, "llvm.amdgcn.workitem.id.">;
  def : LaneSource<EveryLLVM, "llvm.amdgcn.mbcnt.">;
  def : ThreadNumber<EveryLLVM, "llvm.amdgcn.workitem.id.x">;
  foreach name = ["workgroup.id.", "dispatch.ptr", "implicitarg.ptr",
                  "kernarg.segment.ptr", "readfirstlane"] in
    def : WaveSource<EveryLLVM, "llvm.amdgcn." # name>;
  def : BlockBarrier<EveryLLVM, "llvm.amdgcn.s.barrier">;
  // Before these, llc waits for every access at a barrier.
  foreach feature = [GFX90APlus, GFX10Plus] in
    let Requires = [feature] in def : BareBarrier<EveryLLVM, "llvm.amdgcn.s.barrier">;
  let Requires = [GFX12Plus] in
    def : BareBarrier<EveryLLVM, "llvm.amdgcn.s.barrier.wait">;
  def : LaunchBound<EveryLLVM, "amdgpu-flat-work-group-size">;
  def : LaunchBound<EveryLLVM, "reqd_work_group_size">;

  def : ModeAttribute<Since23, "tgsplit", "amdgpu-tg-split">;
  // Every function but a kernel starts with it.
  let Requires = [GFX13Plus] in def : Unassembled<Since23, "s_wait_bvhcnt">;

  def : AMDLayout<Before21, "", "">;
  def : AMDLayout<[21], "", ":128:48">;
  def : AMDLayout<Since22, "m:e-", ":128:48">;
}
