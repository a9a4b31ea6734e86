// What an atomic means, whatever the target. These are the words of LLVM IR and
// of requests. Records can add operations, but no other word.

class Word {
  string Name = NAME;
}

// One that records add is an update of any type, as atomicrmw would spell it. A rule
// whose Ops has all the RMWOps below covers it too.
class Operation : Word {
  // The intrinsic that makes the new value of the old one and the operand, overloaded
  // on their one type. Without it, an added operation has no retry loop of ours.
  string Arithmetic = "";
}

// Updates of integers and of floats. A rule whose Ops has all the IntegerOps or all the
// FloatOps below covers the added ones too.
class IntegerOperation<string arithmetic = ""> : Operation {
  let Arithmetic = arithmetic;
}
class FloatOperation<string arithmetic = ""> : Operation {
  let Arithmetic = arithmetic;
}

def xchg : Operation;
foreach name = ["add", "sub", "and", "nand", "or", "xor", "max", "min", "umax",
                "umin"] in
  def name : IntegerOperation;
def fadd : FloatOperation;
def fsub : FloatOperation;
def fmax : FloatOperation<"llvm.maxnum">;
def fmin : FloatOperation<"llvm.minnum">;
def fmaximum : FloatOperation<"llvm.maximum">;
def fminimum : FloatOperation<"llvm.minimum">;
def fmaximumnum : FloatOperation<"llvm.maximumnum">;
def fminimumnum : FloatOperation<"llvm.minimumnum">;
foreach name = ["uinc_wrap", "udec_wrap", "usub_cond"] in def name : IntegerOperation;
def usub_sat : IntegerOperation<"llvm.usub.sat">;
foreach name = ["cmpxchg", "load", "store", "fence"] in def name : Operation;

defvar IntegerOps = [add, sub, and, nand, or, xor, max, min, umax, umin,
                     uinc_wrap, udec_wrap, usub_cond, usub_sat];
defvar FloatOps = [fadd, fsub, fmax, fmin, fmaximum, fminimum, fmaximumnum,
                   fminimumnum];
defvar RMWOps = [xchg] # IntegerOps # FloatOps; // Those of atomicrmw.
defvar UpdateOps = RMWOps # [cmpxchg];

class Storage : Word;
foreach name = ["generic", "global", "shared", "private", "buffer", "image",
                "cluster_shared", "multimem"] in
  def name : Storage;

// A cmpxchg counts as the weakest ordering that covers both of its own.
class Ordering : Word;
foreach name = ["monotonic", "acquire", "release", "acq_rel", "seq_cst"] in
  def name : Ordering;

defvar Synchronizing = [acquire, release, acq_rel, seq_cst];

// For `let Ops = ..., Orderings = ...`: the cases that release, or acquire.
defvar ReleasingOps = UpdateOps # [store, fence];
defvar ReleasingOrderings = [release, acq_rel, seq_cst];
defvar AcquiringOps = UpdateOps # [load, fence];
defvar AcquiringOrderings = [acquire, acq_rel, seq_cst];

class Scope : Word;
foreach name = ["thread", "subgroup", "block", "cluster", "device", "system"] in
  def name : Scope;

// What a caller vouches for, or does without, in return for faster code.
class Promise : Word;
foreach name = ["no_fine_grained_memory", "no_remote_memory",
                "ignore_denormal_mode", "elementwise", "not_private",
                "same_type_in_word", "single_device"] in
  def name : Promise;

// Whether the old value is read.
class ResultUse : Word;
def used : ResultUse;
def unused : ResultUse;
