//===- LoopUpdate.cpp - The one update that a retry loop does -------------===//

#include "Analysis/LoopUpdate.h"
#include "Core/Catalog/Lookup.h"
#include "llvm/IR/IntrinsicInst.h"
#include <map>

using namespace llvm;

namespace atomic_tblgen::detail {

bool LoopUpdate::usesOldValue() const {
  return Endings.size() > 1 || isMaximumOfBits() ||
         any_of(Endings.front().first.Values, std::mem_fn(&Term::NeedsHeld));
}

static Operation findOperation(const Instruction &I, Catalog Records) {
  if (I.isBinaryOp())
    return Records.lookupOperation(I.getOpcodeName())
        .value_or(Operation::Other);
  if (const auto *Choice = dyn_cast<MinMaxIntrinsic>(&I)) {
    bool IsMax = ICmpInst::isGT(Choice->getPredicate());
    if (Choice->isSigned())
      return IsMax ? Operation::Max : Operation::Min;
    return IsMax ? Operation::UMax : Operation::UMin;
  }
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (Call && Call->arg_size() == 2)
    for (const OperationInfo &Each : getTables(Records).Operations)
      if (Each.Arithmetic ==
          llvm::Intrinsic::getBaseName(Call->getIntrinsicID()))
        return Each.Op;
  return Operation::Other;
}

/// Whether two runs that find the same in memory do the same.
static bool agree(const SoloRun &A, const SoloRun &B) {
  return A.Memory == B.Memory && A.End == B.End;
}

static void learn(const SoloRun &Run, LoopUpdate &Update) {
  Update.EquatesFloats |= Run.EquatesFloats;
  for (const Term *Load : Run.Loads)
    if (!is_contained(Update.Loads, Load))
      Update.Loads.push_back(Load);
}

/// For a loop that always writes the same function of what it finds.
static bool readArithmetic(const SoloRun &Lucky, const SoloRun &Second,
                           LoopUpdate &Update, Catalog Records) {
  if (Lucky.Result != SoloRun::Swapped || Second.Result != SoloRun::Swapped ||
      !agree(Lucky, Second))
    return false;
  const Term &New = *Lucky.Memory;
  const Instruction *Model = New.getModel();
  if (New.isInvariant()) {
    Update.Op = Operation::Xchg;
    Update.Ty = Update.Region.Main.New->getType();
    Update.Operand = &New;
  } else if (Model && findOperation(*Model, Records) != Operation::Other) {
    bool IsLeft = New.Operands[0] == &Update.Terms.Held;
    if (New.Operands[!IsLeft] != &Update.Terms.Held ||
        !New.Operands[IsLeft]->isInvariant() ||
        !(IsLeft || Model->isCommutative()))
      return false;
    Update.Op = findOperation(*Model, Records);
    Update.Ty = Model->getType();
    Update.Operand = New.Operands[IsLeft];
  } else {
    return false;
  }
  learn(Lucky, Update);
  learn(Second, Update);
  Update.Endings.emplace_back(Lucky.End, Unranked);
  return true;
}

/// What the loop does for each rank of the old value, whatever its first guess.
/// Empty if that is not known.
static std::map<Rank, SoloRun> runByRank(const Pivot &Against,
                                         LoopUpdate &Update) {
  SmallVector<Rank, 4> Ranks = {Less, Equal, Greater};
  if (Against.ComparedAs->isFloatingPointTy())
    Ranks.push_back(Unordered);
  std::map<Rank, SoloRun> Runs;
  auto Try = [&](bool GuessIsRight, Rank OfGuess, Rank OfHeld) {
    SoloRun Run = runAlone(
        Update.Region, {GuessIsRight, Against, OfGuess, OfHeld}, Update.Terms);
    // A wrong guess that ends the loop never learns what memory holds.
    if (Run.Result == SoloRun::Impossible ||
        (Run.Result == SoloRun::Skipped && !GuessIsRight))
      return true;
    if (Run.Result == SoloRun::Unknown)
      return false;
    if (Run.Result == SoloRun::Skipped)
      Update.SkippedRanks |= OfGuess;
    if (OfHeld == Equal && Run.Memory == Against.Value)
      Run.Memory = &Update.Terms.Held;
    learn(Run, Update);
    return agree(Runs.try_emplace(OfHeld, Run).first->second, Run);
  };
  for (Rank OfHeld : Ranks) {
    if (!Try(true, OfHeld, OfHeld))
      return {};
    for (Rank OfGuess : Ranks)
      if ((OfGuess != Equal || OfHeld != Equal) && !Try(false, OfGuess, OfHeld))
        return {};
  }
  return Runs;
}

/// Whether \p To is the next integer after the pivot, on the side \p Side. The
/// optimizer writes `old >= 5` as `old > 4`.
static bool isBeside(const Pivot &Against, const Term &To, Rank Side) {
  const ConstantInt *From = Against.Value->getNumber();
  if (!From || !To.getNumber() || !Against.ComparedAs->isIntegerTy())
    return false;
  const APInt &Next = To.getNumber()->getValue();
  return Next - From->getValue() ==
             APInt(Next.getBitWidth(), Side == Greater ? 1 : -1, true) &&
         ICmpInst::compare(Next, From->getValue(), Against.getPredicate(Side));
}

/// Whether a constant operand is one for which the update is exact.
static bool mayBeUsual(const LoopUpdate &Update) {
  const ConstantInt *Bits = Update.Operand->getNumber();
  if (!Bits || !Update.comparesFloats())
    return true;
  APFloat Number(Update.Ty->getFltSemantics(), Bits->getValue());
  return (Number.isNormal() || Number.isInfinity()) &&
         !(Update.isMaximumOfBits() && Number.isNegative());
}

/// For a loop that writes its operand only over what is less, or greater.
static bool readExtremum(const Pivot &Against, LoopUpdate &Update) {
  std::map<Rank, SoloRun> Runs = runByRank(Against, Update);
  if (!Runs.count(Less) || !Runs.count(Equal) || !Runs.count(Greater))
    return false;
  const Term *Held = &Update.Terms.Held;
  bool IsMax = Runs[Greater].Memory == Held;
  Rank Wins = IsMax ? Greater : Less;
  Rank Loses = IsMax ? Less : Greater;
  const Term *Operand = Runs[Loses].Memory;
  const Term *OnTie = Runs[Equal].Memory;
  if (Runs[Wins].Memory != Held || (OnTie != Held && OnTie != Operand) ||
      (Operand != Against.Value &&
       !isBeside(Against, *Operand, OnTie == Held ? Loses : Wins)))
    return false;
  if (auto NaN = Runs.find(Unordered); NaN != Runs.end()) {
    Update.KeepsNaN = NaN->second.Memory == Held;
    if (!Update.KeepsNaN && NaN->second.Memory != Operand)
      return false;
  }

  Update.Against = Against;
  Update.Ty = Against.ComparedAs;
  Update.Operand = Operand;
  if (Update.comparesFloats())
    Update.Op = IsMax ? Operation::FMax : Operation::FMin;
  else if (Against.IsSigned)
    Update.Op = IsMax ? Operation::Max : Operation::Min;
  else
    Update.Op = IsMax ? Operation::UMax : Operation::UMin;
  for (const auto &Each : Runs) {
    auto *Same = find_if(Update.Endings, [&](const auto &Known) {
      return Known.first == Each.second.End;
    });
    if (Same == Update.Endings.end())
      Update.Endings.emplace_back(Each.second.End, Each.first);
    else
      Same->second |= Each.first;
  }
  return mayBeUsual(Update);
}

/// Whether some float arithmetic of \p Update's may flush denormals.
static bool mayFlush(const LoopUpdate &Update) {
  Type *Element = Update.Ty->getScalarType();
  return Element->isFloatingPointTy() &&
         Update.Region.Entry->getParent()->getDenormalMode(
             Element->getFltSemantics()) != DenormalMode::getIEEE() &&
         (!Update.Against ||
          any_of(Update.Region.Instructions, IsaPred<IntrinsicInst>));
}

static std::unique_ptr<LoopUpdate> readUpdate(std::optional<LoopRegion> Region,
                                              Catalog Records) {
  if (!Region || Region->FirstGuess->getType()->isAggregateType())
    return nullptr;
  auto Update = std::make_unique<LoopUpdate>(std::move(*Region));
  SoloRun Lucky =
      runAlone(Update->Region, {/*GuessIsRight=*/true}, Update->Terms);
  SoloRun Second =
      runAlone(Update->Region, {/*GuessIsRight=*/false}, Update->Terms);
  // A rotated loop may compare only after a failure.
  std::optional<Pivot> Against =
      Lucky.Candidate ? Lucky.Candidate : Second.Candidate;
  if (!readArithmetic(Lucky, Second, *Update, Records) &&
      !(Against && readExtremum(*Against, *Update)))
    return nullptr;
  // The update no longer sees a wrong guess.
  for (const Ending &Each : make_first_range(Update->Endings))
    if (any_of(Each.Values, std::mem_fn(&Term::NeedsGuess)))
      return nullptr;
  Update->Flushes = mayFlush(*Update);
  return Update;
}

std::unique_ptr<LoopUpdate> findUpdate(const Swap &Main, const BlockList &Loop,
                                       Reader &From) {
  std::optional<LoopRegion> Region = findRegion(Main, Loop);
  if (!Region)
    return nullptr;
  Catalog Records = From.getSubtarget().getCatalog();
  if (auto Whole = readUpdate(addPeeledTry(*Region, From), Records))
    return Whole;
  return readUpdate(std::move(Region), Records);
}

} // namespace atomic_tblgen::detail
