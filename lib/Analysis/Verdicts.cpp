//===- Verdicts.cpp - What llc will get wrong -----------------------------===//

#include "Analysis/Verdicts.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Catalog/Overloads.h"
#include "Core/Catalog/Subtarget.h"
#include "Core/Plan/Diagnosis.h"
#include "Core/Plan/Exposure.h"
#include "Core/Words/Messages.h"
#include "IR/Types.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;

namespace atomic_tblgen::detail {

bool isExcused(FindingKind ID, const AtomicFacts &Facts) {
  if (ID == FindingKind::FlushesDenormals)
    return Facts.AddsLargeConstant;
  return Facts.Ordering == AtomicOrdering::Unordered &&
         (ID == FindingKind::ScopeLost || ID == FindingKind::OrderingLost);
}

/// Follows a generic pointer as far as llc will, and then as far as we can.
static ProblemList diagnoseWhereItLeads(Goal G, const AtomicFacts &Facts) {
  G.Storage = Facts.From.Inferred.value_or(G.Storage);
  ProblemList Found = diagnose(G, Facts.Escaped, Facts.Doubts);
  if (G.Storage != StorageKind::Generic || hasFatal(Found))
    return Found;

  // llc writes a generic instruction, but these two depend on the memory.
  if (std::optional<StorageKind> Only = Facts.From.getOnly()) {
    Goal There = G;
    There.Storage = *Only;
    ProblemList Real = diagnose(There, Facts.Escaped);
    erase_if(Found, [&](const Problem &Each) {
      return is_contained(
                 {FindingKind::ScopeLost, FindingKind::FlushesDenormals},
                 Each.ID) &&
             !has(Real, Each.ID);
    });
  }
  for (const AddressTest *Test : findAddressTests(G))
    if (Facts.From.Seen.contains(Test->Tested))
      Found.emplace_back(*Test->Finding,
                         compose("the pointer can lead to {0} memory: {1}",
                                 getName(Test->Tested), Test->Why));
  return Found;
}

ProblemList judgeInstruction(const AtomicFacts &Facts) {
  const Target &Arch = getTarget(*Facts.ST);
  if (!findSyncScope(Arch, Facts.Scope))
    return {{FindingKind::UnknownScope,
             compose("{0} has no scope named {1}: llc stops, or ignores it",
                     Arch.Name, quote(Facts.Scope))}};
  Expected<Request> Asked = Facts.toRequest();
  Expected<Goal> G = Asked ? Facts.toGoal(*Asked) : Asked.takeError();
  if (!G)
    return {{FindingKind::Unsupported, takeReason(G.takeError())}};

  ProblemList Problems = diagnoseWhereItLeads(*G, Facts);
  erase_if(Problems,
           [&](const Problem &Each) { return isExcused(Each.ID, Facts); });
  if (AtomicFacts Meant = Facts;
      has(Problems, FindingKind::ScopeLost) && Meant.narrow() &&
      !has(judgeInstruction(Meant), FindingKind::ScopeLost))
    erase_if(Problems, [](const Problem &Each) {
      return Each.ID == FindingKind::ScopeLost;
    });
  for (Problem &Each : Problems)
    if (Each.ID == FindingKind::CASLoop && !Facts.DeadAttribute.empty())
      Each.What +=
          compose("; the attribute \"{0}\" no longer does anything about that",
                  Facts.DeadAttribute);
  return Problems;
}

const Intrinsic &CallFacts::getInfo() const {
  return getIntrinsics(ST->getCatalog())[ID];
}

const OperationCode *CallFacts::getCode() const {
  return findCode(getInfo(), Number);
}

static bool hasUnknownCode(const CallFacts &Facts) {
  return !Facts.getInfo().OpField.Codes.empty() && !Facts.getCode();
}

std::optional<Overload> CallFacts::resolve() const {
  return hasUnknownCode(*this) ? std::nullopt
                               : tryResolve(*ST, ID, Types, Used, getCode());
}

Request CallFacts::toRequest() const {
  const Intrinsic &Info = getInfo();
  Request Asked;
  Asked.LLVM = ST->getLLVM();
  Asked.CPU = ST->getCPU();
  Asked.Features = getRelevantFeatures(*ST);
  Asked.Intrinsic = mangle(Info, Types);
  Asked.Used = Used;
  Asked.Promises = Promises;
  if (!Info.OpField.Codes.empty())
    Asked.Immediates[Info.OpField.Name.str()] = Number;
  if (Info.Data.isOverloaded())
    Asked.Type = Info.Data.get(Types);
  for (auto [Slot, Type] : zip_equal(Info.Slots, Types))
    if (Slot.Use == Role::Index)
      Asked.CoordType = Type;
  return Asked;
}

std::optional<Request> CallFacts::toPortableRequest() const {
  const Intrinsic &Info = getInfo();
  Request Asked = toRequest();
  Asked.Op = getOperation(Info, getCode());
  if (!Asked.Type || Asked.Op == Operation::Other ||
      findOperand(Info, Role::Pointer))
    return std::nullopt;
  Asked.Intrinsic.clear();
  Asked.Immediates.clear();
  Asked.Storage = getTables(ST->getCatalog()).Overloads[ID].front().Storage;
  Asked.Dim = Info.Dim;
  Asked.Ordering = AtomicOrdering::Monotonic;
  Asked.Scope = Info.Scope.value_or(ScopeKind::Device);
  return Asked;
}

const ConstantInt *findCodeNumber(const CallBase &Call, const Intrinsic &Info) {
  if (Info.OpField.Codes.empty() || Info.OpField.Operand >= Call.arg_size())
    return nullptr;
  return dyn_cast<ConstantInt>(Call.getArgOperand(Info.OpField.Operand));
}

std::optional<CallFacts> readCall(const CallBase &Call, IntrinsicID ID,
                                  const Reader &From) {
  CallFacts Facts{&From.getSubtarget(),   ID, {}, !Call.use_empty(),
                  From.getPromises(Call), 0};
  const Intrinsic &Info = Facts.getInfo();
  const ConstantInt *Number = findCodeNumber(Call, Info);
  Facts.Number = Number ? Number->getLimitedValue() : 0;
  Facts.Types.resize(Info.Slots.size());
  auto Fits = [&](const TypeRef &Wanted, const Value *Given) {
    std::optional<ValueType> Type = toValueType(Given->getType());
    if (Type && Wanted.isOverloaded() && Facts.Types[Wanted.Slot].isVoid())
      Facts.Types[Wanted.Slot] = *Type;
    return Type == Wanted.get(Facts.Types);
  };
  if (Call.arg_size() != Info.Operands.size() ||
      !Fits(Info.HasResult ? Info.Data : TypeRef(), &Call))
    return std::nullopt;
  for (auto [Op, Arg] : zip_equal(Info.Operands, Call.args()))
    if (!Fits(Op.Type, Arg))
      return std::nullopt;
  // The verifier does not see to this in an intrinsic that our LLVM lacks.
  if (!Info.OpField.Codes.empty() && !Number)
    return std::nullopt;
  return Facts;
}

std::optional<Problem> judgeCall(const CallFacts &Facts) {
  const Subtarget &ST = *Facts.ST;
  if (hasUnknownCode(Facts))
    return Problem(FindingKind::Unsupported,
                   explainUnknownCode(Facts.getInfo(), Facts.Number));
  if (!Facts.resolve())
    return Problem(
        FindingKind::Unsupported,
        explainRefusal(ST, Facts.ID, Facts.Types, Facts.Used, Facts.getCode()));
  std::optional<Goal> G = expectedToOptional(makeGoal(Facts.toRequest(), ST));
  return G ? diagnoseCall(*G) : std::nullopt;
}

Problem describeMistaken(const Call &Meaning, Operation Written,
                         std::string Advice) {
  return {FindingKind::Unsupported,
          compose("{0} means {1}, but it was compiled as {2}", Meaning.Specific,
                  getName(Meaning.Op), getName(Written)),
          std::move(Advice)};
}

/// What is left when \p Pointer is divided by \p Modulus, a power of two. The
/// modulus is lowered to the largest for which that is known.
static uint64_t findRemainder(const Value *Pointer, uint64_t &Modulus,
                              const DataLayout &Layout) {
  constexpr unsigned MaxSteps = 32;
  uint64_t Offset = 0;
  for (unsigned Step = 0; Step < MaxSteps; ++Step) {
    Pointer = Pointer->stripPointerCasts();
    const auto *Indexing = dyn_cast<GEPOperator>(Pointer);
    if (!Indexing)
      break;
    for (auto Index = gep_type_begin(Indexing); Index != gep_type_end(Indexing);
         ++Index) {
      const auto *Number = dyn_cast<ConstantInt>(Index.getOperand());
      if (StructType *Members = Index.getStructTypeOrNull()) {
        Offset += Layout.getStructLayout(Members)
                      ->getElementOffset(Number->getZExtValue())
                      .getKnownMinValue();
        continue;
      }
      TypeSize Stride = Index.getSequentialElementStride(Layout);
      if (Number && Stride.isFixed())
        Offset += Number->getValue().sextOrTrunc(64).getZExtValue() *
                  Stride.getFixedValue();
      else
        Modulus = MinAlign(Modulus, Stride.getKnownMinValue());
    }
    Pointer = Indexing->getPointerOperand();
  }
  Modulus = std::min(Modulus, Pointer->getPointerAlignment(Layout).value());
  return Offset % Modulus;
}

std::optional<Problem> judgeAlignment(const CallBase &Call,
                                      const LibraryCall &Known) {
  unsigned Object = Known.Bytes == 0;
  if (Known.Op == Operation::Other || Call.arg_size() <= Object ||
      !Call.getArgOperand(Object)->getType()->isPointerTy())
    return std::nullopt;
  const auto *Size = dyn_cast<ConstantInt>(Call.getArgOperand(0));
  uint64_t Bytes = Size ? Size->getLimitedValue() : Known.Bytes;
  if (!isPowerOf2_64(Bytes) || Bytes > LibraryCall::MaxBytes)
    return std::nullopt;
  uint64_t Modulus = Bytes;
  uint64_t Remainder =
      findRemainder(Call.getArgOperand(Object), Modulus, Call.getDataLayout());
  if (Remainder == 0)
    return std::nullopt;
  return Problem(
      FindingKind::Misaligned,
      compose("an atomic of {0} bytes needs as much alignment, and this "
              "address is {1} past a multiple of {2}",
              Bytes, Remainder, Modulus),
      formatv("align it to {0} bytes", Bytes));
}

} // namespace atomic_tblgen::detail
