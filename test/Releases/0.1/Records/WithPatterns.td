// A catalog small enough to read every output of.

include "Schema.td"

def Wide : Feature;

def Example : Target<"example", "amdgcn-amd-amdhsa"> {
  let IntrinsicPrefix = "example";
  let AddressSpaces = [AddressSpace<1, 64, [global]>];
  let SyncScopes = [SyncScope<system, [""]>];
}

def First : Generation<Example, []>;
def : Processor<"one", First, aliases = ["uno"]>;
def : Processor<"two", First, [Wide]>;

defvar Swaps = [Lowering<[i32], "swap">, Lowering<[i64], "swap_x2", [Wide]>];

def Swap : Family<"swap", "swap", xchg, Any,
  [Form<Example, "atomic.{stem}",
        [Operand<"pointer", AddressRole, p1, [NoCapture]>, DataOperand]>],
  Swaps>;

let Target = Example in def : Native<xchg, Swaps>;

def : Backend<Example, "Example">;
def R32 : RegisterClass<32>;
def R64 : RegisterClass<64>;
defvar Registers = [RegisterFile<[R32, R64]>];
def : Selection<Swap, "SWAP", [Encoding<"{name}_B{bits}", [
  Output<"old", Registers>, Input<"address", [AddressRole], Registers>,
  Input<"value", [DataRole], Registers>]>]>;
