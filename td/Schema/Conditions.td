// Conditions: which atomics, processors and releases a rule holds for.

// Something that some processors have and others lack.
class Feature<int version = 0> {
  // The lowest ISA version that has it: 83 for PTX 8.3.
  int Version = version;
  // If set, the feature is off unless a request's `features` has this name: "cumode".
  string Mode = "";
}

// How an atomic reaches the hardware.
class Path : Word;
def selected : Path; // llc selects one instruction for the IR instruction.
def widened : Path;  // llc applies it to the enclosing word.
def looped : Path;   // llc builds it from compare-swap or swap.
def called : Path;   // We call an intrinsic instead.

// What else may be true of an atomic, or of the code around it. The builder cannot
// see where its code will be inlined, so it assumes those that are marked *.
class Circumstance : Word;
def volatile_access : Circumstance;
def weak_exchange : Circumstance;     // A cmpxchg that may fail spuriously.
def one_address_space : Circumstance; // It orders only its own address space.
def identity_operand : Circumstance;  // A constant that changes nothing: add 0.
def spaces_excluded : Circumstance;   // * It has !noalias.addrspace.
def read_only_memory : Circumstance;  // A load of global memory that nothing writes.
def uniform_operands : Circumstance;  // * They may be the same in every lane.
def uniform_address : Circumstance;   // * llc knows that all lanes have one address.

def in_loop : Circumstance; // * It stands in a loop.
// * An ordinary load comes before it, and only a later block uses that value.
def load_precedes : Circumstance;
def uniform_branch : Circumstance; // * All lanes leave its block the same way.
// * It is a load whose value only a later block uses, with a fence between.
def used_after_fence : Circumstance;
// * A later load has one address in all lanes, and the kernel is not seen to write
// there first.
def uniform_load_follows : Circumstance;
// * Such a load stands before it, and its value is first used after it.
def uniform_load_precedes : Circumstance;
// * Its operands are the same in all lanes, and its result decides a branch.
def decides_branch : Circumstance;
// * The last write before it, to global or to shared memory, is of its loop's last round.
def last_round_in_flight : Circumstance;
def last_round_in_shared : Circumstance;
// Its function has a noalias argument that it does not only read, or may be inlined
// into one that has.
def noalias_in_reach : Circumstance;
def in_callee : Circumstance;     // The module calls its function.
def at_barrier : Circumstance;    // It is a fence next to a BlockBarrier.
def absorbs_fence : Circumstance; // It has !mmra, and a fence beside it does not.
def unfenced : Circumstance;      // Its kernel has no fence that could pair with it.

// What cures a fault by luck. Only the checker looks for these, since the optimizer may
// yet take them away.
// llc keeps the wait after its write-back, since it counts another access as in flight.
def wait_kept : Circumstance;
// Every earlier access is done, or is waited for, before the release takes effect.
def nothing_in_flight : Circumstance;
// No later access can start before llc next waits for loads.
def no_access_exposed : Circumstance;

def tagged_function : Circumstance;    // Its function has a FunctionTag.
def strict_floats : Circumstance;      // Its function is strictfp.
def flushes_f32 : Circumstance;        // Its function may flush f32 denormals.
def flushes_all : Circumstance;        // It may flush the denormals of every type.
def convergence_tokens : Circumstance; // Its module controls convergence by tokens.
def unoptimized : Circumstance;        // It may reach llc -O0 in this address space.

// The conditions that choose a processor and a release.
defvar ProcessorConditions = ["Requires", "Excludes", "LLVM"];
// ProcessorConditions, and those that tell the calls of an intrinsic apart.
defvar CallConditions = ProcessorConditions # [
  "Ops", "ExceptOps", "Types", "Classes", "Widths", "ElementWidths", "Storages",
  "Scopes", "Results", "Paths"
];

// A record that holds for the atomics that match each of its lists. An empty list
// matches anything, but a rule covers fences only if Ops names `fence`.
class Rule {
  list<Operation> Ops = [];
  // Operations that the rule skips. Use this, and not Ops, to cover intrinsics that
  // have no IR operation.
  list<Operation> ExceptOps = [];
  list<Type> Types = [];
  list<TypeClass> Classes = [];
  list<int> Widths = []; // Of the whole value, in bits.
  list<int> ElementWidths = [];
  list<Storage> Storages = [];
  list<Ordering> Orderings = [];
  list<Scope> Scopes = [];
  list<ResultUse> Results = [];
  list<Path> Paths = [];
  list<Promise> Promised = [];   // All of these.
  list<Promise> Unpromised = []; // None of these.
  list<Feature> Requires = []; // All of these.
  list<Feature> Excludes = []; // None of these.
  list<Circumstance> Given = [];  // All of these.
  list<Circumstance> Unless = []; // None of these.
  list<int> LLVM = [];            // Major versions.

  // A class sets these two, so that a condition that it would ignore is an error.
  list<string> Heeds = []; // The conditions that count. If empty, all do.
  list<Path> AskedOn = [selected, called]; // The Paths that count.
}
