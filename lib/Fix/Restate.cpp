//===- Restate.cpp - Saying what an atomic was meant to be ----------------===//

#include "Fix/Restate.h"
#include "Analysis/Fences.h"
#include "Compat.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Catalog/Subtarget.h"
#include "Core/Plan/Planner.h"
#include "Core/Words/Messages.h"
#include "Core/Words/Operations.h"
#include "Fix/Remedy.h"
#include "IR/GuardBuilder.h"
#include "IR/Modules.h"
#include "IR/Operands.h"
#include "IR/Types.h"
#include "Input/LibraryCalls.h"
#include "Input/SiteNames.h"

using namespace llvm;

namespace atomic_tblgen::detail {

static bool setStorage(Request &Asked, const Value *Pointer,
                       const Subtarget &ST) {
  const auto *Type = dyn_cast<PointerType>(Pointer->getType());
  const AddressSpace *Space =
      Type ? findAddressSpace(getTarget(ST), Type->getAddressSpace()) : nullptr;
  Asked.Storage = Space ? Space->Storage : std::nullopt;
  return Asked.Storage.has_value();
}

std::optional<Plan> planBareAt(Request Asked, const Value *Pointer,
                               const Subtarget &ST, Module &M) {
  if (Pointer && !setStorage(Asked, Pointer, ST))
    return std::nullopt;
  std::optional<Goal> G = expectedToOptional(makeGoal(Asked, ST));
  if (!G || !isValidInIR(*G) || !expectedToOptional(makePlan(*G)))
    return std::nullopt;
  Plan Bare = makeBarePlan(*G);
  if (errorToBool(prepareModule(M, Bare)))
    return std::nullopt;
  return Bare;
}

static void markAsWrapped(Instruction &I, const Call &Meaning) {
  compat::setScope(
      I, I.getContext().getOrInsertSyncScopeID(getMarkingScope(Meaning)));
}

bool shield(Instruction &I, Reader &From, EnumSet<FindingKind> Ignored) {
  if (std::optional<Wrapper> Around = From.findOverstated(I)) {
    markAsWrapped(I, *Around->Meaning);
    return true;
  }
  // Inlining may yet put it next to a fence that orders more.
  if (!isa<FenceInst>(I) || !I.hasMetadata(LLVMContext::MD_mmra) ||
      Ignored.contains(FindingKind::OrderingLost) ||
      !hasFact("FencesMerge", From.getSubtarget()))
    return false;
  IRBuilder<> B(&I);
  for (Instruction *Next : {&I, I.getNextNode()}) {
    B.SetInsertPoint(Next);
    buildBarriers(B, From.getSubtarget(), Barrier{GuardKind::Separator});
  }
  return true;
}

/// Makes an instruction of a wrapper's intrinsic, which is then treated as the
/// other wrappers' atomics are. The call may have lost its sign or be part of a
/// lock, and llc does not follow its pointer.
static std::optional<Restated> restateWrapped(CallBase &Call,
                                              const Intrinsic &Info,
                                              const Subtarget &ST,
                                              EnumSet<FindingKind> Ignored) {
  std::optional<Wrapper> Around = findWrapper(Call, ST);
  if (!Around)
    return std::nullopt;
  const detail::Call &Meaning = *Around->Meaning;
  if (Info.Op != Meaning.Op && Ignored.contains(FindingKind::Unsupported))
    return std::nullopt;
  AtomicOperands Operands =
      sortOperands(Info, SmallVector<Value *, 4>(Call.args()));
  Request Asked;
  Asked.Op = Meaning.Op;
  Asked.Type = toValueType(Call.getType());
  std::optional<Plan> P = Operands.Address ? planBareAt(Asked, Operands.Address,
                                                        ST, *Call.getModule())
                                           : std::nullopt;
  if (!P || errorToBool(checkOperands(Call.getContext(), P->For, Operands)))
    return std::nullopt;
  Restated New{std::nullopt, replaceWith(Call, *P, Operands)};
  markAsWrapped(*New.Accesses.front(), Meaning);
  if (Info.Op != Meaning.Op)
    New.Change = describeMistaken(Meaning, Info.Op,
                                  "an atomicrmw " + getName(Meaning.Op).str());
  return New;
}

static bool isTrue(const Value *V) {
  const auto *Flag = dyn_cast<ConstantInt>(V);
  return Flag && Flag->getBitWidth() == 1 && Flag->isOne();
}

static Problem describeChange(const RemovedIntrinsic &Gone, std::string Done) {
  return {FindingKind::RemovedIntrinsic, Gone.Name.str() + " has been removed",
          std::move(Done)};
}

/// \p I is the call, or the instruction that LLVM's reader made of it.
static std::optional<Restated>
restateAsInstruction(Instruction &I, const RemovedIntrinsic &Gone,
                     const Subtarget &ST) {
  auto *Call = dyn_cast<CallBase>(&I);
  AtomicOperands Operands = getOperands(I);
  Request Asked;
  if (Call && Call->arg_size() > getValuePosition(Gone)) {
    Operands.Address = Call->getArgOperand(0);
    Operands.Val = Call->getArgOperand(getValuePosition(Gone));
    if (Gone.Op == Operation::CmpXchg)
      Operands.Compare = Call->getArgOperand(1);
    Asked.Volatile = isTrue(Call->getArgOperand(Call->arg_size() - 1));
  } else if (!isa<AtomicRMWInst, AtomicCmpXchgInst>(I) || !Gone.Ordering) {
    return std::nullopt;
  }
  Type *Data = Operands.Val->getType();
  if ((Call && Call->getType() != Data) ||
      (Operands.Compare && Operands.Compare->getType() != Data))
    return std::nullopt;
  Asked.Op = Gone.Op;
  Asked.Type = toValueType(Data);
  // Before IR had bfloat, intrinsics took it as i16.
  if (isFloatOp(*Gone.Op) && Asked.Type &&
      Asked.Type->getElement() == ValueType::getInteger(16))
    Asked.Type = ValueType(ValueType::BFloat).getVector(Asked.Type->getLanes());
  Asked.Ordering = Gone.Ordering;
  Asked.Scope = Gone.Scope;
  Asked.Promises = Gone.Promises;
  std::optional<Plan> P =
      planBareAt(Asked, Operands.Address, ST, *I.getModule());
  if (!P)
    return std::nullopt;
  return Restated{describeChange(Gone, describeMeaning(P->For)),
                  replaceWith(I, *P, Operands)};
}

static std::optional<Restated> restateAsSuccessor(CallBase &Call,
                                                  const RemovedIntrinsic &Gone,
                                                  const Subtarget &ST) {
  Catalog Records = ST.getCatalog();
  std::optional<IntrinsicID> ID =
      Records.lookupIntrinsic(Gone.Successor, ST.getLLVM());
  if (!ID)
    return std::nullopt;
  SmallVector<Value *, 8> Args(Call.args());
  bool Flag = !Args.empty() && Args.back()->getType()->isIntegerTy(1) &&
              isTrue(Args.pop_back_val());
  AtomicOperands Operands = sortOperands(getIntrinsics(Records)[*ID], Args);

  Request Asked;
  Asked.Intrinsic = Gone.Successor;
  Asked.Type = toValueType(Call.getType());
  Asked.Used = !Call.use_empty();
  if (!Gone.SuccessorAtZero.empty() && !Operands.Indices.empty() &&
      isZero(Operands.Indices.front())) {
    Asked.Intrinsic = Gone.SuccessorAtZero;
    Operands.Indices.erase(Operands.Indices.begin());
  }
  std::optional<Goal> G = expectedToOptional(makeGoal(Asked, ST));
  if (!G || Args.size() > getIntrinsics(Records)[*ID].Operands.size() ||
      errorToBool(checkOperands(Call.getContext(), *G, Operands)))
    return std::nullopt;
  G->BarePolicy = Flag ? Gone.FlagPolicy : 0;
  std::optional<Plan> P = expectedToOptional(makePlan(*G));
  if (!P || errorToBool(prepareModule(*Call.getModule(), *P)))
    return std::nullopt;
  return Restated{describeChange(Gone, Asked.Intrinsic),
                  replaceWith(Call, *P, Operands)};
}

/// Makes an instruction of a fence's intrinsic that llc cannot compile.
static std::optional<Restated>
restateFence(CallBase &Call, const FenceFacts &Fence, const Subtarget &ST) {
  std::optional<Problem> Found = judgeFenceCall(Call, ST);
  std::optional<Plan> P =
      Found ? planBareAt(Fence.toRequest(), nullptr, ST, *Call.getModule())
            : std::nullopt;
  if (!P)
    return std::nullopt;
  Found->Advice = describeMeaning(P->For);
  return Restated{std::move(Found), replaceWith(Call, *P, {})};
}

/// Makes an instruction at device scope of a call whose name says system scope.
/// One that may have lost its sign stays, and so keeps its warning.
static std::optional<Restated> narrow(CallBase &Call, const Intrinsic *Info,
                                      const Subtarget &ST) {
  Request Asked;
  AtomicOperands Operands;
  if (std::optional<FenceFacts> Fence = readFence(Call, ST)) {
    Asked = Fence->toRequest();
  } else if (Info && Info->HasResult && Info->Op != Operation::Other &&
             !mayStandForUnsigned(*Info, ST) &&
             Info->Operands.size() == Call.arg_size() &&
             Call.arg_size() == 2U + (Info->Op == Operation::CmpXchg)) {
    Operands = sortOperands(*Info, SmallVector<Value *, 4>(Call.args()));
    Asked.Op = Info->Op;
    Asked.Type = toValueType(Call.getType());
    Asked.Ordering = Info->Ordering;
    Asked.Scope = Info->Scope;
    // The call was the instruction itself, with no test before it.
    Asked.Promises = {Promise::IgnoreDenormalMode, Promise::NotPrivate};
  }
  if (Asked.Scope != ScopeKind::System)
    return std::nullopt;
  Asked.Promises.insert(Promise::SingleDevice);
  std::optional<Plan> P =
      planBareAt(Asked, Operands.Address, ST, *Call.getModule());
  if (!P || errorToBool(checkOperands(Call.getContext(), P->For, Operands)))
    return std::nullopt;
  return Restated{describeNarrowing(P->For), replaceWith(Call, *P, Operands),
                  /*IsNarrowed=*/true};
}

std::optional<Restated> restate(Instruction &I, const Site &Written,
                                Reader &From, const FixOptions &Options) {
  const Subtarget &ST = From.getSubtarget();
  Catalog Records = ST.getCatalog();
  auto Mends = [&](FindingKind ID) { return !Options.Ignored.contains(ID); };
  auto *Call = dyn_cast<CallBase>(&I);
  StringRef Name = Call ? getCalleeName(I) : Written.Callee;
  // A wrapper says more of its call than a Removed record can.
  std::optional<IntrinsicID> ID =
      Call ? findIntrinsic(Records, Name) : std::nullopt;
  const Intrinsic *Info = ID ? &getIntrinsics(Records)[*ID] : nullptr;
  if (Info)
    if (std::optional<Restated> New =
            restateWrapped(*Call, *Info, ST, Options.Ignored))
      return New;
  if (const RemovedIntrinsic *Gone =
          Name.empty() ? nullptr : findRemoved(Records, Name, ST.getLLVM())) {
    if (!Mends(FindingKind::RemovedIntrinsic))
      return std::nullopt;
    if (Gone->Op)
      return restateAsInstruction(I, *Gone, ST);
    return Call ? restateAsSuccessor(*Call, *Gone, ST) : std::nullopt;
  }
  if (!Call)
    return std::nullopt;
  if ((Options.Promises | From.getPromises(I)).contains(Promise::SingleDevice))
    if (std::optional<Restated> New = narrow(*Call, Info, ST))
      return New;
  if (Info)
    return std::nullopt;
  if (std::optional<FenceFacts> Fence = readFence(I, ST))
    return Mends(FindingKind::Unsupported) ? restateFence(*Call, *Fence, ST)
                                           : std::nullopt;
  if (Call->isInlineAsm())
    return Mends(FindingKind::AsmEffects) ? restateAssembly(*Call, From)
                                          : std::nullopt;
  if (isElementwiseCopy(Name))
    return Mends(FindingKind::Unsupported) ? restateElementwiseCopy(*Call)
                                           : std::nullopt;
  return Mends(FindingKind::LibraryCall) ? restateLibraryCall(*Call, ST)
                                         : std::nullopt;
}

} // namespace atomic_tblgen::detail
