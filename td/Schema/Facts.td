// Facts: the rules that only hold text and promises. The generator reads them all
// alike, so a new kind is a class here, and a call of findFact or listFacts in C++.

// A class passes its own name as `kind`. The fields that it adds go to the tables.
class Fact<string kind, list<int> llvm = EveryLLVM> : ReleaseRule<llvm> {
  let AskedOn = [selected];
  string Kind = kind;
  list<string> Identifiers = []; // Fields that may hold only letters, digits and _.-
}

// A fact that holds for a whole processor and release, whatever the atomic.
class ProcessorFact<string kind, list<int> llvm> : Fact<kind, llvm> {
  let Heeds = ProcessorConditions;
}

// A ProcessorFact about the names that begin with `prefix`.
class PrefixFact<string kind, list<int> llvm, string prefix>
    : ProcessorFact<kind, llvm> {
  let Identifiers = ["Prefix"];
  string Prefix = prefix;
}

//===----------------------------------------------------------------------===//
// Hardware
//===----------------------------------------------------------------------===//

// The processor has an instruction for this, but no Native lists it. An answer gives
// `why` as its reason, where it would otherwise say that the processor has none.
class Forgone<string why> : Fact<"Forgone"> {
  string Why = why;
}

// Some drivers refuse an instruction that has `shows` in its mnemonic.
class PlatformRisk<string shows, string why> : Fact<"PlatformRisk"> {
  let AskedOn = [selected, called];
  string Shows = shows;
  string Why = why;
}

// The assembler makes a retry loop of the instruction.
class AssemblerLoop<string why> : Fact<"AssemblerLoop"> {
  let AskedOn = [selected, called];
  string Why = why;
}

// The lanes of a wave run in step: one that leaves a loop waits for the others.
class LanesInStep : Fact<"LanesInStep">;

// Writes that return nothing are counted, and waited for, apart from loads. A function
// may then start, and a call may end, with some in flight.
class StoreCounter : ProcessorFact<"StoreCounter", EveryLLVM>;

// A scalar load can read less than a word.
class NarrowScalarLoads : ProcessorFact<"NarrowScalarLoads", EveryLLVM>;

// In inline assembly, a mnemonic that begins with `prefix` is an atomic or a fence,
// whether or not a record gives its meaning. Both fields list qualifiers, with spaces
// between.
class AtomicMnemonic<string prefix> : PrefixFact<"AtomicMnemonic", EveryLLVM, prefix> {
  string With = "";    // It must have one of these, if there are any.
  string Without = ""; // It may have none of these.
}

// Inline assembly that we read, beside that of each Lowering's Asm, and never write. It
// needs Types unless it is a fence. `operands` are AsmOperands, with ", " between.
class AsmForm<string mnemonic, string operands = ""> : Fact<"AsmForm"> {
  string Mnemonic = mnemonic;
  string Operands = operands;
}

// Inline assembly may have the qualifiers `written` where a form has `means`. Dots part
// several, and either may be empty.
class AsmSynonym<string written, string means> : Fact<"AsmSynonym"> {
  string Written = written;
  string Means = means;
}

// Inline assembly that has this text may make a generic address of shared memory.
class AddressMnemonic<string text> : ProcessorFact<"AddressMnemonic", EveryLLVM> {
  string Text = text;
}

// A function that the driver supplies. It has no shared memory, and calls no user's code.
class DriverFunction<string name> : ProcessorFact<"DriverFunction", EveryLLVM> {
  let Identifiers = ["Name"];
  string Name = name;
}

// Where a language's wrapper asks for this atomic, the pass writes the NamedInstruction
// `name`, as the vendor's compiler does.
class WrapperInstruction<string name> : Fact<"WrapperInstruction"> {
  let Identifiers = ["Name"];
  string Name = name;
}

//===----------------------------------------------------------------------===//
// What LLVM does with an atomic
//===----------------------------------------------------------------------===//

// The release's IR has no such instruction.
class MissingFromIR<list<int> llvm> : Fact<"MissingFromIR", llvm>;

// The release's IR has the instruction, but only a `plain` request gets it. Other code
// is as good, and more releases can build or compile that.
class Unwritten<list<int> llvm> : Fact<"Unwritten", llvm>;

// The release cannot compile the operation's Arithmetic. A loop of ours then finds a
// minimum or maximum from the bits of the floats, and any other has no loop.
class MissingArithmetic<list<int> llvm> : Fact<"MissingArithmetic", llvm>;

// llc does not select the Native instruction. Without a `why`, answers say that it
// never does.
class Unselected<list<int> llvm, string why = ""> : Fact<"Unselected", llvm> {
  string Why = why;
}

// If llc makes a retry loop of this, the pass writes the builder's code instead, even if
// that is a loop too. The builder then makes its own loop, so that a second run finds
// nothing to replace.
class AvoidableLoop<list<int> llvm> : Fact<"AvoidableLoop", llvm>;

// llc gives the instruction a wider scope than it has, which is correct but slower. The
// pass writes the builder's code instead, if that is one instruction too.
class WiderScope<list<int> llvm> : Fact<"WiderScope", llvm>;

// llc's code is correct, but also does `what` unless `liftedBy` is promised.
class Overhead<list<int> llvm, Promise liftedBy, string what>
    : Fact<"Overhead", llvm> {
  Promise LiftedBy = liftedBy;
  string What = what;
}

// Where all lanes have one address, llc combines their operands and has one lane do
// the update, unless it is given `flag`, or the address has passed through a LaneGuard
// with `constraint`.
class WaveSum<list<int> llvm, string flag, string constraint = "">
    : Fact<"WaveSum", llvm> {
  let Identifiers = ["Constraint"];
  string Flag = flag;
  string Constraint = constraint;
}

// The same as WaveSum, for every operation. The update then stands in a branch.
class WaveUpdate<list<int> llvm> : Fact<"WaveUpdate", llvm>;

// llc branches on where a generic pointer leads, and has an access in each arm.
class AddressBranch<list<int> llvm> : Fact<"AddressBranch", llvm>;

// At this scope, llc gives an ordering its waits for accesses to global memory.
class AwaitsAccesses<list<int> llvm> : Fact<"AwaitsAccesses", llvm>;

// llc waits for every access before a BlockBarrier.
class AwaitsAtBarrier<list<int> llvm> : ProcessorFact<"AwaitsAtBarrier", llvm>;

// llc cannot select the fence. We write its OrderingCode as inline assembly, with
// `end` after each instruction.
class FenceAssembly<list<int> llvm, string end> : Fact<"FenceAssembly", llvm> {
  let Ops = [fence];
  string End = end;
}

// The optimizer deletes one of two adjacent fences even where the other does less. So
// a fence that we add is kept apart from those of the code around it.
class FencesMerge<list<int> llvm> : ProcessorFact<"FencesMerge", llvm>;

// llc keeps an AddressTest whose answer it knows, and so compiles the arm that never
// runs.
class UnfoldedTest<list<int> llvm> : Fact<"UnfoldedTest", llvm>;

// llc stops at a cast from one storage straight to another. Inlining can make one in
// the arm of an AddressTest that never runs, so that arm's pointer is hidden.
class NoDirectCasts<list<int> llvm> : ProcessorFact<"NoDirectCasts", llvm>;

// llc turns a kernel's `noalias` arguments into alias scopes, and takes a write to stay
// outside them unless it is given one of them, or an object of its own.
class ScopedArguments<list<int> llvm> : ProcessorFact<"ScopedArguments", llvm>;

// Our CompilerBarrier gets such an operand.
class AnchoredBarriers<list<int> llvm> : ProcessorFact<"AnchoredBarriers", llvm>;

// llc does not take a monotonic load or store for a write of other memory.
class RelaxedKeptApart<list<int> llvm> : ProcessorFact<"RelaxedKeptApart", llvm>;

// llc leaves a generic pointer generic, wherever it leads. Only opt follows it.
class NoInference<list<int> llvm> : ProcessorFact<"NoInference", llvm>;

//===----------------------------------------------------------------------===//
// Metadata, attributes and flags that LLVM reads
//===----------------------------------------------------------------------===//

// The metadata that tells llc of a promise. The conditions say where we write it; it
// is read on any atomic.
class Tag<Promise promise, string name> : Fact<"Tag"> {
  let Promised = [promise];
  let Identifiers = ["Name"];
  string Name = name;
}

// Metadata that LLVM ignores, and that tells the checker and the pass of a promise. It
// is read on any atomic. The conditions say where a bare instruction gets it, unless a
// Tag or a Modifier makes the promise there.
class PassTag<Promise promise, string name> : Fact<"PassTag"> {
  let Promised = [promise];
  let Identifiers = ["Name"];
  string Name = name;
}

// The word before an atomicrmw's operation that tells llc of a promise. A `plain`
// request always gets it, and any other only where it makes a difference.
class Modifier<list<int> llvm, Promise promise, string word> : Fact<"Modifier", llvm> {
  let Promised = [promise];
  let Identifiers = ["Word"];
  string Word = word;
}

// A function attribute that, if "true", makes these promises for the function's
// atomics of the rule's Ops. Those atomics are then in a tagged_function.
class FunctionTag<list<int> llvm, string name, list<Promise> promises>
    : Fact<"FunctionTag", llvm> {
  let Heeds = ProcessorConditions # ["Ops", "ExceptOps"];
  let Identifiers = ["Name"];
  string Name = name;
  list<Promise> Promises = promises;
  string Leaves = ""; // The metadata that the bitcode reader puts in its place.
}

// The !mmra tag that confines a fence to one storage.
class FenceTag<list<int> llvm, Storage storage, string prefix, string suffix>
    : Fact<"FenceTag", llvm> {
  let Ops = [fence];
  let Storages = [storage];
  let Heeds = ProcessorConditions # ["Ops", "Storages"];
  let Identifiers = ["Prefix", "Suffix"];
  string Prefix = prefix;
  string Suffix = suffix;
}

// How users of a compiler make a promise: with a flag, or with an attribute on a
// block that lists promises by their names. The first rule that matches applies.
class SourceOption<list<int> llvm, string compiler, Promise promise, string flag,
                   string attribute = ""> : Fact<"SourceOption", llvm> {
  let Identifiers = ["Compiler"];
  string Compiler = compiler; // As in its "... version N".
  Promise Makes = promise;
  string Flag = flag;
  string Attribute = attribute;
  string Extension = ""; // If set, only for such source files: ".cu".
}

// Metadata by which opt tells llc that the kernel has not yet written what a load
// reads. It outlasts a guard that is added later, so the pass then removes it.
class NoClobberTag<list<int> llvm, string name> : ProcessorFact<"NoClobberTag", llvm> {
  let Identifiers = ["Name"];
  string Name = name;
}

// Another first part of the target's triple. It may name the processor of every
// function that names none.
class Architecture<list<int> llvm, string name, string processor = "">
    : ProcessorFact<"Architecture", llvm> {
  let Identifiers = ["Name"];
  string Name = name;
  string Processor = processor;
}

// llc takes a Feature's Mode from a function's attribute, whatever its value, and not
// from the features. A request still gives the mode as a feature.
class ModeAttribute<list<int> llvm, string mode, string name>
    : ProcessorFact<"ModeAttribute", llvm> {
  let Identifiers = ["Mode", "Name"];
  string Mode = mode;
  string Name = name;
}

// llc prints an instruction in every function that the release's own assembler refuses.
// It is no part of an atomic, so generated tests assemble the rest.
class Unassembled<list<int> llvm, string mnemonic> : ProcessorFact<"Unassembled", llvm> {
  let Identifiers = ["Mnemonic"];
  string Mnemonic = mnemonic;
}

// The triple that we write, where that is not the Target's own.
class WrittenTriple<list<int> llvm, string text> : ProcessorFact<"WrittenTriple", llvm> {
  let Identifiers = ["Text"];
  string Text = text;
}

// The data layout of the target's triple.
class ModuleLayout<list<int> llvm, string text>
    : ProcessorFact<"ModuleLayout", llvm> {
  string Text = text;
}

//===----------------------------------------------------------------------===//
// What the analysis must recognize
//===----------------------------------------------------------------------===//

// A fact about textual IR, for any target, in release `first` and all later ones.
class TextFact<string kind, int first> : ProcessorFact<kind, EveryLLVM> {
  let EveryTarget = true;
  string First = !cast<string>(first);
}

// A word of textual IR that no release before `first` can parse. A `*` at its end
// stands for any further letters. The reader's error then names the release.
class NewWord<int first, string word> : TextFact<"NewWord", first> {
  string Word = word;
}

// A function's attribute that means nothing in text, though the reader of bitcode
// still upgrades it.
class IgnoredInText<int first, string name> : TextFact<"IgnoredInText", first> {
  string Name = name;
}

// Named metadata whose entries mark a function as a kernel with the word `key`.
class KernelList<list<int> llvm, string name, string key>
    : ProcessorFact<"KernelList", llvm> {
  let Identifiers = ["Name", "Key"];
  string Name = name;
  string Key = key;
}

// A kernel's attribute, metadata or KernelList key whose numbers bound the threads
// of a block.
class LaunchBound<list<int> llvm, string name> : ProcessorFact<"LaunchBound", llvm> {
  let Identifiers = ["Name"];
  string Name = name;
}

// Intrinsics that give each lane another value.
class LaneSource<list<int> llvm, string prefix>
    : PrefixFact<"LaneSource", llvm, prefix>;

// The intrinsic that numbers the threads of a block. Each wave has a run of numbers.
class ThreadNumber<list<int> llvm, string prefix>
    : PrefixFact<"ThreadNumber", llvm, prefix>;

// Intrinsics that give every lane of a wave the same value.
class WaveSource<list<int> llvm, string prefix>
    : PrefixFact<"WaveSource", llvm, prefix>;

// Intrinsics that wait for accesses.
class WaitIntrinsic<list<int> llvm, string prefix>
    : PrefixFact<"WaitIntrinsic", llvm, prefix>;

// One of those that, given zero, waits for every store.
class StoreWait<list<int> llvm, string prefix> : PrefixFact<"StoreWait", llvm, prefix>;

// Intrinsics at which the waves of a block wait for each other.
class BlockBarrier<list<int> llvm, string prefix>
    : PrefixFact<"BlockBarrier", llvm, prefix>;

// A barrier that orders no memory, unless fences stand beside it.
class BareBarrier<list<int> llvm, string name> : ProcessorFact<"BareBarrier", llvm> {
  let Identifiers = ["Name"];
  string Name = name;
}

// An intrinsic without operands that is a fence. It orders the rule's Storages, and
// compiles on the processors that meet the rule's conditions.
class FenceIntrinsic<list<int> llvm, string name, Ordering ordering, Scope scope>
    : Fact<"FenceIntrinsic", llvm> {
  let Heeds = ProcessorConditions # ["Storages"];
  let Identifiers = ["Name"];
  string Name = name;
  string Ordering = ordering.Name;
  string Scope = scope.Name;
}
