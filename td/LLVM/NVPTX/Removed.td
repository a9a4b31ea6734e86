// Intrinsics that earlier releases of LLVM had.

def PastWrapForm : Form<NVPTX, "atomic.load.{stem}.32", [
  Operand<"pointer", AddressRole,
          Overloaded<AnyPointer, [Choice<p0>, Choice<p1>, Choice<p3>]>,
          [NoCapture]>,
  DataOperand
]> {
  let Properties = ["IntrArgMemOnly", "IntrNoCallback"];
}

class PastWrap<string stem, Operation op>
    : Family<stem, stem, op, Fixed, [PastWrapForm],
             [Lowering<[i32], "atom{space}." # stem # ".u32">]> {
  let NoPattern = "the newest release has no such intrinsic";
}

def PastInc : PastWrap<"inc", uinc_wrap>;
def PastDec : PastWrap<"dec", udec_wrap>;
let Families = [PastInc, PastDec] in def : OnlyIn<Before21>;

class BecameSeqCst<string name, int lastSeenIn, Operation op>
    : Removed<"llvm.nvvm.atomic.load." # name, lastSeenIn,
              "atomicrmw " # op.Name # " syncscope(\"device\") monotonic",
              "atomicrmw " # op.Name # " seq_cst at system scope, which asks "
              "for more than the intrinsic gave and than llc gives"> {
  let Op = op;
  let Ordering = monotonic;
  let Promises = [ignore_denormal_mode, not_private];
}

def : BecameSeqCst<"inc.32", 20, uinc_wrap>;
def : BecameSeqCst<"dec.32", 20, udec_wrap>;
def : BecameSeqCst<"add.f32", 0, fadd>;
def : BecameSeqCst<"add.f64", 0, fadd>;
