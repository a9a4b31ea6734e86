// Rules about what an atomic costs, and about the ways to make it cost less. None
// of them changes a result, an ordering or a scope.

// The assembler makes a retry loop of the instruction.
class AssemblerLoop<string why> : TargetRule {
  string Why = why;
}

class ShortcutKind : Word;
// An addition that flushes denormals is exact if the addend is large enough.
def large_addend : ShortcutKind;
// Integer instructions on the bits do fmin and fmax, but for NaNs.
def integer_extremum : ShortcutKind;
// Under same_type_in_word, the addition of a pair does one, with -0.0 beside it.
def packed_pair : ShortcutKind;

// The builder may take this way past a retry loop, where the processor has the
// instructions that it needs.
class Shortcut<ShortcutKind kind> : TargetRule {
  ShortcutKind Kind = kind;
}

// A call that returns an i32. Each operand is a number, or $lanes (a mask of the
// lanes that take part), $value or $lane.
class LaneCall<string callee, list<string> operands = []> {
  string Callee = callee;
  list<string> Operands = operands;
}

// When the first try of a retry loop fails, the lanes that share an address pool
// their operands, and one of them retries for all.
class JointRetry : TargetRule {
  let Orderings = [monotonic]; // No lane's access can order another's.
  LaneCall Self = ?;      // This lane's number.
  LaneCall Active = ?;    // The lanes that run together here.
  LaneCall Match = ?;     // Those of $lanes whose i64 $value is this lane's.
  LaneCall Broadcast = ?; // The i32 $value of $lane. It waits for $lanes.
}

// Some instructions work on `storage` alone. Where they save work, we call
// `intrinsic` on a generic pointer, and branch.
class FasterStorage<Storage storage, string intrinsic, string instruction,
                    string why> : TargetRule {
  let Storages = [generic];
  Storage Tested = storage;
  string Intrinsic = intrinsic;
  string Instruction = instruction;
  string Why = why;
}
