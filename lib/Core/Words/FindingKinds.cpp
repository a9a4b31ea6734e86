//===- FindingKinds.cpp - What each kind of finding means -----------------===//

#include "Core/Words/FindingKinds.h"
#include "Core/Words/WordTable.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace atomic_tblgen::detail {

#define KIND(ID, Name, Severity, Summary, ...)                                 \
  {FindingKind::ID, #ID, Name, SeverityKind::Severity, {__VA_ARGS__}, Summary}

static constexpr FindingInfo Kinds[] = {
    KIND(UnknownIntrinsic, "unknown-intrinsic", Error,
         "LLVM has no intrinsic of this name, so the symbol stays undefined",
         Trait::Repaired),
    KIND(RemovedIntrinsic, "removed-intrinsic", Warning,
         "Only an earlier LLVM had this intrinsic", Trait::Repaired),
    KIND(WrongSuffix, "wrong-suffix", Warning,
         "The types in an intrinsic's name are not those of its operands", ),
    KIND(Unsupported, "unsupported", Error,
         "The atomic cannot be compiled to correct code", Trait::Fatal,
         Trait::Repaired),
    KIND(OrderingLost, "ordering-lost", Error,
         "The code has a weaker ordering than was asked for", Trait::Weakens,
         Trait::Repaired),
    KIND(ScopeLost, "scope-lost", Error,
         "The code has a narrower scope than was asked for", Trait::Weakens,
         Trait::Repaired),
    KIND(UnknownScope, "unknown-scope", Error,
         "The target has no scope of this name", Trait::Repaired),
    KIND(CASLoop, "cas-loop", Warning, "LLVM builds a retry loop", ),
    KIND(Widened, "widened", Warning, "The access is wider than its type", ),
    KIND(FlushesDenormals, "flushes-denormals", Warning,
         "The code flushes denormals, and nothing allows that", Trait::Weakens,
         Trait::Repaired),
    KIND(AssumesCoarseGrained, "assumes-coarse-grained", Note,
         "The instruction needs a promise that was not made", Trait::Weakens),
    KIND(Misaligned, "misaligned", Error,
         "The atomic is below its natural alignment", Trait::Fatal,
         Trait::Repaired),
    KIND(PrivateAddress, "private-address", Error,
         "The atomic is on a stack, where the target cannot do it",
         Trait::Fatal, Trait::Weakens, Trait::Repaired),
    KIND(LibraryCall, "library-call", Error,
         "The atomic calls libatomic, which a GPU lacks", Trait::Repaired),
    KIND(UpdateLost, "update-lost", Warning,
         "An update that changes nothing becomes a load", Trait::Weakens,
         Trait::Repaired),
    KIND(Platform, "platform", Warning,
         "The code is right for the chip, but some drivers are reported to "
         "refuse it", ),
    KIND(AssemblerLoop, "assembler-loop", Note,
         "The assembler builds a retry loop", ),
    KIND(LaneDeadlock, "lane-deadlock", Warning,
         "Lanes that run in step wait for each other in a loop", ),
    KIND(Reassociated, "reassociated", Note,
         "A sum of floats is taken in another order", Trait::OnRequest),
    KIND(LanesMerged, "lanes-merged", Error,
         "One lane's update or result stands for those of a whole wave",
         Trait::Weakens, Trait::Repaired),
    KIND(AsmEffects, "asm-effects", Error,
         "An atomic in inline assembly lacks the side effect or the memory "
         "clobber that it needs",
         Trait::Weakens, Trait::Repaired),
    KIND(UnfencedLock, "unfenced-lock", Warning,
         "A lock is taken or released with no ordering", ),
    KIND(SignLost, "sign-lost", Warning,
         "A maximum or minimum compares as signed, and may have been unsigned "
         "in the source", ),
    KIND(HandLoop, "hand-loop", Warning,
         "A retry loop in the source, for which there is faster code", ),
    KIND(LoopHangs, "loop-hangs", Warning,
         "A retry loop compares floats, and so never ends on a NaN", ),
    KIND(UnfencedBarrier, "unfenced-barrier", Warning,
         "Memory is shared across a barrier that orders nothing", ),
    KIND(SystemCode, "system-code", Note,
         "A library has findings where no line of yours leads", ),
    KIND(Unread, "unread", Note,
         "Inline assembly has an atomic that no record describes",
         Trait::OnRequest),
};

#undef KIND

static constexpr bool isInOrder() {
  for (size_t Index = 0; Index < std::size(Kinds); ++Index)
    if (size_t(Kinds[Index].ID) != Index)
      return false;
  return true;
}
static_assert(isInOrder(), "getInfo indexes the table by kind");

ArrayRef<FindingInfo> getFindingKinds() { return Kinds; }

template <> ArrayRef<Word<FindingKind>> words<FindingKind>() {
  static const auto All = map_to_vector<0>(Kinds, [](const FindingInfo &Each) {
    return Word<FindingKind>{Each.ID, Each.Name, Each.Enumerator};
  });
  return All;
}

Expected<EnumSet<FindingKind>> parseFindingKinds(ArrayRef<std::string> Names) {
  EnumSet<FindingKind> Named;
  for (StringRef Name : Names) {
    Expected<FindingKind> ID = parseWord<FindingKind>("finding", Name.trim());
    if (!ID)
      return ID.takeError();
    Named.insert(*ID);
  }
  return Named;
}

} // namespace atomic_tblgen::detail
