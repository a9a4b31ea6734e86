// Rules about what LLVM does with an atomic. td/LLVM/ holds the records.

// A major version that the records cover. Requests for any other are refused.
class LLVMRelease<int major> {
  int Major = major;
}

// A feature of the compiler and not of the chip. In these releases, every
// processor has it that has all of `on` and none of `except`.
class Habit<list<int> llvm, list<Feature> on, list<Feature> except = []>
    : Feature {
  list<int> LLVM = llvm;
  list<Feature> On = on;
  list<Feature> Except = except;
  list<string> Processors = []; // If any are named, only those have it.
}

// Things that only these releases have. Anything that no OnlyIn names is in all.
class OnlyIn<list<int> llvm> {
  list<int> LLVM = llvm; // They must be consecutive.
  list<string> Processors = [];
  list<Family> Families = [];
  list<Form> Forms = [];
  Target Target = ?;
  list<int> Versions = []; // Of Target's ISA.
}

// The operand is overloaded only from release `first` on. Earlier releases fix its
// type to its first choice, and leave that out of the mangled name. They lack a
// form in which another overloaded operand follows it.
class OverloadedFrom<int first, Overloaded operand> {
  int First = first;
  Overloaded Operand = operand;
}

// In these releases the family is overloaded on a narrower kind of type.
class EarlierKind<list<int> llvm, Family family, TypeKind returns> {
  list<int> LLVM = llvm;
  Family Family = family;
  TypeKind Returns = returns;
}

// In these releases the operand has other properties.
class EarlierProperties<list<int> llvm, Operand operand, list<string> properties> {
  list<int> LLVM = llvm;
  Operand Operand = operand;
  list<string> Properties = properties;
}

// These releases have the family's intrinsics of these forms, but llc fails on
// every call.
class Unlowered<list<int> llvm, Family family, list<Form> forms> {
  list<int> LLVM = llvm;
  Family Family = family;
  list<Form> Forms = forms;
}

// Text that a later release prints, and what these releases read in its place.
class Respelling<list<int> llvm, string from, string to> {
  list<int> LLVM = llvm;
  string From = from;
  string To = to;
}

// A rule that holds in just these releases.
class ReleaseRule<list<int> llvm> : TargetRule {
  let LLVM = llvm;
}

// LLVM mistreats the bare IR instruction, so the builder and the pass work
// around it.
class Fault<Finding finding, list<int> llvm, string what> : ReleaseRule<llvm> {
  let AskedOn = [selected, widened, looped, called];
  Finding Finding = finding;
  string What = what;
  // The warning's message where the checker cannot decide one of the circumstances.
  string IfUnsure = "it may be that " # what;
  // What findings and the manual call it. The records of one fault share a name.
  string Name = "";
  // The guards that cure the fault. Without any, the builder avoids the instruction,
  // and the fault does not apply to intrinsic calls.
  list<Guard> Before = [];
  list<Guard> After = [];
  list<Family> Families = []; // If any are named, only their calls have the fault.
  // Only some of the cases that match go wrong, so the finding is a warning.
  bit Uncertain = false;
  // The fault is in the float arithmetic of a retry loop. Our own loop would have it
  // too, so it computes on the value's bits instead.
  bit InArithmetic = false;

  defvar OnlyCalls = !or(!not(!empty(Families)),
                         !and(!not(!empty(Paths)), !empty(!listremove(Paths, [called]))));
  assert !or(!not(OnlyCalls), !not(!empty(Before # After)), !eq(finding, Slower)),
         "a fault of calls alone has no effect without a guard";
}

// llc selects the instruction in spite of the Caveat that these promises lift.
class Unheeded<list<int> llvm, list<Promise> liftedBy, Finding finding>
    : ReleaseRule<llvm> {
  let AskedOn = [selected];
  list<Promise> LiftedBy = liftedBy;
  Finding Finding = finding;
}

// How llc expands an atomic that it does not select; the rules are tried in order. It
// does `becomes`, or the same operation if that is empty, on the narrowest word that
// has a compare-swap. The path `widened` applies only to a value below that width.
class ExpandsTo<list<int> llvm, Path path, list<Operation> becomes = []>
    : ReleaseRule<llvm> {
  let AskedOn = [selected];
  Path Taken = path;
  list<Operation> Becomes = becomes; // One at most.
}

// llc builds its compare-swap loop in another storage.
class LoopStorage<list<int> llvm, Storage storage> : ReleaseRule<llvm> {
  let AskedOn = [selected];
  Storage LoopsIn = storage;
}

// For some constant operand, the optimizer changes the operation to `becomes`.
class FoldsTo<list<int> llvm, Operation becomes, bit identity = false>
    : ReleaseRule<llvm> {
  let AskedOn = [selected];
  Operation Becomes = becomes;
  bit Identity = identity; // The new operand is an identity_operand.
}
