// What LLVM's own passes do to an atomic, on every target.

let EveryTarget = true in {

// AtomicExpand.
let Ops = [and, or, xor] in def : ExpandsTo<[22], widened>;
let Ops = [store] in def : ExpandsTo<[22], looped, [xchg]>;
def : ExpandsTo<[22], looped, [cmpxchg]>;

// InstCombine.
let Classes = [Integers, Floats], Unless = [volatile_access] in {
  // An operand that changes nothing.
  let Ops = [add, sub, xor, and, min, max, umin, umax] in
    def : FoldsTo<[22], or, identity = true>;
  let Ops = [fsub] in def : FoldsTo<[22], fadd>;
  // One that decides the result alone: `and 0`, `fmax +inf`, `fadd nan`.
  let Ops = [and, or, min, max, umin, umax, fadd, fsub, fmin, fmax] in
    def : FoldsTo<[22], xchg>;
}

// Type legalization. Each target's records say where it fails outright.
let Ops = [load, store], Classes = [Vectors], ElementWidths = [1, 2, 4] in
  def : Fault<Slower, [22], "llc takes apart a vector of sub-byte elements">;

} // EveryTarget
