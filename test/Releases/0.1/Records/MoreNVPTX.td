// One stock target without the rest of Atomics.td, and two more processors.

include "Schema.td"
include "NVPTX/NVPTX.td"

def : SM<"198", SM90, 88, [WordPairs]>;
def : Processor<"sm_197", SM90, version = 88>;
