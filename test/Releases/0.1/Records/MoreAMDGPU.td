// One stock target without the rest of Atomics.td, and two more processors.

include "Schema.td"
include "AMDGPU/AMDGPU.td"

def SlowXor : Feature;

def : Processor<"gfx1298", GFX12, [True16]>;
def : Processor<"gfx1297", GFX12, [SlowXor]>;

let Target = AMDGPU, Ops = [xor], Paths = [selected], Requires = [SlowXor] in
  def : Fault<Unsupported, [22], "llc crashes on xor for gfx1297">;
