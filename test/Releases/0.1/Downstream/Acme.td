// The stock catalog, a made-up processor, and a family that only it has.

include "Atomics.td"

def Multiply : Feature;

def : Processor<"gfx1299", GFX12, [Multiply]>;

def MultiplyForm : Form<AMDGPU, "acme.atomic.{stem}",
                        [Operand<"pointer", AddressRole, p1>, DataOperand]> {
  let Properties = ["IntrArgMemOnly", "IntrWillReturn"];
}

def AtomicMultiply
    : Family<"multiply", "mul", ?, AnyInt, [MultiplyForm],
             [Lowering<[i32, i64], "global_atomic_mul_u{bits}", [Multiply]>]>;
