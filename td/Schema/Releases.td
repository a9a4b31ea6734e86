// Rules about what LLVM does with an atomic. td/LLVM/ holds the records.

// A major version that the records cover. No other is served.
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
  list<string> Processors = []; // If any are named, no other has it.
}

// What only these releases have. Every release has what no such record names.
class OnlyIn<list<int> llvm> {
  list<int> LLVM = llvm; // In a row.
  list<string> Processors = [];
  list<Family> Families = [];
  list<Form> Forms = [];
  Target Target = ?;
  list<int> Versions = []; // Of Target's ISA.
}

// Before release `first` the operand had its first choice as a fixed type, which
// was not in the name. Such operands come after the other overloaded ones.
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
  Finding Finding = finding;
  string What = what;
  // Set if the instruction escapes the fault with these beside it. Such a fault
  // may be one of an intrinsic call too.
  list<Guard> Before = [];
  list<Guard> After = [];
  bit UnlessVolatile = false; // Short for `Unless = [volatile_access]`.
}

// The release's IR has no such instruction.
class MissingFromIR<list<int> llvm> : ReleaseRule<llvm>;

// We write the fence's OrderingCode as inline assembly, with `end` after each.
class FenceAssembly<list<int> llvm, string end> : ReleaseRule<llvm> {
  let Ops = [fence];
  string End = end;
}

// llc keeps an AddressTest whose answer it knows, and so compiles the arm that
// never runs.
class UnfoldedTest<list<int> llvm> : ReleaseRule<llvm>;

// llc leaves a generic pointer generic, wherever it leads. Only opt follows it.
class NoInference<list<int> llvm> : ReleaseRule<llvm>;

// llc never selects the Native instruction.
class Unselected<list<int> llvm> : ReleaseRule<llvm>;

// llc selects the instruction in spite of the Caveat that these promises lift.
class Unheeded<list<int> llvm, list<Promise> liftedBy, Finding finding>
    : ReleaseRule<llvm> {
  list<Promise> LiftedBy = liftedBy;
  Finding Finding = finding;
}

// What llc tries for an atomic that it does not select, in the order of the
// rules: `becomes`, or else the same operation, on the narrowest word that has
// a compare-swap. A widened one needs a word that is wider than the value.
class ExpandsTo<list<int> llvm, Path path, list<Operation> becomes = []>
    : ReleaseRule<llvm> {
  Path Taken = path;
  list<Operation> Becomes = becomes; // One at most.
}

// llc builds its compare-swap loop in another storage.
class LoopStorage<list<int> llvm, Storage storage> : ReleaseRule<llvm> {
  Storage LoopsIn = storage;
}

// The optimizer makes this operation of an update with some constant operand.
class FoldsTo<list<int> llvm, Operation becomes, bit identity = false>
    : ReleaseRule<llvm> {
  Operation Becomes = becomes;
  bit Identity = identity; // The new operand is an identity_operand.
}

// Correct code that costs more than its instruction, unless this is promised.
class Overhead<list<int> llvm, Promise liftedBy, string what>
    : ReleaseRule<llvm> {
  Promise LiftedBy = liftedBy;
  string What = what;
}

// The metadata that tells llc of a promise.
class Tag<Promise promise, string name> : TargetRule {
  let Promised = [promise];
  string Name = name;
}

// A function attribute that, if "true", makes these promises for the function's
// atomics of the rule's Ops. Those are then in a tagged_function.
class FunctionTag<list<int> llvm, string name, list<Promise> promises>
    : ReleaseRule<llvm> {
  string Name = name;
  list<Promise> Promises = promises;
  string Leaves = ""; // The metadata that the bitcode reader puts in its place.
}

// Named metadata whose entries mark a function as a kernel with the word `key`.
class KernelList<list<int> llvm, string name, string key> : ReleaseRule<llvm> {
  string Name = name;
  string Key = key;
}

// Intrinsics whose names begin so give each lane another value.
class LaneSource<list<int> llvm, string prefix> : ReleaseRule<llvm> {
  string Prefix = prefix;
}

// Intrinsics whose names begin so give every lane of a wave the same value.
class WaveSource<list<int> llvm, string prefix> : ReleaseRule<llvm> {
  string Prefix = prefix;
}

// A kernel's attribute, metadata or KernelList key whose numbers bound the threads
// of a block.
class LaunchBound<list<int> llvm, string name> : ReleaseRule<llvm> {
  string Name = name;
}

// Where all lanes have one address, llc combines their operands and has one lane do
// the update, unless it is given `flag`.
class WaveSum<list<int> llvm, string flag> : ReleaseRule<llvm> {
  string Flag = flag;
}

// How users of a compiler make a promise: with a flag, or with an attribute on a
// block that lists promises by their names. The first rule that matches applies.
class SourceOption<list<int> llvm, string compiler, Promise promise, string flag,
                   string attribute = ""> : ReleaseRule<llvm> {
  string Compiler = compiler; // As in its "... version N".
  Promise Makes = promise;
  string Flag = flag;
  string Attribute = attribute;
  string Extension = ""; // If set, only for such source files: ".cu".
}

// The data layout of the target's triple.
class ModuleLayout<list<int> llvm, string text> : ReleaseRule<llvm> {
  string Text = text;
}

// The !mmra tag that confines a fence to one storage.
class FenceTag<list<int> llvm, Storage storage, string prefix, string suffix>
    : ReleaseRule<llvm> {
  let Ops = [fence];
  let Storages = [storage];
  string Prefix = prefix;
  string Suffix = suffix;
}
