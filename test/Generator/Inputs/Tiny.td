// The least that a family needs around it.

include "Schema.td"

def Fast : Feature;
def Tiny : Target<"tiny", "amdgcn-amd-amdhsa"> {
  let IntrinsicPrefix = "tiny";
  let AddressSpaces = [AddressSpace<1, 64, [global]>];
  let SyncScopes = [SyncScope<system, [""]>];
}
def First : Generation<Tiny, []>;
def : Processor<"t1", First>;
def : Processor<"t2", First, [Fast]>;

def Pointer : Operand<"pointer", AddressRole, p1>;
def Usual : Form<Tiny, "{stem}", [Pointer, DataOperand]>;
def AddI32 : Lowering<[i32], "add">;
class Adds<string stem, list<Lowering> lowerings = [AddI32], Form form = Usual>
    : Family<"add", stem, add, AnyInt, [form], lowerings>;
def Add : Adds<"add">;
