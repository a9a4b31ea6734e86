// Intrinsics that earlier releases of LLVM had.

class BecameSeqCst<string name, int lastSeenIn, Operation op>
    : Removed<"llvm.nvvm.atomic.load." # name, lastSeenIn,
              "atomicrmw " # op.Name # " syncscope(\"device\") monotonic",
              "atomicrmw " # op.Name # " seq_cst at system scope, which asks "
              "for more than the intrinsic gave and than llc gives"> {
  let Op = op;
  let Ordering = monotonic;
  let Promises = [ignore_denormal_mode, not_private];
}

def : BecameSeqCst<"inc.32", 19, uinc_wrap>;
def : BecameSeqCst<"dec.32", 19, udec_wrap>;
def : BecameSeqCst<"add.f32", 0, fadd>;
def : BecameSeqCst<"add.f64", 0, fadd>;
