//===- Reader.cpp - From an instruction to a request ----------------------===//

#include "IR/Reader.h"
#include "Compat.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Catalog/Subtarget.h"
#include "Core/Words/WordTable.h"
#include "IR/AccessBuilder.h"
#include "IR/Guards.h"
#include "IR/Lanes.h"
#include "IR/Modules.h"
#include "IR/Operands.h"
#include "IR/Types.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/MemoryModelRelaxationAnnotations.h"

using namespace llvm;

namespace atomic_tblgen::detail {

bool AtomicFacts::operator<(const AtomicFacts &R) const {
  auto Key = [](const AtomicFacts &F) {
    return std::make_tuple(
        F.Op, F.Type, unsigned(F.Ordering), F.Space, F.Storage,
        unsigned(F.Failure), F.Align, F.Used, F.MayFold, F.AddsLargeConstant,
        F.Circumstances, F.Promises, F.From.Seen, F.From.Possible,
        F.From.Inferred, F.ST, F.Scope, F.DeadAttribute, std::cref(F.Escaped));
  };
  return Key(*this) < Key(R);
}

void AtomicFacts::promise(PromiseSet Added) {
  Promises = Promises | Added;
  if (Added.contains(Promise::NotPrivate) && !From.getOnly()) {
    From.Seen.erase(StorageKind::Private);
    From.Possible.erase(StorageKind::Private);
  }
}

void AtomicFacts::tag(ArrayRef<StringRef> Attributes) {
  for (const FunctionTag &Rule : getTarget(*ST).LLVM.FunctionTags)
    if (is_contained(Attributes, Rule.Name) && Rule.When.Ops.contains(Op) &&
        Rule.When.Variants[getVariant(*ST)]) {
      Circumstances.insert(Circumstance::TaggedFunction);
      promise(Rule.Promises);
    }
}

Expected<Request> AtomicFacts::toRequest() const {
  Request Asked;
  Asked.LLVM = ST->getLLVM();
  Asked.CPU = ST->getCPU();
  Asked.Features = getRelevantFeatures(*ST);
  Asked.Plain = true;
  Asked.Op = Op;
  Asked.Ordering =
      isStrongerThanUnordered(Ordering) ? Ordering : AtomicOrdering::Monotonic;
  if (const SyncScope *Own = findSyncScope(getTarget(*ST), Scope)) {
    Asked.Scope = Own->Scope;
    Asked.OneAddressSpace = !is_contained(Own->Names, Scope);
  } else if (Error Err =
                 Asked.set("scope", json::fixUTF8(Scope), ST->getCatalog())) {
    return std::move(Err);
  }
  if (Op == Operation::Fence)
    return Asked;

  if (!Type)
    return makeError("{0} has no atomic of this type", describe(*ST));
  Asked.Type = Type;
  Asked.Storage = Storage;
  if (Op == Operation::CmpXchg)
    Asked.FailureOrdering = Failure;
  Asked.Used = Used;
  Asked.Align = Align;
  Asked.Promises = Promises;
  Asked.Volatile = Circumstances.contains(Circumstance::Volatile);
  Asked.Weak = Circumstances.contains(Circumstance::Weak);
  return Asked;
}

Expected<Goal> AtomicFacts::toGoal(const Request &Asked) const {
  Expected<Goal> G = makeGoal(Asked, *ST);
  if (!G)
    return G;
  if (Op == Operation::Fence)
    G->Storage = Storage.value_or(G->Storage);
  else if (!Storage || !matches(findAddressSpace(*G->Arch, Space)->When, *G))
    return makeError("{0} has no atomic {1} {2} in address space {3}",
                     describe(*ST), Type->getMangling(), getName(Op), Space);
  // Our own code hides an operand that would matter.
  if (Asked.Plain)
    G->Circumstances = G->Circumstances | Circumstances;
  G->Circumstances =
      G->Circumstances |
      (Circumstances & EnumSet<Circumstance>{Circumstance::TaggedFunction});
  G->Operands = {From.Possible, MayFold,
                 Circumstances.contains(Circumstance::IdentityOperand)};
  G->Operands.Attributes.emplace();
  return G;
}

std::optional<Goal> AtomicFacts::toBareGoal() const {
  std::optional<Request> Asked = expectedToOptional(toRequest());
  return Asked ? expectedToOptional(toGoal(*Asked)) : std::nullopt;
}

AtomicOperands getOperands(Instruction &I) {
  AtomicOperands Operands;
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I)) {
    Operands.Address = Update->getPointerOperand();
    Operands.Val = Update->getValOperand();
  } else if (auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I)) {
    Operands.Address = Swap->getPointerOperand();
    Operands.Val = Swap->getNewValOperand();
    Operands.Compare = Swap->getCompareOperand();
  } else {
    Operands.Address = getLoadStorePointerOperand(&I);
    if (auto *Store = dyn_cast<StoreInst>(&I))
      Operands.Val = Store->getValueOperand();
  }
  return Operands;
}

Reader::Reader(const Module &M, StringRef CPU, StringRef Features,
               std::optional<unsigned> Release, Catalog Records)
    : M(M), CPU(CPU), Features(Features),
      Release(Release.value_or(Records.getDefaultLLVM())), Records(Records) {
  M.getContext().getSyncScopeNames(ScopeNames);
}

/// With no subtarget, any GPU of the catalog will do.
Error Reader::checkTriple(const Subtarget *ST) const {
  std::vector<std::string> Names;
  for (const Target &Arch : getTables(Records).Targets) {
    if (Arch.IntrinsicPrefix.empty() || (ST && &Arch != &getTarget(*ST)))
      continue;
    if (isFor(M, Arch))
      return Error::success();
    Names.push_back(Arch.Name.str());
  }
  if (Names.empty())
    return makeError("{0} is no GPU, and only GPU code is checked",
                     ST ? ST->getCPU() : "this");
  return makeError(
      "the module is for {0}, but {1} {2}", quote(compat::getTriple(M).str()),
      ST ? ST->getCPU().str() + " is a processor of" : "the rules are for",
      joinWords(Names, "and"));
}

Error Reader::checkTarget() const {
  if (Error Err = checkRelease(Records, Release))
    return Err;
  if (Error Err = checkTriple(nullptr))
    return Err;
  if (CPU.empty())
    return Error::success();
  Expected<Subtarget> ST = Records.getSubtarget(CPU, Features, Release);
  return ST ? checkTriple(&*ST) : ST.takeError();
}

Reader::KnownSubtarget Reader::learn(Subtarget ST) const {
  KnownSubtarget Known{std::move(ST)};
  const CompilerRules &Rules = getTarget(Known.ST).LLVM;
  // getMDKindID would add to the context, which is not ours to change.
  SmallVector<StringRef, 64> Kinds;
  M.getMDKindNames(Kinds);
  for (const Tag &Rule : Rules.Tags)
    if (auto *Kind = find(Kinds, Rule.Name); Kind != Kinds.end())
      Known.Tags.emplace_back(Kind - Kinds.begin(), Rule.When.Promised);
  for (const Fault &Rule : Rules.Faults) {
    if (!Rule.When.Variants[getVariant(Known.ST)])
      continue;
    if (Rule.hasGuards())
      Known.Guarded.push_back(&Rule);
    EnumSet<Circumstance> Named = Rule.When.Given | Rule.When.Unless;
    if (Named.contains(Circumstance::InLoop))
      Known.CaresAboutLoops = Known.CaresAboutLoops | Rule.When.Ops;
    if (Named.contains(Circumstance::UniformOperands))
      Known.CaresAboutLanes = Known.CaresAboutLanes | Rule.When.Ops;
  }
  return Known;
}

Error Reader::enter(const Function &F) {
  if (&F == Entered)
    return Error::success();
  Attribute Own = F.getFnAttribute("target-cpu");
  std::pair Key(Own.getRawPointer(),
                F.getFnAttribute("target-features").getRawPointer());
  auto Found = Subtargets.find(Key);
  if (Found == Subtargets.end()) {
    if (CPU.empty() && Own.getValueAsString().empty())
      return makeError("function {0} has no \"target-cpu\"; give a processor "
                       "with --cpu, or in opt with -mtriple and -mcpu",
                       quote(F.getName()));
    Expected<Subtarget> ST =
        detail::getSubtarget(Records, F, CPU, Features, Release);
    if (Error Err = ST ? checkTriple(&*ST) : ST.takeError())
      return Err;
    Found = Subtargets.emplace(Key, learn(std::move(*ST))).first;
  }
  Entered = &F;
  Current = &Found->second;

  FunctionPromises = {};
  if (F.getDenormalMode(APFloat::IEEEsingle()) ==
      DenormalMode::getPreserveSign())
    FunctionPromises.insert(Promise::IgnoreDenormalMode);
  Attributes = findAttributes(F, getTarget(Current->ST));
  DeadAttribute = "";
  for (StringRef Name : getTarget(Current->ST).DeadAttributes)
    if (F.hasFnAttribute(Name))
      DeadAttribute = Name;
  BlocksInLoops.reset();
  return Error::success();
}

PromiseSet Reader::getPromises(const Instruction &I) const {
  PromiseSet Promises = FunctionPromises;
  for (auto [Kind, Promised] : Current->Tags)
    if (I.hasMetadata(Kind))
      Promises = Promises | Promised;
  return Promises;
}

bool Reader::isInLoop(const Instruction &I) {
  if (!BlocksInLoops) {
    BlocksInLoops.emplace();
    for (auto Cycle = scc_begin(I.getFunction()); !Cycle.isAtEnd(); ++Cycle)
      if (Cycle.hasCycle())
        BlocksInLoops->insert((*Cycle).begin(), (*Cycle).end());
  }
  return BlocksInLoops->contains(I.getParent());
}

static bool excludes(const MDNode &Ranges, unsigned Space) {
  for (unsigned Index = 0; Index + 1 < Ranges.getNumOperands(); Index += 2) {
    // LLVM 19's verifier lets anything through.
    auto *Low =
        mdconst::dyn_extract_or_null<ConstantInt>(Ranges.getOperand(Index));
    auto *High =
        mdconst::dyn_extract_or_null<ConstantInt>(Ranges.getOperand(Index + 1));
    if (Low && High &&
        ConstantRange::getNonEmpty(Low->getValue().zextOrTrunc(32),
                                   High->getValue().zextOrTrunc(32))
            .contains(APInt(32, Space)))
      return true;
  }
  return false;
}

void Reader::readPointer(AtomicFacts &Facts, const Instruction &I,
                         const Value *Pointer) const {
  const Target &Arch = getTarget(Current->ST);
  Facts.Space = Pointer->getType()->getPointerAddressSpace();
  if (const AddressSpace *Space = findAddressSpace(Arch, Facts.Space))
    Facts.Storage = Space->Storage;
  if (Facts.Storage != StorageKind::Generic)
    return;

  Facts.From = findOrigin(Pointer, Arch, Finished::Module);
  if (I.isVolatile() || I.getFunction()->hasOptNone() ||
      any_of(Arch.LLVM.NoInferences, [&](const NoInference &Rule) {
        return Rule.When.Variants[getVariant(Current->ST)];
      }))
    Facts.From.Inferred.reset();
  const MDNode *Ranges = I.hasMetadataOtherThanDebugLoc()
                             ? I.getMetadata(ExcludedSpacesName)
                             : nullptr;
  if (!Ranges)
    return;
  Facts.Circumstances.insert(Circumstance::SpacesExcluded);
  for (const AddressSpace &Space : Arch.AddressSpaces) {
    if (!Space.Storage || findAddressSpace(Arch, *Space.Storage) != &Space ||
        !excludes(*Ranges, Space.Number))
      continue;
    Facts.From.Seen.erase(*Space.Storage);
    Facts.From.Possible.erase(*Space.Storage);
    if (Space.Storage == StorageKind::Private)
      Facts.Promises.insert(Promise::NotPrivate);
  }
}

static Operation toOperation(AtomicRMWInst::BinOp Op) {
  for (const Word<Operation> &Known : words<Operation>())
    if (Known.Name == AtomicRMWInst::getOperationName(Op))
      return Known.Value;
  llvm_unreachable("Operation has every operation of atomicrmw");
}

/// The storage that a fence's tags confine it to, if they name just one.
static std::optional<StorageKind> findConfinement(const FenceInst &Fence,
                                                  const Subtarget &ST) {
  if (!Fence.hasMetadata(LLVMContext::MD_mmra))
    return std::nullopt;
  MMRAMetadata Tags(Fence);
  for (const FenceTag &Rule : getTarget(ST).LLVM.FenceTags)
    if (Rule.When.Variants[getVariant(ST)] &&
        Tags.hasTag(Rule.Prefix, Rule.Suffix) &&
        count(make_first_range(Tags), Rule.Prefix) == 1)
      for (const Word<StorageKind> &Each : words<StorageKind>())
        if (Rule.When.Storages.contains(Each.Value))
          return Each.Value;
  return std::nullopt;
}

std::optional<Wrapper> Reader::findOverstated(const Instruction &I) const {
  // Any other ordering or scope was chosen on purpose, perhaps by us.
  const auto *Update = dyn_cast<AtomicRMWInst>(&I);
  const auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I);
  if ((!Update && !Swap) ||
      getAtomicSyncScopeID(&I) != llvm::SyncScope::System ||
      (Update ? Update->getOrdering() : Swap->getSuccessOrdering()) !=
          AtomicOrdering::SequentiallyConsistent)
    return std::nullopt;
  return findWrapper(I, Records);
}

/// The attribute that LLVM's bitcode reader has taken off \p I's function.
static StringRef findUpgradedAttribute(const Instruction &I,
                                       const Target &Arch) {
  for (const FunctionTag &Rule : Arch.LLVM.FunctionTags)
    if (!Rule.Leaves.empty() && I.hasMetadata(Rule.Leaves))
      return Rule.Name;
  return "";
}

AtomicFacts Reader::read(const Instruction &I) {
  const Target &Arch = getTarget(Current->ST);
  AtomicFacts Facts;
  Facts.ST = &Current->ST;
  Facts.Scope = ScopeNames[*getAtomicSyncScopeID(&I)];
  auto ReadAccess = [&](const auto &Access, Operation Op, const Value *Data,
                        AtomicOrdering Ordering) {
    Facts.Op = Op;
    Facts.Type = toValueType(Data->getType());
    if (Facts.Type)
      Facts.Type = getCarrier(*Facts.Type, Arch, M.getDataLayout());
    Facts.Ordering = Ordering;
    Facts.Align = Access.getAlign().value();
    Facts.Used = !I.use_empty();
    Facts.Promises = getPromises(I);
    if (Access.isVolatile())
      Facts.Circumstances.insert(Circumstance::Volatile);
    readPointer(Facts, I, Access.getPointerOperand());
  };

  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I)) {
    ReadAccess(*Update, toOperation(Update->getOperation()), Update,
               Update->getOrdering());
    Facts.MayFold = mayFold(Update->getValOperand());
    Facts.AddsLargeConstant =
        Facts.Op == Operation::FAdd && isLargeAddend(Update->getValOperand());
    if (isIdentity(Facts.Op, Update->getValOperand()))
      Facts.Circumstances.insert(Circumstance::IdentityOperand);
    Facts.tag(Attributes);
    if (Update->isFloatingPointOperation() &&
        !Facts.Promises.contains(Promise::NoFineGrainedMemory))
      Facts.DeadAttribute = DeadAttribute.empty()
                                ? findUpgradedAttribute(I, Arch)
                                : DeadAttribute;
  } else if (const auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I)) {
    ReadAccess(*Swap, Operation::CmpXchg, Swap->getNewValOperand(),
               Swap->getSuccessOrdering());
    Facts.Failure = Swap->getFailureOrdering();
    if (Swap->isWeak())
      Facts.Circumstances.insert(Circumstance::Weak);
  } else if (const auto *Load = dyn_cast<LoadInst>(&I)) {
    ReadAccess(*Load, Operation::Load, Load, Load->getOrdering());
    const AddressSpace *Global = findAddressSpace(Arch, StorageKind::Global);
    if (Global &&
        (Facts.Space == Global->Number ||
         Facts.From.getOnly() == StorageKind::Global) &&
        isKnownReadOnly(*Load, Arch))
      Facts.Circumstances.insert(Circumstance::ReadOnlyMemory);
  } else if (const auto *Store = dyn_cast<StoreInst>(&I)) {
    ReadAccess(*Store, Operation::Store, Store->getValueOperand(),
               Store->getOrdering());
  } else {
    Facts.Ordering = cast<FenceInst>(I).getOrdering();
    Facts.Storage = findConfinement(cast<FenceInst>(I), Current->ST);
  }

  if (std::optional<Wrapper> Around = findOverstated(I)) {
    const Call &Meaning = *Around->Meaning;
    Facts.Ordering = Meaning.Ordering;
    Facts.Failure =
        Meaning.FailureOrdering.value_or(getStrongestFailure(Meaning.Ordering));
    if (const SyncScope *Scope =
            findSyncScope(Arch, getVariant(*Facts.ST), Meaning.Scope))
      Facts.Scope = Scope->Names.front();
    Facts.promise(Around->Promises);
  }
  if (Current->CaresAboutLoops.contains(Facts.Op) && isInLoop(I))
    Facts.Circumstances.insert(Circumstance::InLoop);
  if (Current->CaresAboutLanes.contains(Facts.Op) &&
      mayHaveUniformOperands(I, Arch))
    Facts.Circumstances.insert(Circumstance::UniformOperands);
  for (const Fault *Rule : Current->Guarded)
    if (Rule->When.Ops.contains(Facts.Op) && isGuarded(I, *Rule))
      Facts.Escaped.push_back(Rule);
  return Facts;
}

/// Leaves \p C as it is where the call has no such operand, or a strange one.
static void readOrderingOperands(const CallBase &Call, const Goal &G, Case &C) {
  for (auto [Op, Arg] :
       zip(getIntrinsics(G.ST.getCatalog())[*G.Intrinsic].Operands,
           Call.args())) {
    const auto *Number = dyn_cast<ConstantInt>(Arg.get());
    if (Op.Use == Role::Ordering && Number)
      for (const Word<AtomicOrdering> &Each : words<AtomicOrdering>())
        if (Number->equalsInt(unsigned(toCABI(Each.Value))))
          C.Ordering = Each.Value;
    const auto *Wrapped = dyn_cast<MetadataAsValue>(Arg.get());
    const auto *Node =
        Wrapped ? dyn_cast<MDNode>(Wrapped->getMetadata()) : nullptr;
    if (Op.Use == Role::Scope && Node && Node->getNumOperands() == 1)
      if (const auto *Name =
              dyn_cast_if_present<MDString>(Node->getOperand(0).get()))
        if (const SyncScope *Scope = findSyncScope(*C.Arch, Name->getString()))
          C.Scope = Scope->Scope;
  }
}

FaultList Reader::findUnguarded(const Instruction &Call, const Goal &G) {
  Case Called = G.with(PathKind::Called);
  readOrderingOperands(cast<CallBase>(Call), G, Called);
  if (!Current->CaresAboutLoops.contains(G.Op) || !isInLoop(Call))
    Called.Circumstances.erase(Circumstance::InLoop);
  FaultList Found;
  for (const Fault *Rule : Current->Guarded)
    if (Rule->Finding && matches(Rule->When, Called) && !isGuarded(Call, *Rule))
      Found.push_back(Rule);
  return Found;
}

} // namespace atomic_tblgen::detail
