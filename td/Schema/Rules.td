// Rules: what hardware does with an atomic, and what LLVM does with one.

// A rule that stands alone, inside `let Target = ... in`.
class TargetRule : Rule {
  Target Target = ?;
}

// An instruction, and the types and processors that it really works for. Its
// mnemonic may hold {slots}: {bits} is the type's width, and Spellings fill the
// rest.
class Lowering<list<Type> types, string instruction,
               list<Feature> requires = [], list<Feature> excludes = [],
               list<Storage> storages = [], list<ResultUse> results = []>
    : Rule {
  let Types = types;
  let Requires = requires;
  let Excludes = excludes;
  let Storages = storages;
  let Results = results;
  string Instruction = instruction;

  bit Selected = true; // Whether llc selects it for the IR instruction.
  string Asm = "";     // Its mnemonic in inline assembly, if we may write that.
  int AsmLanes = 1;    // The registers that a value takes there.
  // Set if llc, when a Caveat makes it loop, does so in another storage.
  Storage LoopsIn = ?;
}

// The text of a {slot} in the cases that match. Elsewhere the slot is empty.
class Spelling<string slot, string text> : TargetRule {
  string Slot = slot;
  string Text = text;
}

// The instructions that do an IR atomic in one step. Operations that treat a
// value as bits (xchg, cmpxchg, load, store, and, or, xor) are looked up by the
// integer type of the same width.
class Native<Operation op, list<Lowering> lowerings> : TargetRule {
  let Ops = [op];
  list<Lowering> Lowerings = lowerings;
}

// What `atomic-ir` reports when plain LLVM's code is wrong.
class Finding<string name> {
  string Name = name;
}

def Unsupported : Finding<"unsupported">;
def OrderingLost : Finding<"ordering-lost">;
def ScopeLost : Finding<"scope-lost">;
def FlushesDenormals : Finding<"flushes-denormals">;
def PrivateAddress : Finding<"private-address">;
def Slower : Finding<"slower">; // Correct, but we can do better.

// The native instruction is correct only under one of these promises.
class Caveat<list<Promise> liftedBy, string why> : TargetRule {
  list<Promise> LiftedBy = liftedBy;
  string Why = why;
  // Set if llc selects the instruction without the promise.
  Finding Unchecked = ?;
}

// The metadata that tells llc of a promise.
class Tag<Promise promise, string name> : TargetRule {
  let Promised = [promise];
  string Name = name;
}

// No code can do this.
class Limit<string why, Finding finding = Unsupported> : TargetRule {
  string Why = why;
  Finding Finding = finding; // What becomes of the bare IR instruction.
}

// Plain LLVM mistreats the bare IR instruction, so the builder works around it.
class Fault<Finding finding, list<int> llvm, string what> : TargetRule {
  Finding Finding = finding;
  list<int> LLVM = llvm; // The major versions that need the workaround.
  string What = what;
  bit UnlessVolatile = false; // A volatile access escapes the fault.
}

// An ordering, split into a weaker access and the fences around it.
// As in C++, a monotonic fence is no fence.
class Sequence<Ordering asked, Ordering access, Ordering before = monotonic,
               Ordering after = monotonic> : TargetRule {
  let Orderings = [asked];
  Ordering Access = access;
  Ordering Before = before;
  Ordering After = after;
}

// For accesses that can carry no ordering of their own.
multiclass Fenced {
  def : Sequence<acquire, monotonic, after = acquire>;
  def : Sequence<release, monotonic, before = release>;
  def : Sequence<acq_rel, monotonic, before = release, after = acquire>;
  let Ops = UpdateOps # [load] in
    def : Sequence<seq_cst, monotonic, before = seq_cst, after = acquire>;
  let Ops = [store] in
    def : Sequence<seq_cst, monotonic, before = seq_cst>;
}

// The cache policy operand that gives an intrinsic call its scope. It is 0 where
// no rule matches.
class CachePolicy<int value> : TargetRule {
  int Value = value;
}
