// NVIDIA GPUs. A feature's number is the PTX version that it needs.

def Atom64 : Feature;      // llc selects 64-bit operations other than cas.
def AtomScopes : Feature<50>; // .cta, .gpu and .sys; also f64 addition.
def MemoryModel : Feature<60>; // .relaxed, .acquire, .release and fence.
def AtomF16x2 : Feature<62>;
def Atom16 : Feature<63>;  // f16 addition and b16 cas.
def AtomBF16 : Feature<78>;
def Clusters : Feature<78>;
def AtomVectors : Feature<81>;
def Access128 : Feature<83>; // ld and st.
def Atom128 : Feature<83>;   // cas and exch.
def System128 : Feature<84>; // All four with .sys.
def WordPairs : Feature;     // llc keeps v2i32 and v2f32 in one register.

def ConstantMemory : AddressSpace<4, 64, [global]> { let Ops = [load]; }
def ClusterMemory : AddressSpace<7, 64, [shared]> { let Requires = [Clusters]; }

def NVPTX : Target<"nvptx", "nvptx64-nvidia-cuda"> {
  let IntrinsicPrefix = "nvvm";
  let AddressSpaces = [
    AddressSpace<0, 64, [generic]>, AddressSpace<1, 64, [global]>,
    AddressSpace<3, 64, [shared]>,  AddressSpace<5, 64, [private]>,
    AddressSpace<6, 32>,            ConstantMemory, ClusterMemory
  ];
  let SyncScopes = [
    SyncScope<thread, ["singlethread"], avoid = true>,
    SyncScope<block, ["block"], aliases = ["cta"]>,
    SyncScope<cluster, ["cluster"], [Clusters]>,
    SyncScope<device, ["device"], aliases = ["gpu"]>,
    SyncScope<system, [""], aliases = ["sys"]>
  ];
  let AsmRegisters = [AsmRegister<16, "h">, AsmRegister<32, "r">,
                      AsmRegister<64, "l">, AsmRegister<128, "q">];
  let VersionPrefix = "ptx";
  let Versions = [32, 40, 41, 42, 43, 50, 60, 61, 62, 63, 64, 65, 70, 71, 72,
                  73, 74, 75, 76, 77, 78, 80, 81, 82, 83, 84, 85, 86, 87, 88,
                  90];
  let Assembler = "ptxas -c -arch={cpu} {input} -o /dev/null";
}

include "NVPTX/Processors.td"
include "NVPTX/Intrinsics.td"
include "NVPTX/Memory.td"
include "NVPTX/Faults.td"
include "NVPTX/Selection.td"
include "NVPTX/Removed.td"
