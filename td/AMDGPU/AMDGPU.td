// AMD GPUs, and then what LLVM does with them.

include "AMDGPU/Features.td"
include "LLVM/AMDGPU/Habits.td"

def RegionMemory : AddressSpace<2, 32, [shared]> {
  let Ops = [xchg, cmpxchg] #
            !listremove(IntegerOps, [nand, usub_cond, usub_sat]);
  let Types = [i32, i64];
  let Requires = [RegionAtomics];
  let Excludes = [RegionUnselected];
}

def FatPointers : AddressSpace<7, 160, [buffer]> { let OffsetBits = 32; }

class AMDScope<Scope scope, string name, list<Feature> requires = []>
    : SyncScope<scope, [name], requires,
                oneAddressSpace = !if(!empty(name), "", name # "-") # "one-as">;

def AMDGPU : Target<"amdgpu", "amdgcn-amd-amdhsa"> {
  let IntrinsicPrefix = "amdgcn";
  let AddressSpaces = [
    AddressSpace<0, 64, [generic]>, AddressSpace<1, 64, [global]>,
    AddressSpace<3, 32, [shared]>,  RegionMemory,
    AddressSpace<4, 64>,            AddressSpace<5, 32, [private]>,
    AddressSpace<6, 32>,            FatPointers,
    AddressSpace<8, 128>,           AddressSpace<9, 192>
  ];
  let DeadAttributes = ["amdgpu-unsafe-fp-atomics"];
  let SyncScopes = [
    AMDScope<thread, "singlethread">, AMDScope<subgroup, "wavefront">,
    AMDScope<block, "workgroup">,     AMDScope<cluster, "cluster", [ClusterScope]>,
    AMDScope<device, "agent">,        AMDScope<system, "">
  ];
  let UnqualifiedScope = system;
}

defvar PastWave = [block, cluster, device, system];
defvar PastWorkgroup = [cluster, device, system];
defvar Cached = [generic, global, private, buffer];

include "AMDGPU/Processors.td"
include "AMDGPU/Instructions.td"
include "AMDGPU/Image.td"
include "AMDGPU/Buffer.td"
include "AMDGPU/Special.td"
include "AMDGPU/Counters.td"
include "AMDGPU/Memory.td"
#ifndef ATOMICS_ONLY_FAMILIES
include "LLVM/AMDGPU/WriteBacks.td"
include "AMDGPU/Ordering.td"
include "AMDGPU/Speed.td"
#endif

include "LLVM/AMDGPU/Contents.td"
include "LLVM/AMDGPU/Removed.td"
#ifndef ATOMICS_ONLY_FAMILIES
include "LLVM/AMDGPU/Triples.td"
include "LLVM/AMDGPU/Lowering.td"
include "LLVM/AMDGPU/SplitAdds.td"
include "LLVM/AMDGPU/Faults.td"
include "LLVM/AMDGPU/Waits.td"
include "LLVM/AMDGPU/Surroundings.td"
include "LLVM/AMDGPU/Options.td"
include "LLVM/AMDGPU/Selection.td"
include "LLVM/AMDGPU/NodeSelection.td"
include "LLVM/AMDGPU/Predicates.td"
include "LLVM/AMDGPU/Upstream.td"
include "LLVM/AMDGPU/Tests.td"
include "LLVM/AMDGPU/Multiclasses.td"
include "LLVM/AMDGPU/Symptoms.td"
#endif
