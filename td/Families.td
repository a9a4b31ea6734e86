// The part of the catalog that decides which intrinsics there are. It gives
// --gen-intrinsic-tables the same output as Atomics.td, in less than half the
// time. Every other action needs Atomics.td.

#define ATOMICS_ONLY_FAMILIES

// The generator knows by this record that the rules are missing.
def OnlyFamilies;

include "Schema.td"

include "AMDGPU/AMDGPU.td"
include "NVPTX/NVPTX.td"
