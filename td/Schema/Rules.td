// Rules about what hardware does with an atomic. Releases.td has those about LLVM.

// A rule that belongs to a target. Define it inside `let Target = ... in`.
class TargetRule : Rule {
  Target Target = ?;
  bit EveryTarget = false; // If true, each target gets it after its own rules.
}

// A pointer or an integer that a NamedInstruction takes beside its address and value.
class AsmInput<string name, Type type> {
  string Name = name;
  Type Type = type;
}

// An instruction, and the types and processors that it really works for. Its
// mnemonic may hold {slots}: {bits} is the type's width, {dim} and {mode} are the
// form's, and Spellings fill the rest.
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

  string Asm = "";  // Its mnemonic in inline assembly, if we may write that.
  int AsmLanes = 1; // How many registers a value takes in inline assembly.
  // What follows the mnemonic, with commas between and AsmEnd after. $result,
  // $address, $expected and $value stand for their registers. An operand that
  // the operation lacks is left out.
  list<string> AsmOperands =
      !if(!gt(AsmLanes, 1),
          ["{$result}", "[$address]", "{$expected}", "{$value}"],
          ["$result", "[$address]", "$expected", "$value"]);
  string AsmEnd = ";";
  list<AsmInput> AsmInputs = []; // In AsmOperands, each is $ and its name.
}

// The text of a {slot} in the cases that match. Elsewhere the slot is empty.
class Spelling<string slot, string text> : TargetRule {
  let AskedOn = [selected, looped, called];
  string Slot = slot;
  string Text = text;
}

// Makes it an error if no Spelling fills this slot. A slot that stands alone between
// separators, as in `a_{slot}_b` or `a:{slot}`, is always required.
class RequiredSlot<string slot> : TargetRule {
  let AskedOn = [selected, looped, called];
  string Slot = slot;
}

// How inline assembly addresses an image. `syntax` stands for a lowering's $address.
// In it, $image and a $ before a coordinate's name stand for their registers.
class InlineImage<string dim, list<string> coordinates, string syntax>
    : TargetRule {
  let Storages = [image];
  let AskedOn = [selected];
  string Dim = dim;
  list<string> Coordinates = coordinates;
  string Syntax = syntax;
  Type HandleType = ?;
  Type CoordinateType = ?;
  bit InBytes = false; // The instruction's first coordinate counts bytes.
}

// The instructions that do an IR atomic in one step. Operations that treat a
// value as bits (xchg, cmpxchg, load, store, and, or, xor) are looked up by the
// integer type of the same width.
class Native<Operation op, list<Lowering> lowerings> : TargetRule {
  let Ops = [op];
  let AskedOn = [selected];
  list<Lowering> Lowerings = lowerings;
}

// An instruction that no IR atomic may become, since it has rules of its own. Only a
// request whose `instruction` is this name gets it, as inline assembly. Each
// lowering gives its Ops and Storages, and the first is the default.
class NamedInstruction<string name, list<Lowering> lowerings> : TargetRule {
  // With [selected], the rules about that path hold for it too. Only then may a
  // Sequence give it fences.
  let Paths = [called];
  string Name = name;
  list<Lowering> Lowerings = lowerings;
  string Unordered = "no fence is added to it"; // Why it lacks the other Orderings.
  int Align = 1; // What its address needs in bytes, if more than the type's size.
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
def UpdateLost : Finding<"update-lost">;
def AssumesCoarseGrained : Finding<"assumes-coarse-grained">;
def LanesMerged : Finding<"lanes-merged">;
def Slower : Finding<"slower">; // Correct, but we can do better.

// The native instruction is correct only under one of these promises.
class Caveat<list<Promise> liftedBy, string why> : TargetRule {
  list<Promise> LiftedBy = liftedBy;
  string Why = why;
}

// No code can do the atomics that match, so the builder refuses them with `why`.
class Limit<string why, Finding finding = Unsupported> : TargetRule {
  let AskedOn = [selected];
  string Why = why;
  Finding Finding = finding; // What `check` reports for the IR instruction.
}

// The widest scope of the threads that can reach a storage. The first rule that
// matches applies. Memory that one thread reaches needs no atomic.
class StorageReach<Scope scope> : TargetRule {
  Scope Widest = scope;
}

let EveryTarget = true in {
  let Storages = [private] in def : StorageReach<thread>;
  let Storages = [shared] in def : StorageReach<block>;
  let Storages = [cluster_shared] in def : StorageReach<cluster>;
}

// The instruction for a generic pointer is wrong if the pointer leads to
// `storage`. Where it may, we call `intrinsic` on it, and branch.
class AddressTest<Storage storage, string intrinsic, string instruction,
                  Finding finding, string why> : TargetRule {
  let Storages = [generic];
  let AskedOn = [selected];
  Storage Tested = storage;
  string Intrinsic = intrinsic;
  string Instruction = instruction; // Empty if no one mnemonic stands for it.
  Finding Finding = finding; // What `check` reports if it sees the pointer lead there.
  string Why = why;
}

// The instructions around an access, or of a fence, that give it its ordering.
// Answers list those of every rule that matches, in the order of the rules.
class OrderingCode<list<string> before, list<string> after = []> : TargetRule {
  let AskedOn = [selected, looped, called];
  list<string> Before = before;
  list<string> After = after;
}

// Something that we put beside an atomic, to keep LLVM from mistreating it.
class Guard;

// A fence. It has the atomic's scope unless `scope` gives one, and orders every
// storage unless `storage` gives one that has a FenceTag.
class FenceGuard<Ordering ordering, list<Scope> scope = [],
                 list<Storage> storage = []> : Guard {
  Ordering Ordering = ordering;
  list<Scope> Scope = scope;
  list<Storage> Storage = storage;
}

// A call of `intrinsic` on one constant, which becomes `instruction`.
class WaitGuard<string intrinsic, Type type, int operand, string instruction>
    : Guard {
  string Intrinsic = intrinsic;
  Type Type = type;
  int Operand = operand;
  string Instruction = instruction;
}

// A wait that has no intrinsic, as inline assembly.
class AsmWaitGuard<string text> : Guard {
  string Text = text;
}

// Guards that give no instruction.
class SilentGuard<string kind> : Guard {
  string Name = kind;
}

// Empty inline assembly that counts as a write of all memory, in opt and in llc.
def CompilerBarrier : SilentGuard<"compiler_barrier">;
// A CompilerBarrier that counts only from instruction selection on, so later loads
// can stay scalar.
def BackEndBarrier : SilentGuard<"back_end_barrier">;
// A call of llvm.sideeffect, which keeps the optimizer from merging two fences.
def FenceSeparator : SilentGuard<"separator">;

// Empty inline assembly that passes a value through a per-lane register, so that llc
// cannot assume that all lanes have the same value. In a Fault's Before it takes the
// address, and in its After the result.
class LaneGuard<string constraint> : Guard {
  string Constraint = constraint;
}

// An ordering, split into a weaker access and the fences around it.
// As in C++, a monotonic fence is no fence.
class Sequence<Ordering asked, Ordering access, Ordering before = monotonic,
               Ordering after = monotonic> : TargetRule {
  let Orderings = [asked];
  let AskedOn = [selected, widened, looped, called];
  Ordering Access = access;
  Ordering Before = before;
  Ordering After = after;
  list<Guard> Between = []; // Between the first fence and the access.
}

// Gives each ordering by fences alone, for accesses that cannot carry one.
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
  let AskedOn = [called];
  int Value = value;
}
