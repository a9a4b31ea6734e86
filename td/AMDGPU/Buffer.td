// llvm.amdgcn.{raw,struct}[.ptr].buffer.atomic.* and .atomic.buffer.load

// A `struct` form takes an index as well as an offset. A `ptr` form takes the
// resource as a pointer, which lets LLVM reason about aliasing.
class BufferForm<bit structured, bit pointer, string name, list<Operand> data>
    : Form<AMDGPU,
           !if(structured, "struct.", "raw.") # !if(pointer, "ptr.", "") # name,
           data #
           [!if(pointer, Operand<"buffer", AddressRole, p8, [NoCapture], true>,
                         Operand<"buffer", AddressRole, v4i32, [], true>)] #
           !if(structured, [Operand<"index", IndexRole, i32>], []) #
           [Operand<"offset", IndexRole, i32>,
            Operand<"soffset", OptionalIndexRole, i32, uniform = true>,
            Operand<"cachepolicy", CachePolicyRole, i32, [ImmArg]>]> {
  let Storage = buffer;
  let Portable = !and(pointer, !not(structured));
  let Properties = !if(pointer, ["IntrArgMemOnly"], []) #
                   ["{operands}", "IntrWillReturn", "IntrNoCallback", "IntrNoFree"];
  let NodeProperties = ["SDNPMemOperand"];
}

class BufferForms<string name, list<Operand> data> {
  list<Form> All = [BufferForm<false, false, name, data>,
                    BufferForm<false, true, name, data>,
                    BufferForm<true, false, name, data>,
                    BufferForm<true, true, name, data>];
}

def BufferUpdateForms
    : BufferForms<"buffer.atomic.{stem}", [DataOperand, CompareOperand]>;
def BufferLoadForms : BufferForms<"atomic.buffer.{stem}", []>;

class BufferFamily<string stem, Operation op, TypeKind returns,
                   Instructions instructions>
    : Family<"buffer " # stem, stem, op, returns, BufferUpdateForms.All,
             instructions.All>;

def BufferSwap : BufferFamily<"swap", xchg, Any, SwapInsts>;
def BufferCmpSwap : BufferFamily<"cmpswap", cmpxchg, AnyInt, CmpSwapInsts>;
def BufferAdd : BufferFamily<"add", add, Any, AddInsts>;
def BufferSub : BufferFamily<"sub", sub, Any, SubInsts>;
def BufferSMin : BufferFamily<"smin", min, Any, SMinInsts>;
def BufferUMin : BufferFamily<"umin", umin, Any, UMinInsts>;
def BufferSMax : BufferFamily<"smax", max, Any, SMaxInsts>;
def BufferUMax : BufferFamily<"umax", umax, Any, UMaxInsts>;
def BufferAnd : BufferFamily<"and", and, Any, AndInsts>;
def BufferOr : BufferFamily<"or", or, Any, OrInsts>;
def BufferXor : BufferFamily<"xor", xor, Any, XorInsts>;
def BufferInc : BufferFamily<"inc", uinc_wrap, Any, IncInsts>;
def BufferDec : BufferFamily<"dec", udec_wrap, Any, DecInsts>;
def BufferCondSub : BufferFamily<"cond.sub.u32", usub_cond, Any, CondSubInsts>;
def BufferSubClamp
    : BufferFamily<"sub.clamp.u32", usub_sat, Any, SubClampInsts>;
def BufferFAdd : BufferFamily<"fadd", fadd, AnyFloat, FAddInsts>;
def BufferFMin : BufferFamily<"fmin", fmin, AnyFloat, FMinInsts>;
def BufferFMax : BufferFamily<"fmax", fmax, AnyFloat, FMaxInsts>;

def BufferLoad : Family<"buffer load", "load", load, Any, BufferLoadForms.All,
                        LoadInsts.All # WideLoadInsts.All>;
