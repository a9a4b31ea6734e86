// With --upstream, our definitions can stand in for LLVM's inside its own files.
// They have the same classes and fields, and give the same tables.

// DEFINE: %{theirs} = llvm-tblgen -I %{llvm-include} %s
// DEFINE: %{ours} = llvm-tblgen -I %t/include -I %{llvm-include} %s
// DEFINE: %{replace} = %python %S/replace_upstream.py %{llvm-include} %t/theirs.json %t/include
// DEFINE: %{compare} = %{ours} --dump-json -o %t/ours.json \
// DEFINE:   && %python %S/compare_upstream.py --everything %t/theirs.json %t/ours.json
// RUN: rm -rf %t && mkdir -p %t
// RUN: %{theirs} --dump-json -o %t/theirs.json
// RUN: atomic-tblgen --gen-intrinsic-defs --upstream Atomics.td -o %t/Ours.td
// RUN: %{replace} < %t/Ours.td
// RUN: %{compare} | FileCheck %s
// CHECK: {{^[1-9][0-9][0-9]}} intrinsics, 0 differ

// RUN: %{theirs} --gen-intrinsic-impl -o %t/theirs.inc
// RUN: %{ours} --gen-intrinsic-impl | cmp - %t/theirs.inc
// RUN: %{theirs} --gen-searchable-tables -o %t/tables.inc
// RUN: %{ours} --gen-searchable-tables | cmp - %t/tables.inc
// RUN: FileCheck %s --check-prefix=TABLES < %t/tables.inc
// TABLES-DAG: Intrinsic::amdgcn_raw_ptr_buffer_atomic_cmpswap, 0x2, false
// TABLES-DAG: Intrinsic::amdgcn_image_atomic_swap_2d, 0x3, true
// TABLES-DAG: Intrinsic::amdgcn_image_atomic_cmpswap_3d, "ATOMIC_CMPSWAP", 0x2, 0x3

// The comparison sees a missing target, a wrong field and a missing defset.
// RUN: atomic-tblgen --gen-intrinsic-defs --upstream --target=amdgpu Atomics.td \
// RUN:   | sed 's/"ATOMIC_XOR"/"ATOMIC_OR"/; /defset AMDGPUBuffer/d' > %t/Seeded.td
// RUN: sed -i '/^def int.*buffer/,/;$/d' %t/Seeded.td
// RUN: sed -n '/^def int_amdgcn_raw_buffer_atomic_add /,/;$/p' %t/Ours.td \
// RUN:   | (cat %t/Seeded.td; echo; cat) | %{replace}
// RUN: %{compare} | FileCheck %s --check-prefix=SEEDED
// SEEDED: int_amdgcn_image_atomic_xor_1d differs in P{{$}}
// SEEDED: int_amdgcn_raw_buffer_atomic_add differs in !defsets{{$}}
// SEEDED: int_nvvm_atomic_add_gen_i_cta differs in

include "llvm/TableGen/SearchableTable.td"
include "llvm/Target/Target.td"

// llvm-tblgen reads a table of intrinsics only beside a target.
def NoInstructions : InstrInfo;
def Tables : Target { let InstructionSet = NoInstructions; }

// LLVM installs no back end's .td files. These ask for what AMDGPU's ask for.
def Defsets {
  list<Intrinsic> Images = AMDGPUImageDimAtomicIntrinsics;
  list<Intrinsic> Buffers = AMDGPUBufferIntrinsics;
}

class Descriptor<AMDGPURsrcIntrinsic intrinsic> {
  Intrinsic ID = !cast<Intrinsic>(intrinsic);
  bits<8> Operand = intrinsic.RsrcArg;
  bit IsImage = intrinsic.IsImage;
}

class ImageLayout<AMDGPUImageDimIntrinsic intrinsic> {
  Intrinsic ID = intrinsic;
  string Opcode = intrinsic.P.OpMod;
  bits<8> Data = !size(intrinsic.P.DataArgs);
  bits<8> Coordinates = intrinsic.P.Dim.NumCoords;
  bits<8> Policy = AMDGPUImageDimIntrinsicEval<intrinsic.P>.CachePolicyArgIndex;
  bits<8> Overloads = intrinsic.P.NumRetAndDataAnyTypes;
}

foreach intrinsic = AMDGPUBufferIntrinsics in def : Descriptor<intrinsic>;
foreach intrinsic = AMDGPUImageDimAtomicIntrinsics in {
  def : Descriptor<intrinsic>;
  def : ImageLayout<intrinsic>;
}

class ByIntrinsic<string rows, list<string> fields> : GenericTable {
  let FilterClass = rows;
  let Fields = ["ID"] # fields;
  let PrimaryKey = ["ID"];
  let PrimaryKeyName = "find" # rows;
}

def Descriptors : ByIntrinsic<"Descriptor", ["Operand", "IsImage"]>;
def ImageLayouts : ByIntrinsic<"ImageLayout", ["Opcode", "Data", "Coordinates",
                                               "Policy", "Overloads"]>;
