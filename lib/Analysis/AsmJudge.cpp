//===- AsmJudge.cpp - The problems of inline assembly ---------------------===//

#include "Analysis/AsmJudge.h"
#include "Analysis/Advice.h"
#include "Analysis/Fences.h"
#include "Analysis/Guards.h"
#include "Analysis/Phrases.h"
#include "Core/Plan/Diagnosis.h"
#include "Core/Words/Messages.h"
#include "IR/Operands.h"
#include "Input/ModuleReader.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace atomic_tblgen::detail {

std::optional<Problem> judgeEffects(const CallBase &Call, Reader &From) {
  const InlineAsm &Asm = *getAssembly(Call);
  // The optimizer goes by the call's attributes, and llc by the assembly's own.
  bool IsKept = Call.mayWriteToMemory() &&
                (Asm.hasSideEffects() || clobbersMemory(Asm) ||
                 StringRef(Asm.getConstraintString()).contains("=*m"));
  bool HoldsAccesses =
      clobbersMemory(Asm) &&
      isModAndRefSet(Call.getMemoryEffects().getModRef(IRMemLocation::Other));
  for (const AsmAtomic &Each :
       From.getAssembly().read(Asm, From.getSubtarget()).Atomics) {
    if (!IsKept)
      return Problem(
          FindingKind::AsmEffects,
          compose("the inline assembly has {0}, but LLVM is not told that it "
                  "has a side effect or writes memory, and so may delete it, "
                  "move it or merge two",
                  quote(Each.Mnemonic)));
    if (!HoldsAccesses && Each.Meaning &&
        isStrongerThanMonotonic(Each.Meaning->Ordering))
      return Problem(
          FindingKind::AsmEffects,
          compose("the inline assembly has {0}, but LLVM is not told that it "
                  "clobbers memory, and so may move other accesses across it",
                  quote(Each.Mnemonic)));
  }
  return std::nullopt;
}

static Case toCase(const AsmMeaning &Meaning, const Subtarget &ST) {
  Case C;
  C.Arch = &getTarget(ST);
  C.Variant = getVariant(ST);
  C.Op = Meaning.Op;
  C.Type = Meaning.Type;
  C.Storage = Meaning.Storage;
  C.Dim = Meaning.Dim;
  C.Ordering = Meaning.Ordering;
  C.Scope = Meaning.Scope;
  C.Used = Meaning.findOperand("$result").has_value();
  C.Path = Meaning.Path;
  return C;
}

/// A request for what the instruction does, with its caveats as promises.
static Request toRequest(const AsmMeaning &Meaning, const Subtarget &ST) {
  Case C = toCase(Meaning, ST);
  Request Asked = FenceFacts{C.Ordering, C.Scope}.toRequest();
  if (C.Op == Operation::Fence)
    return Asked;
  Asked.Op = C.Op;
  Asked.Type = C.Type;
  Asked.Storage = C.Storage;
  Asked.Dim = C.Dim;
  Asked.Used = C.Used;
  if (C.Path == PathKind::Called)
    Asked.Instruction = Meaning.Named;
  for (const Caveat *Rule : findCaveats(C))
    Asked.Promises = Asked.Promises | Rule->LiftedBy;
  return Asked;
}

static bool isAssembled(const AsmMeaning &Meaning, const Subtarget &ST) {
  if (!Meaning.Variants[getVariant(ST)])
    return false;
  // A limit that a later release lifts is LLVM's, and not the assembler's.
  return none_of(getTarget(ST).Limits, [&](const Limit &Rule) {
    auto Holds = [&](const Subtarget &On) {
      Case C = toCase(Meaning, On);
      // A vector is loaded or stored element by element.
      if (C.Op == Operation::Load || C.Op == Operation::Store)
        C.Type = C.Type.getElement();
      return matches(Rule.When, C);
    };
    return Rule.Finding == FindingKind::Unsupported && Holds(ST) &&
           all_of(getLaterReleases(ST), Holds);
  });
}

static Problem describeRefusal(const AsmAtomic &Written, const Subtarget &ST,
                               const Audience &For) {
  auto Has = [&](const Subtarget &Other) {
    return isAssembled(*Written.Meaning, Other);
  };
  Sentence Instruction(Topic::Atomic, quote(Written.Mnemonic),
                       "the instruction");
  Problem Found(FindingKind::Unsupported,
                compose("{0} has no {1}", mention(ST), Instruction));
  std::vector<Subtarget> Others = getLaterVersions(ST);
  auto Enough = find_if(Others, Has);
  if (Enough != Others.end()) {
    Found.What = compose("{0} needs {1}", Instruction, mentionLater(*Enough));
  } else {
    Others = getRepresentatives(ST.getCatalog(), getProcessor(ST).Target,
                                ST.getLLVM());
    Enough = find_if(Others, Has);
  }
  SmallVector<std::string, 2> Ways;
  if (Enough != Others.end())
    Ways.push_back("compile for " + describe(*Enough));
  if (std::string Code = suggestBuilder(toRequest(*Written.Meaning, ST), ST);
      !Code.empty() && !For.InHeader)
    Ways.push_back(Code);
  Found.Advice = join(Ways, ", or ");
  return Found;
}

const std::optional<Problem> &AsmJudge::getRefusal(const AsmAtomic &Written,
                                                   const Audience &For) {
  const Subtarget &ST = From.getSubtarget();
  auto [Entry, IsNew] = Refusals.try_emplace({Written.Meaning, &ST, For});
  if (IsNew && Written.Meaning && !isAssembled(*Written.Meaning, ST))
    Entry->second = describeRefusal(Written, ST, For);
  return Entry->second;
}

ProblemList AsmJudge::findRefusals(const CallBase &Call, const Audience &For) {
  ProblemList Problems;
  for (const AsmAtomic &Each :
       From.getAssembly().read(*getAssembly(Call), From.getSubtarget()).Atomics)
    if (const std::optional<Problem> &Found = getRefusal(Each, For))
      Problems.push_back(*Found);
  return Problems;
}

/// Such a function may keep a pointer from the instructions that it is wrong
/// for, as libcu++ and our own code do.
bool AsmJudge::testsAddresses(const Function &F) {
  const Subtarget &ST = From.getSubtarget();
  auto IsTest = [&](const Instruction &I) {
    const InlineAsm *Asm = getAssembly(I);
    return any_of(concat<const AddressTest>(getTarget(ST).AddressTests,
                                            getTarget(ST).Speed.FasterStorages),
                  [&](const AddressTest &Rule) {
                    return Asm ? is_contained(
                                     From.getAssembly().read(*Asm, ST).Others,
                                     Rule.Instruction)
                               : getCalleeName(I) == Rule.Intrinsic;
                  });
  };
  auto [Entry, IsNew] = TestsAddresses.try_emplace(&F);
  if (IsNew)
    Entry->second = any_of(instructions(F), IsTest);
  return Entry->second;
}

/// The problem of an instruction that gets a pointer into the wrong memory.
static std::optional<Problem> judgeAddress(const Case &C, const Origin &From,
                                           StringRef Mnemonic) {
  for (const AddressTest &Rule : C.Arch->AddressTests)
    if (Rule.Finding == FindingKind::PrivateAddress &&
        From.Seen.contains(Rule.Tested) && matches(Rule.When, C))
      return Problem(*Rule.Finding,
                     compose("the pointer can lead to {0} memory: {1}",
                             getName(Rule.Tested), Rule.Why),
                     "use global or shared memory");
  // Inside the window of a cluster, a block's own addresses stay valid.
  auto IsShared = [](StorageKind Storage) {
    return Storage == StorageKind::Shared ||
           Storage == StorageKind::ClusterShared;
  };
  std::optional<StorageKind> Only = From.getOnly();
  if (C.Storage == StorageKind::Generic || !Only ||
      IsShared(*Only) == IsShared(C.Storage))
    return std::nullopt;
  return Problem(
      FindingKind::Unsupported,
      compose("{0} works on {1} memory, but the pointer leads to {2} memory",
              quote(Mnemonic), getName(C.Storage), getName(*Only)));
}

void AsmJudge::judgeAccess(const AsmAtomic &Written, const CallBase &Call,
                           const Audience &For, ProblemList &Problems) {
  const Subtarget &ST = From.getSubtarget();
  AsmAccess Access(Written, Call);
  Case C = toCase(Access, ST);
  C.Promises = From.getPromises(Call);
  if (Access.Address) {
    Origin Leads = findOrigin(Access.Address, ST, Finished::Module,
                              &From.getWaves().Origins);
    std::optional<Problem> Found = judgeAddress(C, Leads, Written.Mnemonic);
    if (Found && !testsAddresses(*Call.getFunction()))
      return Problems.push_back(std::move(*Found));
    if (C.Storage == StorageKind::Generic)
      C.Storage = Leads.getOnly().value_or(C.Storage);
  }
  for (const Caveat *Rule : findCaveats(C))
    if (Rule->LiftedBy.contains(Promise::IgnoreDenormalMode) &&
        !(Access.Val && isLargeAddend(Access.Val)))
      Problems.emplace_back(
          FindingKind::FlushesDenormals, Rule->Why,
          suggestAboutFlushing(C, "write a compare-swap loop", For));
  diagnoseInstruction(C, Written.Mnemonic, Problems);
}

ProblemList AsmJudge::judge(const CallBase &Call, const Audience &For) {
  ProblemList Problems = findRefusals(Call, For);
  if (std::optional<Problem> Found = judgeEffects(Call, From)) {
    Found->Advice =
        formatv("give it {0}, or {1}",
                For.writesIR() ? "sideeffect, ~{memory} and no memory attribute"
                               : "volatile and a \"memory\" clobber",
                suggestPass(For));
    Problems.push_back(std::move(*Found));
  }
  for (const AsmAtomic &Each :
       From.getAssembly().read(*getAssembly(Call), From.getSubtarget()).Atomics)
    if (!Each.Meaning)
      Problems.emplace_back(
          FindingKind::Unread,
          compose("no record describes {0} with these operands, so it is not "
                  "judged",
                  quote(Each.Mnemonic)));
    else if (Each.Meaning->Op != Operation::Fence && !getRefusal(Each, For))
      judgeAccess(Each, Call, For, Problems);
  return Problems;
}

const Goal *AsmJudge::getFence(const CallBase &Call) {
  const Subtarget &ST = From.getSubtarget();
  std::optional<FenceFacts> Fence = readFence(Call, ST, From.getAssembly());
  if (!Fence || reachesNoAlias(Call, ST))
    return nullptr;
  auto [Entry, IsNew] =
      Fences.try_emplace({&ST, unsigned(Fence->Ordering), Fence->Scope});
  if (IsNew)
    Entry->second = expectedToOptional(makeGoal(Fence->toRequest(), ST));
  return Entry->second ? &*Entry->second : nullptr;
}

} // namespace atomic_tblgen::detail
