// A condition counts, or is an error at its record.

// RUN: rm -rf %t && split-file %s %t
// RUN: for input in %t/bad/*.td; do \
// RUN:   not atomic-tblgen --gen-isel-patterns --target=tiny -I %S/Inputs $input 2> %t/errors && \
// RUN:   FileCheck $input < %t/errors || exit; \
// RUN: done

// RUN: not atomic-tblgen --gen-overloads %t/widened-policy.td 2>&1 \
// RUN:   | FileCheck %t/widened-policy.td
// RUN: atomic-ir query --records=%t/widened-sequence.td --llvm=22 --cpu=sm_90 --plain \
// RUN:   --op=and --type=i8 --ordering=acq_rel --scope=device --storage=global \
// RUN:   | FileCheck %t/widened-sequence.td

// llc sums the operands of a wave that has one address. With these records, all lanes
// have one address under LLVM 19, and under no other release.
// DEFINE: %{check} = atomic-ir check --records=%t/one-release.td --cpu=gfx942 \
// DEFINE:   --enable=reassociated %t/sum.ll
// RUN: %{check} --llvm=19 | grep -F '[reassociated]'
// RUN: %{check} --llvm=22 > %t/findings
// RUN: not grep -F '[reassociated]' %t/findings

// RUN: atomic-ir query --records=%t/only-loads.td --cpu=first --op=load --type=i32 --storage=global | grep '^native'
// RUN: atomic-ir query --records=%t/only-loads.td --cpu=first --op=add --type=i32 --storage=global \
// RUN:   | grep 'first has no i32 add on global memory'

//--- only-loads.td
include "Atomics.td"
def OnlyLoads : AddressSpace<1, 64, [global]> { let Ops = [load]; }
def Small : Target<"small", "x86_64-unknown-linux-gnu"> {
  let AddressSpaces = [AddressSpace<0, 64, [generic]>, OnlyLoads];
  let SyncScopes = [SyncScope<system, [""]>];
}
def First : Generation<Small, []>;
def : Processor<"first", First>;
let Target = Small in
  foreach op = [load, add] in def : Native<op, [Lowering<[i32], op.Name>]>;

//--- one-release.td
include "Atomics.td"
let Target = AMDGPU in def : WaveSource<[19], "llvm.amdgcn.s.get.waveid.in.workgroup">;

//--- sum.ll
target triple = "amdgcn-amd-amdhsa"
define amdgpu_kernel void @sum(float %x) {
  %wave = call i32 @llvm.amdgcn.s.get.waveid.in.workgroup()
  %p = inttoptr i32 %wave to ptr addrspace(3)
  %old = atomicrmw fadd ptr addrspace(3) %p, float %x syncscope("workgroup") monotonic
  ret void
}

//--- widened-sequence.td
include "Atomics.td"
let Target = NVPTX, Paths = [widened], Ops = [and, or, xor], LLVM = [22] in
  def : Sequence<acq_rel, monotonic, before = release, after = acquire>;
// CHECK: sequence: fence.acq_rel.gpu; atom.global.and.b32; fence.acq_rel.gpu

//--- widened-policy.td
include "Atomics.td"
let Target = NVPTX, Paths = [widened] in
  def : CachePolicy<1>;
// CHECK: .td:3:3: error: a rule of this class has no effect on the path 'widened'

//--- bad/processor-facts.td
include "Tiny.td"
let Target = Tiny in {
let Ops = [add] in def : WaveSource<EveryLLVM, "llvm.tiny.wave">;
let Types = [i32] in def : LaunchBound<EveryLLVM, "threads">;
let Scopes = [block] in def : FunctionTag<EveryLLVM, "fast", [not_private]>;
}
// CHECK: .td:3:20: error: 'Ops' would have no effect; this class takes only these conditions: Requires, Excludes, LLVM
// CHECK: .td:4:22: error: 'Types' would have no effect
// CHECK: .td:5:25: error: 'Scopes' would have no effect

//--- bad/paths.td
include "Tiny.td"
let Target = Tiny in {
let Paths = [called] in def : Native<add, [AddI32]>;
let Paths = [looped] in def : Unselected<EveryLLVM>;
let Paths = [called] in def : Unheeded<EveryLLVM, [], ScopeLost>;
let Paths = [selected] in def : CachePolicy<1>;
let Paths = [looped] in def : Symptom<segfault>;
}
// CHECK: .td:3:25: error: a rule of this class has no effect on the path 'called'
// CHECK: .td:4:25: error: {{.*}} path 'looped'
// CHECK: .td:5:25: error: {{.*}} path 'called'
// CHECK: .td:6:27: error: {{.*}} path 'selected'
// CHECK: .td:7:25: error: {{.*}} path 'looped'

//--- bad/address-spaces.td
include "Schema.td"
def Far : AddressSpace<1, 64, [global]> { let Given = [in_loop]; }
def Opaque : AddressSpace<2, 64> { let Ops = [load]; }
def Tiny : Target<"tiny", "amdgcn-amd-amdhsa"> {
  let IntrinsicPrefix = "tiny";
  let AddressSpaces = [Far, Opaque];
  let SyncScopes = [SyncScope<system, [""]>];
}
def : Processor<"t1", Generation<Tiny, []>>;
def Usual : Form<Tiny, "{stem}", [Operand<"pointer", AddressRole, p1>, DataOperand]>;
def Add : Family<"add", "add", add, AnyInt, [Usual], [Lowering<[i32], "add">]>;
// CHECK: .td:2:5: error: 'Given' would have no effect
// CHECK: .td:3:5: error: 'Ops' would have no effect

//--- bad/upstream.td
include "Tiny.td"
let Target = Tiny in {
let Orderings = [acquire] in def : UnderGlobalISel<true>;
let Requires = [Fast] in def : UpstreamType<i32, "word_ty">;
}
// CHECK: .td:3:30: error: 'Orderings' would have no effect
// CHECK: .td:4:26: error: 'Requires' would have no effect

//--- bad/selection.td
include "Tiny.td"
def : Backend<Tiny, "Tiny">;
let Unpromised = [not_private] in def Plain : Encoding<"ADD", []>;
let Orderings = [monotonic] in def : Selection<Add, "ADD", [Plain]>;
let Target = Tiny, Types = [i32] in def : BackendPredicate<"IsFast", "fast", [Fast]>;
// CHECK: .td:3:39: error: 'Unpromised' would have no effect
// CHECK: .td:4:32: error: 'Orderings' would have no effect
// CHECK: .td:5:37: error: 'Types' would have no effect

//--- bad/no-selection.td
include "Tiny.td"
let Target = Tiny, Requires = [Fast] in def : NoSelection<EveryLLVM, "none">;
// CHECK: .td:2:20: error: Value 'Requires' unknown!

//--- bad/unguarded-call.td
include "Tiny.td"
let Target = Tiny, Families = [Add] in def : Fault<OrderingLost, EveryLLVM, "wrong">;
// CHECK: a fault of calls alone has no effect without a guard
// CHECK: .td:2:40: {{error|note}}: assertion failed in this record
