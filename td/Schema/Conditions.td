// The cases that a record is about.

// Something that some processors have and others lack.
class Feature<int version = 0> {
  // The lowest ISA version that has it: 83 for PTX 8.3.
  int Version = version;
  // If set, the feature is off until a request's `features` turns this on.
  string Mode = "";
}

// How an atomic reaches the hardware.
class Path : Word;
def selected : Path; // llc selects one instruction for the IR instruction.
def widened : Path;  // llc applies it to the enclosing word.
def looped : Path;   // llc builds it from compare-swap or swap.
def called : Path;   // We call an intrinsic instead.

// What else may be true of an atomic.
class Circumstance : Word;
def volatile_access : Circumstance;
def weak_exchange : Circumstance;     // A cmpxchg that may fail spuriously.
def one_address_space : Circumstance; // It orders only its own address space.
def in_loop : Circumstance;
def identity_operand : Circumstance; // A constant that changes nothing: add 0.
def tagged_function : Circumstance;  // Its function has a FunctionTag.
def uniform_operands : Circumstance; // They may be the same in every lane.
def spaces_excluded : Circumstance;  // It has !noalias.addrspace.
def read_only_memory : Circumstance; // A load of global memory that nothing writes.

// The cases that a rule is about. Every list must match; an empty one matches
// anything, except that only a rule that names `fence` is about fences.
class Rule {
  list<Operation> Ops = [];
  // Unlike a list in Ops, this leaves in the operations that IR has no name for.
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
}
