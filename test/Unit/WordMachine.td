// A machine that has little but compare-swap on words, and whose LLVM can
// expand nothing. The builder writes every loop itself, and the host runs it.

include "Atomics.td"

def WordMachine : Target<"word-machine", "x86_64-unknown-linux-gnu"> {
  let AddressSpaces = [AddressSpace<0, 64, [generic]>];
  let SyncScopes = [SyncScope<system, [""]>];
}

def Words : Generation<WordMachine, []>;
def : Processor<"words", Words>;

let Target = WordMachine in {
  foreach op = [cmpxchg, load, and, or, xor] in
    def : Native<op, [Lowering<[i32, i64], op.Name>]>;
  let Paths = [looped, widened] in
    def : Fault<Unsupported, [22], "nothing is expanded">;
}
