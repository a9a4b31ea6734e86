// A back end with registers and instructions of its own includes the patterns.
// As in the real NVPTX, an address is one operand with two parts.

// RUN: rm -rf %t && split-file %s %t
// RUN: atomic-tblgen --gen-isel-patterns -I %S/Inputs %t/Records.td -o %t/ToyPatterns.td
// RUN: llvm-tblgen -I %{llvm-include} -I %t %t/Backend.td -gen-dag-isel | FileCheck %s

// CHECK:     TARGET_VAL(Mine::ATOM_ADD)
// CHECK-NOT: StandIn

//--- Records.td
include "Toy.td"

def Add : ToyFamily<"add", add, [Lowering<[i32], "add">]>;
def : Selection<Add, "ADD", [
  Encoding<"ATOM_{name}", [Output<"dst", [Registers]>, Address,
                           Constant<"offset">, Data]>
]>;

//--- Backend.td
include "llvm/Target/Target.td"

def MineInstrInfo : InstrInfo;
def Mine : Target { let InstructionSet = MineInstrInfo; }

def R0 : Register<"r0">;
def GPR : RegisterClass<"Mine", [i32], 32, (add R0)>;
def Memory : Operand<i32> { let MIOperandInfo = (ops GPR, i32imm); }

def ATOM_ADD : Instruction {
  let Namespace = "Mine";
  let OutOperandList = (outs GPR:$old);
  let InOperandList = (ins Memory:$where, GPR:$amount);
  let mayLoad = true;
  let mayStore = true;
  let hasSideEffects = true;
}

#define ATOMIC_PATTERNS_ONLY
include "ToyPatterns.td"
