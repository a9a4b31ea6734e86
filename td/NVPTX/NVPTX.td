// NVIDIA GPUs, and then what LLVM does with them. A feature's number is the PTX
// version that it needs.

def Atom64 : Feature;      // 64-bit operations other than cas.
def AtomScopes : Feature<50>; // .cta, .gpu and .sys; also f64 addition.
def MemoryModel : Feature<60>; // .relaxed, .acquire, .release and fence.
def AtomF16x2 : Feature<62>;
def WarpMatch : Feature<62>; // match.any.sync, shfl.sync and activemask.
def Atom16 : Feature<63>;  // f16 addition and b16 cas.
def AtomBF16 : Feature<78>;
def Clusters : Feature<78>;
def BulkTensors : Feature<80>; // cp.reduce.async.bulk, with or without a tensor.
def SurfaceMinMax64 : Feature<81>;
def AtomVectors : Feature<81>;
def SignalledStores : Feature<81>; // st.async and red.async with an mbarrier.
def Multimem : Feature<81>;
def MultimemSumsInF32 : Feature<82>; // .acc::f32.
def DeviceMemoryIO : Feature<82>; // ld.mmio and st.mmio.
def Access128 : Feature<83>; // ld and st.
def Atom128 : Feature<83>;   // cas and exch.
def System128 : Feature<84>; // All four with .sys.
def OneWayFences : Feature<86>; // fence.acquire and fence.release.
def AsyncReleases : Feature<87>; // st.async.release and red.async.release.
def MultimemBulk : Feature<91>; // multimem.cp.reduce.async.bulk.
def SignalledStores128 : Feature<92>;
def MultimemReleases : Feature<93>; // multimem.st.async and multimem.red.async.
def PackedF32 : Feature;        // Arithmetic on f32x2.

include "LLVM/NVPTX/Habits.td"

// A 32-bit triple, or short pointers, narrows these.
class PTXSpace<int number, Storage storage>
    : AddressSpace<number, 64, [storage]> {
  let OtherBits = [32];
}

def GlobalMemory : PTXSpace<1, global> { let InAssembly = [multimem]; }
def ConstantMemory : PTXSpace<4, global> { let Ops = [load]; }
def TensorMemory : AddressSpace<6, 32> { let Requires = [TensorPointers]; }
def ClusterMemory : PTXSpace<7, cluster_shared>;

def NVPTX : Target<"nvptx", "nvptx64-nvidia-cuda"> {
  let IntrinsicPrefix = "nvvm";
  let AddressSpaces = [
    PTXSpace<0, generic>, GlobalMemory, PTXSpace<3, shared>,
    PTXSpace<5, private>, TensorMemory, ConstantMemory, ClusterMemory
  ];
  let SyncScopes = [
    SyncScope<thread, ["singlethread"], [ThreadScope]>,
    SyncScope<block, ["block"], aliases = ["cta"]>,
    SyncScope<cluster, ["cluster"], [Clusters]>,
    SyncScope<device, ["device"], aliases = ["gpu"]>,
    SyncScope<system, [""], aliases = ["sys"]>
  ];
  let UnqualifiedScope = device;
  let AsmRegisters = [AsmRegister<8, "h">, AsmRegister<16, "h">,
                      AsmRegister<32, "r">, AsmRegister<64, "l">,
                      AsmRegister<128, "q">];
  let VersionPrefix = "ptx";
  let Versions = [32, 40, 41, 42, 43, 50, 60, 61, 62, 63, 64, 65, 70, 71, 72,
                  73, 74, 75, 76, 77, 78, 80, 81, 82, 83, 84, 85, 86, 87, 88,
                  90, 91, 92, 93];
  let Assembler = "ptxas -c -arch={cpu} {input} -o /dev/null";
  let AssemblesUpTo = 90; // CUDA 13.0.
}

include "NVPTX/Processors.td"
include "NVPTX/Intrinsics.td"
include "NVPTX/Memory.td"
include "NVPTX/Tensors.td"
include "NVPTX/AsyncStores.td"
include "NVPTX/Ordering.td"
#ifndef ATOMICS_ONLY_FAMILIES
include "NVPTX/Surfaces.td"
include "NVPTX/Reductions.td"
include "NVPTX/Multimem.td"
include "NVPTX/Async.td"
include "NVPTX/Inline.td"
include "NVPTX/Speed.td"
#endif

include "LLVM/NVPTX/Contents.td"
include "LLVM/NVPTX/Lowering.td"
include "LLVM/NVPTX/Moves.td"
include "LLVM/NVPTX/Removed.td"
#ifndef ATOMICS_ONLY_FAMILIES
include "LLVM/NVPTX/Faults.td"
include "LLVM/NVPTX/Surroundings.td"
include "LLVM/NVPTX/Options.td"
include "LLVM/NVPTX/Selection.td"
include "LLVM/NVPTX/NodeSelection.td"
include "LLVM/NVPTX/Upstream.td"
include "LLVM/NVPTX/Tests.td"
include "LLVM/NVPTX/Multiclasses.td"
include "LLVM/NVPTX/Symptoms.td"
#endif
