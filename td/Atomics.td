// The root of the catalog. To extend it, include it from your own file and add
// records.

#ifndef ATOMICS_TD
#define ATOMICS_TD

include "Schema.td"

include "AMDGPU/AMDGPU.td"
include "NVPTX/NVPTX.td"
include "Host/Host.td"

include "Frontends/Clang.td"
include "Frontends/CUDA.td"
include "Frontends/CUDAFortran.td"

#endif
