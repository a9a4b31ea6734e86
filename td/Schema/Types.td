// Value types.

// Anything that can stand as an operand's type.
class OperandType;

// A concrete type, named as LLVM mangles it: `def v2f16 : Type;`.
class Type : OperandType {
  string Name = NAME;
}

foreach name = ["i8", "i16", "i32", "i64", "i128", "f16", "bf16", "f32", "f64",
                "f128", "v8i8", "v2i16", "v4i16", "v8i16", "v2i32", "v3i32",
                "v4i32", "v8i32", "v2i64", "v2f16", "v4f16", "v8f16", "v2bf16",
                "v4bf16", "v8bf16", "v2f32", "v3f32", "v4f32", "v2f64", "p0",
                "p1", "p3", "p5", "p8", "metadata"] in
  def name : Type;

def BooleanType : Type { let Name = "i1"; }

// The types that LLVM's verifier lets an overloaded operand have. Vectors count
// as their elements.
class TypeKind<string name> {
  string Name = name;
}

def AnyInt : TypeKind<"int">;
def AnyFloat : TypeKind<"float">;
def AnyPointer : TypeKind<"pointer">;
def Any : TypeKind<"any">;
def Fixed : TypeKind<"fixed">; // Not overloaded.

// A coarse division of types, for rules that cannot list them all.
class TypeClass<string name> {
  string Name = name;
}

def Integers : TypeClass<"integer">;
def Floats : TypeClass<"float">;
def Pointers : TypeClass<"pointer">;
def Vectors : TypeClass<"vector">; // Of two elements or more.
def OneLaneVectors : TypeClass<"one_lane_vector">;
