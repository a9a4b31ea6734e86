// Each definition has the name, types and properties of LLVM's, and LLVM has no
// other.

// DEFINE: %{tblgen} = llvm-tblgen -I %{llvm-include}
// DEFINE: %{ours} = %{tblgen} -DTEST_INTRINSICS_SUPPRESS_DEFS -I %t %s
// RUN: mkdir -p %t
// RUN: %{tblgen} --dump-json %{llvm-include}/llvm/IR/Intrinsics.td -o %t/llvm.json
// RUN: atomic-tblgen --gen-intrinsic-defs Atomics.td -o %t/Ours.td
// RUN: %{ours} --gen-intrinsic-impl -o /dev/null
// RUN: %{ours} --dump-json -o %t/ours.json
// RUN: %python %S/compare_upstream.py %t/llvm.json %t/ours.json \
// RUN:   | FileCheck %s --check-prefix=LLVM%{host}
// LLVM19: 269 intrinsics, 0 differ
// LLVM20: 263 intrinsics, 0 differ
// LLVM21: 263 intrinsics, 0 differ
// LLVM22: 271 intrinsics, 0 differ

// The comparison sees a missing target, a wrong property and a wrong type.
// RUN: atomic-tblgen --gen-intrinsic-defs --target=amdgpu Atomics.td \
// RUN:   | sed 's/IntrConvergent/IntrNoSync/; s/PointerType<1>/PointerType<4>/' \
// RUN:   > %t/Ours.td
// RUN: %{ours} --dump-json -o %t/ours.json
// RUN: %python %S/compare_upstream.py %t/llvm.json %t/ours.json \
// RUN:   | FileCheck %s --check-prefix=SEEDED%{host}
// SEEDED19: 269 intrinsics, 25 differ
// SEEDED20: 263 intrinsics, 0 differ
// SEEDED21: 263 intrinsics, 25 differ
// SEEDED22: 271 intrinsics, 31 differ

include "llvm/IR/Intrinsics.td"
include "Ours.td"
