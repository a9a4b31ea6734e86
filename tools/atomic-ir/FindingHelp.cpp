//===- FindingHelp.cpp - Each kind of finding, for a newcomer -------------===//

#include "FindingHelp.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace atomic_tblgen::detail;

namespace atomic_tblgen::tool {

StringRef explain(FindingKind ID) {
  switch (ID) {
  case FindingKind::UnknownIntrinsic:
    return "LLVM takes an intrinsic that it does not know for an ordinary "
           "function, so the program fails to link or to load.";
  case FindingKind::RemovedIntrinsic:
    return "LLVM's reader may upgrade the call, and then chooses its ordering "
           "and scope. If nothing upgrades it, the program fails to link.";
  case FindingKind::WrongSuffix:
    return "LLVM's reader renames the call after its operands, so it may not "
           "be the overload that was meant.";
  case FindingKind::Unsupported:
    return "llc would crash, hang or refuse, the assembler would refuse, or "
           "the instruction would do something else.";
  case FindingKind::OrderingLost:
    return "Another thread may see this atomic before the accesses that it "
           "should follow, or this thread may read stale data after it.";
  case FindingKind::ScopeLost:
    return "Threads outside the narrower scope may miss the update, or race "
           "with it.";
  case FindingKind::UnknownScope:
    return "llc stops at a scope that it does not know, or ignores it.";
  case FindingKind::CASLoop:
    return "The result is right, but a loop of compare-swaps is much slower "
           "than one instruction when threads contend.";
  case FindingKind::Widened:
    return "The code updates the whole word around the value, so it touches "
           "the neighbouring bytes too.";
  case FindingKind::FlushesDenormals:
    return "The instruction takes very small floats for zero, so the result "
           "may differ from the one that the language defines.";
  case FindingKind::AssumesCoarseGrained:
    return "The instruction may not work on fine-grained or remote memory, "
           "and LLVM does not check for that here.";
  case FindingKind::Misaligned:
    return "A GPU has no atomic for an address that is not a multiple of the "
           "value's size.";
  case FindingKind::PrivateAddress:
    return "The pointer leads to a thread's own stack, which the target's "
           "atomic instructions do not reach.";
  case FindingKind::LibraryCall:
    return "The compiler has left the atomic to a library that no GPU has, so "
           "the program fails to link.";
  case FindingKind::UpdateLost:
    return "LLVM turns an update that leaves the value as it is into a load, "
           "which need not read the latest value.";
  case FindingKind::Platform:
    return "The processor has the instruction, but a driver may refuse to "
           "load the program.";
  case FindingKind::AssemblerLoop:
    return "The PTX has one instruction, but ptxas makes a loop of "
           "compare-swaps of it, which is slow when threads contend.";
  case FindingKind::LaneDeadlock:
    return "The lane that takes the lock waits for the other lanes of its "
           "wave, which wait for the lock, so the kernel hangs.";
  case FindingKind::Reassociated:
    return "llc adds up the operands of a wave before it updates memory, "
           "which rounds differently.";
  case FindingKind::LanesMerged:
    return "llc treats the atomic as the same in all lanes of a wave, so "
           "updates are lost or lanes take the wrong branch.";
  case FindingKind::AsmEffects:
    return "LLVM does not read inline assembly. Unless it is told of the "
           "effects, it may delete the statement or move accesses across it.";
  case FindingKind::UnfencedLock:
    return "Without an acquire and a release, the next owner of the lock may "
           "miss what the last one wrote.";
  case FindingKind::SignLost:
    return "The compiler writes the same call for signed and unsigned values, "
           "and it gives a wrong result for large unsigned ones.";
  case FindingKind::HandLoop:
    return "The loop of compare-swaps does what one atomic operation does, "
           "and is slower when threads contend.";
  case FindingKind::LoopHangs:
    return "A NaN equals nothing, so a loop that waits for two floats to be "
           "equal never ends once memory holds one.";
  case FindingKind::UnfencedBarrier:
    return "The barrier makes threads wait for each other, but one may still "
           "miss what another wrote before it.";
  case FindingKind::SystemCode:
    return "The module holds parts of a library that none of your code uses. "
           "`--system-code` shows each finding there.";
  case FindingKind::Unread:
    return "The checker cannot tell what this statement does, so it may miss "
           "a fault in it or beside it.";
  }
  llvm_unreachable("every kind is handled");
}

std::string getHelp(FindingKind ID) {
  return formatv("{0}\n\nThe alert's message gives the fix, where there is "
                 "one.{1}\n\nTo accept the code as it is, list it with "
                 "`atomic-ir check --write-baseline=FILE`. `--ignore={2}` "
                 "switches this rule off. `docs/check.md` in the manual of "
                 "atomic-tblgen says more.",
                 explain(ID),
                 is(Trait::Repaired, ID)
                     ? " Where correct code exists, the plugin of "
                       "atomic-tblgen and `atomic-ir fix` put it in place."
                     : "",
                 getInfo(ID).Name);
}

} // namespace atomic_tblgen::tool
