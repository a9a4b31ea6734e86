// What llc and llvm-mc do with the AMDGPU atomics that we refuse.
