// The host side of an offloading compiler, so that one front end can use the
// builder for both. Promises make no difference here.

def Host : Target<"host", "x86_64-unknown-linux-gnu"> {
  let AddressSpaces = [AddressSpace<0, 64, [generic]>];
  let SyncScopes = [SyncScope<system, [""]>];
}

def X86_64 : Generation<Host, []>;
def : Processor<"x86-64", X86_64>;

class HostInstruction<string name, list<ResultUse> results = []>
    : Lowering<[i8, i16, i32, i64], name # "{size}", results = results>;

let Target = Host in {
  let Widths = [8] in def : Spelling<"size", "b">;
  let Widths = [16] in def : Spelling<"size", "w">;
  let Widths = [32] in def : Spelling<"size", "l">;
  let Widths = [64] in def : Spelling<"size", "q">;

  def : Native<xchg, [HostInstruction<"xchg">]>;
  def : Native<cmpxchg, [HostInstruction<"cmpxchg">]>;
  def : Native<load, [Lowering<[i8, i16], "movz{size}l">,
                      Lowering<[i32, i64], "mov{size}">]>;
  let Orderings = [monotonic, release] in
    def : Native<store, [HostInstruction<"mov">]>;
  let Orderings = [seq_cst] in def : Native<store, [HostInstruction<"xchg">]>;
  foreach op = [add, sub] in
    def : Native<op, [HostInstruction<"xadd", [used]>,
                      HostInstruction<op.Name, [unused]>]>;
  foreach op = [and, or, xor] in
    def : Native<op, [HostInstruction<op.Name, [unused]>]>;

  // A locked update of the stack. No weaker fence needs an instruction.
  let Ops = [fence], Orderings = [seq_cst] in def : OrderingCode<["orl"]>;
}

include "LLVM/Host/Contents.td"
include "LLVM/Host/Faults.td"
