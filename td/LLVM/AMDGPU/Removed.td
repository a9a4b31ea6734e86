// Intrinsics that LLVM 14 or 19 had.

class BecameAtomicRMW<string name, int lastSeenIn, Operation op, string assumes>
    : Removed<"llvm.amdgcn." # name, lastSeenIn,
              "atomicrmw " # op.Name # " with the ordering and scope you mean",
              "atomicrmw " # op.Name # " at agent scope, " # assumes> {
  let Op = op;
}

// Each was one instruction, which orders nothing and asks nothing of its memory.
class WasInstruction<Operation op> {
  Operation Op = op;
  Ordering Ordering = monotonic;
  list<Promise> Promises = [no_fine_grained_memory, no_remote_memory,
                            ignore_denormal_mode, not_private];
}

defvar OrderedAsAsked = "seq_cst unless the call names an ordering";
defvar NotFineGrained = ", on memory that is assumed not to be fine-grained";
defvar Assumed = !strconcat("seq_cst", NotFineGrained);

def : BecameAtomicRMW<"atomic.inc", 14, uinc_wrap,
                      !strconcat(OrderedAsAsked, NotFineGrained)>;
def : BecameAtomicRMW<"atomic.dec", 14, udec_wrap,
                      !strconcat(OrderedAsAsked, NotFineGrained)>;
def : BecameAtomicRMW<"atomic.cond.sub.u32", 19, usub_cond, Assumed>,
      WasInstruction<usub_cond>;

foreach op = [fadd, fmin, fmax] in {
  defvar denormals = !if(!eq(op, fadd), ", and free to flush f32 denormals", "");
  def : BecameAtomicRMW<"ds." # op.Name, 14, op, OrderedAsAsked>;
  def : BecameAtomicRMW<"global.atomic." # op.Name, 19, op,
                        Assumed # denormals>,
        WasInstruction<op>;
  def : BecameAtomicRMW<"flat.atomic." # op.Name, 19, op,
                        Assumed # " or private" # denormals>,
        WasInstruction<op>;
}

// The reader leaves the rest as calls of functions that nothing defines.

def : Removed<"llvm.amdgcn.global.atomic.csub", 19, "atomicrmw usub_sat">,
      WasInstruction<usub_sat>;

foreach stem = ["swap", "cmpswap", "add", "sub", "smin", "umin", "smax", "umax",
                "and", "or", "xor", "fadd", "csub"] in {
  defvar now = "buffer.atomic." # !if(!eq(stem, "csub"), "sub.clamp.u32", stem);
  let Successor = "llvm.amdgcn.struct." # now,
      SuccessorAtZero = "llvm.amdgcn.raw." # now, FlagPolicy = 2 in // slc
    def : Removed<"llvm.amdgcn.buffer.atomic." # stem, 14,
                  "llvm.amdgcn.struct.ptr." # now #
                  ", or its raw form if the index is always zero">;
}
