//===- RestateLibraryCall.cpp - From libatomic to instructions ------------===//

#include "Fix/Restate.h"
#include "IR/Blocks.h"
#include "IR/Modules.h"
#include "IR/NewerIR.h"
#include "Input/LibraryCalls.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;

namespace atomic_tblgen::detail {

namespace {

/// A call's arguments by what they are for. Each is null if it has none such.
struct Arguments {
  uint64_t Bytes = 0;
  bool Returns = false; ///< A value that something reads.
  const Use *Object = nullptr;
  const Use *Expected = nullptr;
  const Use *Val = nullptr;
  const Use *Result = nullptr;
  const Use *Ordering = nullptr;
  const Use *Failure = nullptr;
};

} // namespace

/// None if the call has another signature, or a size that is no constant.
static std::optional<Arguments> readArguments(const CallBase &Call,
                                              const LibraryCall &Known) {
  ArrayRef<Use> Rest(Call.arg_begin(), Call.arg_end());
  bool Fits = true;
  auto Take = [&](bool IsPointer, unsigned Bits = 0) -> const Use * {
    Type *Ty = Rest.empty() ? nullptr : Rest.front()->getType();
    Fits = Fits && Ty &&
           (IsPointer ? Ty->isPointerTy()
            : Bits    ? Ty->isIntegerTy(Bits)
                      : Ty->isIntegerTy());
    return Fits ? std::exchange(Rest, Rest.drop_front()).begin() : nullptr;
  };

  Arguments Args;
  if (Known.Op == Operation::Fence)
    return Rest.empty() && Call.use_empty() ? std::optional(Args)
                                            : std::nullopt;
  Args.Bytes = Known.Bytes;
  bool InMemory = Known.Bytes == 0;
  if (InMemory) {
    const Use *Size = Take(false);
    const auto *Constant = Size ? dyn_cast<ConstantInt>(Size->get()) : nullptr;
    Args.Bytes = Constant ? Constant->getLimitedValue() : 0;
    if (Args.Bytes == 0 || Args.Bytes > LibraryCall::MaxBytes)
      return std::nullopt;
  }
  unsigned Bits = Args.Bytes * 8;
  Args.Object = Take(true);
  if (Known.Op == Operation::CmpXchg)
    Args.Expected = Take(Known.TakesOrdering, Bits);
  if (Known.Op != Operation::Load &&
      (Known.TakesOrdering || Known.Op != Operation::Store))
    Args.Val = Take(InMemory, Bits);
  if (InMemory && (Known.Op == Operation::Load || Known.Op == Operation::Xchg))
    Args.Result = Take(true);
  if (Known.TakesOrdering)
    Args.Ordering = Take(false);
  if (Known.TakesOrdering && Known.Op == Operation::CmpXchg)
    Args.Failure = Take(false);

  Type *Result = Call.getType();
  bool ResultFits = Known.Result == LibraryCall::Success
                        ? Result->isIntegerTy()
                        : !InMemory && Known.Op != Operation::Store &&
                              Result->isIntegerTy(Bits);
  if (!Fits || !Rest.empty() || !(ResultFits || Call.use_empty()))
    return std::nullopt;
  // A debugger may read what nothing else does.
  Args.Returns = ResultFits && (!Call.use_empty() || Call.isUsedByMetadata());
  return Args;
}

/// seq_cst serves for one that is not known, or that the operation cannot have.
static AtomicOrdering readOrdering(const Use *Arg, Operation Op) {
  const auto *Constant = Arg ? dyn_cast<ConstantInt>(Arg->get()) : nullptr;
  auto Is = [&](AtomicOrderingCABI Which) {
    return Constant && Constant->equalsInt(unsigned(Which));
  };
  bool Reads = Op != Operation::Store;
  bool Writes = Op != Operation::Load;
  if (Is(AtomicOrderingCABI::relaxed))
    return AtomicOrdering::Monotonic;
  if (Reads &&
      (Is(AtomicOrderingCABI::consume) || Is(AtomicOrderingCABI::acquire)))
    return AtomicOrdering::Acquire;
  if (Writes && Is(AtomicOrderingCABI::release))
    return AtomicOrdering::Release;
  if (Reads && Writes && Is(AtomicOrderingCABI::acq_rel))
    return AtomicOrdering::AcquireRelease;
  return AtomicOrdering::SequentiallyConsistent;
}

static Align getAlignment(const CallBase &Call, const Use &Pointer) {
  return std::max(
      Call.getParamAlign(Call.getArgOperandNo(&Pointer)).valueOrOne(),
      getKnownAlignment(Pointer, Call.getDataLayout()));
}

/// libatomic would take a lock for a misaligned object. We have none to take.
static void trapUnlessAligned(IRBuilderBase &B, Value *Pointer,
                              uint64_t Bytes) {
  Value *Low =
      B.CreateAnd(B.CreatePtrToInt(Pointer, B.getInt32Ty()), Bytes - 1);
  Value *IsAligned = B.CreateIsNull(Low);
  BasicBlock *Aligned = splitHere(B, "aligned");
  BasicBlock *Misaligned = addBlock(Aligned, "misaligned");
  B.CreateCondBr(IsAligned, Aligned, Misaligned,
                 MDBuilder(B.getContext()).createLikelyBranchWeights());
  B.SetInsertPoint(Misaligned);
  // After a trap llc adds a convergent call that has no token. A store to the
  // null address stops the kernel too.
  if (findSurroundings(*Aligned->getParent())
          .contains(Circumstance::ConvergenceTokens)) {
    B.CreateStore(B.getInt8(0), ConstantPointerNull::get(B.getPtrTy()),
                  /*isVolatile=*/true);
    B.CreateBr(Aligned);
  } else {
    B.CreateIntrinsic(llvm::Intrinsic::trap, ArrayRef<Type *>(), {});
    B.CreateUnreachable();
  }
  continueIn(B, Aligned);
}

/// After a success another thread may own that memory.
static void storeIfFailed(IRBuilderBase &B, Outcome Swap, Value *Pointer,
                          Align Alignment) {
  BasicBlock *Done = splitHere(B, "exchanged");
  BasicBlock *Failed = addBlock(Done, "failed");
  B.CreateCondBr(Swap.Success, Done, Failed);
  B.SetInsertPoint(Failed);
  B.CreateAlignedStore(Swap.Old, Pointer, Alignment);
  B.CreateBr(Done);
  continueIn(B, Done);
}

/// Returns what the call returned, if that is used.
static Value *build(Replacer &Place, const Plan &P, CallBase &Call,
                    const LibraryCall &Known, const Arguments &Args) {
  IRBuilderBase &B = Place.getBuilder();
  auto Read = [&](const Use *Arg) -> Value * {
    if (!Arg || !Arg->get()->getType()->isPointerTy())
      return Arg ? Arg->get() : nullptr;
    return B.CreateAlignedLoad(B.getIntNTy(Args.Bytes * 8), *Arg,
                               getAlignment(Call, *Arg));
  };
  AtomicOperands Operands;
  Operands.Address = Args.Object ? Args.Object->get() : nullptr;
  Operands.Compare = Read(Args.Expected);
  Operands.Val = Read(Args.Val);
  if (Known.Op == Operation::Store && !Operands.Val)
    Operands.Val = B.getIntN(Args.Bytes * 8, 0);

  Outcome Built = Place.build(P, Operands);
  if (Args.Result)
    B.CreateAlignedStore(Built.Old, *Args.Result,
                         getAlignment(Call, *Args.Result));
  if (Args.Failure)
    storeIfFailed(B, Built, *Args.Expected, getAlignment(Call, *Args.Expected));
  if (!Args.Returns)
    return nullptr;
  if (Known.Result == LibraryCall::Success)
    return B.CreateZExt(Built.Success, Call.getType());
  if (Known.Result == LibraryCall::NewValue)
    return buildAtomicRMWValue(*toBinOp(getName(Known.Op)), B, Built.Old,
                               Operands.Val);
  return Built.Old;
}

std::optional<Restated> restateLibraryCall(CallBase &Call,
                                           const Subtarget &ST) {
  std::string Name = getCalleeName(Call).str();
  std::optional<LibraryCall> Known = parseLibraryCall(Name);
  if (!Known || Known->Op == Operation::Other ||
      !cast<Function>(Call.getCalledOperand())->isDeclaration())
    return std::nullopt;
  std::optional<Arguments> Args = readArguments(Call, *Known);
  if (!Args || judgeAlignment(Call, *Known))
    return std::nullopt;

  Request Asked;
  Asked.Op = Known->Op;
  if (Args->Object)
    Asked.Type = ValueType::getInteger(Args->Bytes * 8);
  Asked.Ordering = readOrdering(Args->Ordering, Known->Op);
  if (Known->Op == Operation::Store && !Known->TakesOrdering)
    Asked.Ordering = AtomicOrdering::Release;
  if (Args->Failure)
    Asked.FailureOrdering = readOrdering(Args->Failure, Operation::Load);
  Asked.Used = Args->Returns || Args->Result || Args->Failure;
  std::optional<Plan> P =
      planBareAt(Asked, Args->Object ? Args->Object->get() : nullptr, ST,
                 *Call.getModule());
  if (!P)
    return std::nullopt;

  Problem Change{
      FindingKind::LibraryCall, Name + " is in libatomic, which a GPU lacks",
      formatv("a {0} {1}", getName(P->For.Ordering), P->For.getOpName())};
  Replacer Place(Call);
  if (Args->Object && Known->Bytes == 0 &&
      getAlignment(Call, *Args->Object) < Args->Bytes) {
    trapUnlessAligned(Place.getBuilder(), *Args->Object, Args->Bytes);
    Change.Advice += formatv(
        ", after a trap for an address that is not aligned to {0} bytes",
        Args->Bytes);
  }
  return Restated{std::move(Change),
                  Place.finish(build(Place, *P, Call, *Known, *Args))};
}

} // namespace atomic_tblgen::detail
