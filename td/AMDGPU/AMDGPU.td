// AMD GPUs.

include "AMDGPU/Features.td"

def RegionMemory : AddressSpace<2, 32, [shared]> {
  let Ops = [xchg, cmpxchg] #
            !listremove(IntegerOps, [nand, usub_cond, usub_sat]);
  let Types = [i32, i64];
  let Requires = [RegionAtomics];
}

def AMDGPU : Target<"amdgpu", "amdgcn-amd-amdhsa"> {
  let IntrinsicPrefix = "amdgcn";
  let AddressSpaces = [
    AddressSpace<0, 64, [generic]>, AddressSpace<1, 64, [global]>,
    AddressSpace<3, 32, [shared]>,  RegionMemory,
    AddressSpace<4, 64>,            AddressSpace<5, 32, [private]>,
    AddressSpace<6, 32>,            AddressSpace<7, 160, [buffer]>,
    AddressSpace<8, 128>,           AddressSpace<9, 192>
  ];
  let DeadAttributes = ["amdgpu-unsafe-fp-atomics"];
  let SyncScopes = [
    SyncScope<thread, ["singlethread", "singlethread-one-as"]>,
    SyncScope<subgroup, ["wavefront", "wavefront-one-as"]>,
    SyncScope<block, ["workgroup", "workgroup-one-as"]>,
    SyncScope<cluster, ["cluster", "cluster-one-as"]>,
    SyncScope<device, ["agent", "agent-one-as"]>,
    SyncScope<system, ["", "one-as"]>
  ];
}

include "AMDGPU/Processors.td"
include "AMDGPU/Instructions.td"
include "AMDGPU/Image.td"
include "AMDGPU/Buffer.td"
include "AMDGPU/Special.td"
include "AMDGPU/Memory.td"
include "AMDGPU/Faults.td"
include "AMDGPU/Selection.td"
include "AMDGPU/Removed.td"
