//===- Swaps.cpp - A compare-swap, however it is written ------------------===//

#include "Analysis/Swaps.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Catalog/Subtarget.h"
#include "Input/ModuleReader.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace atomic_tblgen::detail {

const Value *stripBitCasts(const Value *V) {
  // In code that never runs, a cast may be its own operand.
  constexpr unsigned MaxCasts = 4;
  for (unsigned Count = 0; Count < MaxCasts && isa<BitCastInst>(V); ++Count)
    V = cast<BitCastInst>(V)->getOperand(0);
  return V;
}

bool Swap::hasFound(const Value *V) const {
  V = stripBitCasts(V);
  return V == I || match(V, m_ExtractValue<0>(m_Specific(I)));
}

bool Swap::isReadBy(const Value *Other) const {
  const auto *Load = dyn_cast<LoadInst>(Other);
  return Load &&
         Load->getPointerOperand()->stripPointerCasts() ==
             Address->stripPointerCasts() &&
         CastInst::isBitCastable(Load->getType(), New->getType());
}

static std::optional<Swap> readIntrinsic(const CallInst &Call,
                                         const Subtarget &ST) {
  Catalog Records = ST.getCatalog();
  if (Call.arg_size() != 3 ||
      !Call.getArgOperand(0)->getType()->isPointerTy() ||
      Call.getArgOperand(1)->getType() != Call.getType() ||
      Call.getArgOperand(2)->getType() != Call.getType())
    return std::nullopt;
  std::optional<IntrinsicID> ID = findIntrinsic(Records, getCalleeName(Call));
  const Intrinsic *Info = ID ? &getIntrinsics(Records)[*ID] : nullptr;
  if (!Info || Info->Op != Operation::CmpXchg || !Info->Scope ||
      Info->Target != getProcessor(ST).Target)
    return std::nullopt;
  return Swap{&Call,
              Call.getArgOperand(0),
              Call.getArgOperand(1),
              Call.getArgOperand(2),
              Info->Ordering,
              *Info->Scope};
}

static std::optional<Swap> readAssembly(const CallInst &Call, Reader &From) {
  std::optional<AsmAccess> Only =
      From.getAssembly().readOnly(Call, From.getSubtarget());
  if (!Only || Only->Op != Operation::CmpXchg || !Only->ReturnsOld ||
      !Only->Address || Only->Offset || !Only->Expected || !Only->Val ||
      Only->Expected->getType() != Call.getType() ||
      Only->Val->getType() != Call.getType())
    return std::nullopt;
  return Swap{&Call,     Only->Address,  Only->Expected,
              Only->Val, Only->Ordering, Only->Scope};
}

std::optional<Swap> readSwap(const Instruction &I, Reader &From) {
  if (const auto *Own = dyn_cast<AtomicCmpXchgInst>(&I))
    return Swap{Own, Own->getPointerOperand(), Own->getCompareOperand(),
                Own->getNewValOperand()};
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call)
    return std::nullopt;
  return Call->isInlineAsm() ? readAssembly(*Call, From)
                             : readIntrinsic(*Call, From.getSubtarget());
}

AtomicFacts readFacts(const Swap &Try, Reader &From) {
  const auto *Call = dyn_cast<CallBase>(Try.I);
  if (!Call)
    return From.read(*Try.I);
  AtomicFacts Facts = From.readAs(*Call, Try.Address, Operation::CmpXchg,
                                  Try.Ordering, Try.Scope);
  // The call is the instruction itself, with no test before it.
  Facts.promise({Promise::NotPrivate});
  return Facts;
}

} // namespace atomic_tblgen::detail
