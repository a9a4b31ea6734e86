//===- Reader.cpp - From an instruction to a request ----------------------===//

#include "Analysis/Reader.h"
#include "Analysis/Guards.h"
#include "Compat.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Catalog/Subtarget.h"
#include "Core/Plan/Shortcuts.h"
#include "Core/Words/WordTable.h"
#include "IR/AccessBuilder.h"
#include "IR/Modules.h"
#include "IR/Operands.h"
#include "IR/Types.h"
#include "Input/AsmText.h"
#include "Input/ModuleReader.h"
#include "Input/SiteNames.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/MemoryModelRelaxationAnnotations.h"

using namespace llvm;

namespace atomic_tblgen::detail {

Reader::Reader(const Module &M, StringRef CPU, StringRef Features,
               std::optional<unsigned> Release, Catalog Records)
    : M(M), CPU(CPU), Features(Features),
      Release(Release.value_or(Records.getDefaultLLVM())), Records(Records),
      Around(M) {
  M.getContext().getSyncScopeNames(ScopeNames);
}

/// With no subtarget, any GPU of the catalog will do.
Error Reader::checkTriple(const Subtarget *ST) const {
  std::vector<std::string> Names;
  for (const Target &Arch : getTables(Records).Targets) {
    if (Arch.IntrinsicPrefix.empty() || (ST && &Arch != &getTarget(*ST)))
      continue;
    if (isFor(M, Arch))
      return ST ? checkArchitecture(M, *ST) : Error::success();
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
  const Target &Arch = getTarget(Known.ST);
  // getMDKindID would add to the context, which is not ours to change.
  SmallVector<StringRef, 64> Kinds;
  M.getMDKindNames(Kinds);
  for (StringRef Class : {"Tag", "PassTag"})
    for (const Fact &Rule : getFacts(Class, Arch))
      if (auto *Kind = find(Kinds, Rule.get("Name")); Kind != Kinds.end())
        Known.Tags.emplace_back(Kind - Kinds.begin(), Rule.When.Promised);
  return Known;
}

const Reader::FaultsInQuestion &Reader::getFaults(const Case &C) const {
  auto [Entry, IsNew] =
      Current->Faults.try_emplace({C.Op, unsigned(C.Ordering)});
  FaultsInQuestion &Known = Entry->second;
  if (!IsNew)
    return Known;
  const Target &Arch = getTarget(Current->ST);
  for (const Fault &Rule : Arch.LLVM.Faults) {
    const Condition &When = Rule.When;
    if (!When.Variants[getVariant(Current->ST)] || !When.Ops.contains(C.Op) ||
        !When.Orderings.contains(C.Ordering))
      continue;
    if (Rule.hasGuards())
      Known.Guarded.push_back(&Rule);
    if (!(When.Given | When.Unless).empty())
      Known.Circumstantial.push_back(&Rule);
  }
  Known.HasJointRetry =
      any_of(Arch.Speed.JointRetries, [&](const JointRetry &Rule) {
        return Rule.When.Ops.contains(C.Op);
      });
  return Known;
}

Error Reader::enter(const Function &F) {
  if (&F == Entered)
    return Error::success();
  const Attribute *Key = F.getAttributes().getFnAttrs().begin();
  auto Found = Subtargets.find(Key);
  if (Found == Subtargets.end()) {
    if (CPU.empty() && getProcessorName(Records, F).empty())
      return makeError("function {0} has no \"target-cpu\"; give a processor "
                       "with --cpu, or in opt with -mtriple and -mcpu",
                       quote(F.getName()));
    Expected<Subtarget> ST =
        detail::getSubtarget(Records, F, CPU, Features, Release);
    if (Error Err = ST ? checkTriple(&*ST) : ST.takeError())
      return Err;
    std::tuple Name(ST->getCPU(), getVariant(*ST), ST->getFeatures().str());
    auto Known = Distinct.find(Name);
    if (Known == Distinct.end())
      Known = Distinct.emplace(Name, learn(std::move(*ST))).first;
    Found = Subtargets.emplace(Key, &Known->second).first;
  }
  Entered = &F;
  Current = Found->second;

  FunctionPromises = {};
  if (F.getDenormalMode(APFloat::IEEEsingle()) ==
      DenormalMode::getPreserveSign())
    FunctionPromises.insert(Promise::IgnoreDenormalMode);
  Attributes = findAttributes(F, getTarget(Current->ST));
  DeadAttribute = "";
  for (StringRef Name : getTarget(Current->ST).DeadAttributes)
    if (F.hasFnAttribute(Name))
      DeadAttribute = Name;
  FunctionCircumstances = findSurroundings(F);
  return Error::success();
}

PromiseSet Reader::getPromises(const Instruction &I) const {
  PromiseSet Promises = FunctionPromises;
  for (auto [Kind, Promised] : Current->Tags)
    if (I.hasMetadata(Kind))
      Promises = Promises | Promised;
  return Promises;
}

/// Looks only for what some rule asks about an atomic like \p C.
Observed Reader::observe(const Instruction &I, const Case &C) {
  constexpr CircumstanceSet Evident = {Circumstance::Volatile,
                                       Circumstance::ConvergenceTokens};
  CircumstanceSet Wanted;
  const FaultsInQuestion &Faults = getFaults(C);
  for (const Fault *Rule : Faults.Circumstantial) {
    const Condition &When = Rule->When;
    if ((Rule->Families.empty() || is_contained(Rule->Families, C.Family)) &&
        C.Circumstances.includes(When.Given & Evident))
      Wanted = Wanted | When.Given | When.Unless;
  }
  if (Faults.HasJointRetry)
    Wanted.insert(Circumstance::Unfenced);
  return Around.observe(I, Wanted, Current->ST);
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
    return Facts.Circumstances.insert(Circumstance::Unoptimized);

  Facts.From =
      findOrigin(Pointer, Current->ST, Finished::Module, &Around.Lanes.Origins);
  if (I.isVolatile() || I.getFunction()->hasOptNone() ||
      hasFact("NoInference", Current->ST))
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
    // Then it never runs, like one arm of our own test after inlining.
    if (Facts.From.Inferred == Space.Storage)
      Facts.From.Inferred.reset();
    if (Space.Storage == StorageKind::Private)
      Facts.Promises.insert(Promise::NotPrivate);
  }
}

/// The storage that a fence's tags confine it to, if they name just one.
static std::optional<StorageKind> findConfinement(const FenceInst &Fence,
                                                  const Subtarget &ST) {
  if (!Fence.hasMetadata(LLVMContext::MD_mmra))
    return std::nullopt;
  MMRAMetadata Tags(Fence);
  for (const Fact &Rule : listFacts("FenceTag", ST))
    if (Tags.hasTag(Rule.get("Prefix"), Rule.get("Suffix")) &&
        count(make_first_range(Tags), Rule.get("Prefix")) == 1)
      for (const Word<StorageKind> &Each : words<StorageKind>())
        if (Rule.When.Storages.contains(Each.Value))
          return Each.Value;
  return std::nullopt;
}

std::optional<Wrapper> Reader::findOverstated(const Instruction &I) const {
  if (!isa<AtomicRMWInst, AtomicCmpXchgInst>(I) ||
      getOrdering(I) != AtomicOrdering::SequentiallyConsistent)
    return std::nullopt;
  StringRef Scope = ScopeNames[*getAtomicSyncScopeID(&I)];
  std::optional<Wrapper> Found = findWrapper(I, Current->ST, Scope);
  // Any other scope was chosen on purpose.
  return Found && (Scope.empty() || Scope == getMarkingScope(*Found->Meaning))
             ? Found
             : std::nullopt;
}

/// The attribute that LLVM's bitcode reader has taken off \p I's function.
static StringRef findUpgradedAttribute(const Instruction &I,
                                       const Target &Arch) {
  for (const Fact &Rule : getFacts("FunctionTag", Arch))
    if (StringRef Left = Rule.get("Leaves");
        !Left.empty() && I.hasMetadata(Left))
      return Rule.get("Name");
  return "";
}

AtomicFacts Reader::readBare(const Instruction &I) {
  const Target &Arch = getTarget(Current->ST);
  AtomicFacts Facts;
  Facts.ST = &Current->ST;
  Facts.Circumstances = FunctionCircumstances;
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
    Facts.Watched = !Facts.Used && I.isUsedByMetadata();
    Facts.Promises = getPromises(I);
    if (Access.isVolatile())
      Facts.Circumstances.insert(Circumstance::Volatile);
    readPointer(Facts, I, Access.getPointerOperand());
  };

  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I)) {
    StringRef Name = AtomicRMWInst::getOperationName(Update->getOperation());
    ReadAccess(*Update,
               Records.lookupOperation(Name).value_or(Operation::Other), Update,
               Update->getOrdering());
    for (const Fact &Rule : listFacts("Modifier", Current->ST))
      if (compat::hasModifier(*Update, Rule.get("Word")))
        Facts.promise(Rule.When.Promised);
    Facts.MayFold = mayFold(Update->getValOperand());
    Facts.AddsLargeConstant =
        Facts.Op == Operation::FAdd && isLargeAddend(Update->getValOperand());
    if (const auto *Number = dyn_cast<ConstantFP>(Update->getValOperand()))
      Facts.HasRareConstant =
          Facts.Op == Operation::FAdd
              ? !Facts.AddsLargeConstant && !Number->isZero()
              : Facts.Op != Operation::FSub && Facts.Op != Operation::Xchg &&
                    Number->isNaN();
    Facts.IsFallback =
        I.hasMetadataOtherThanDebugLoc() && I.hasMetadata(FallbackTag);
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
        isKnownReadOnly(*Load, Current->ST, &Around.Lanes.Origins))
      Facts.Circumstances.insert(Circumstance::ReadOnlyMemory);
  } else if (const auto *Store = dyn_cast<StoreInst>(&I)) {
    ReadAccess(*Store, Operation::Store, Store->getValueOperand(),
               Store->getOrdering());
  } else {
    Facts.Ordering = cast<FenceInst>(I).getOrdering();
    Facts.Promises = getPromises(I);
    Facts.Storage = findConfinement(cast<FenceInst>(I), Current->ST);
  }
  return Facts;
}

AtomicFacts Reader::read(const Instruction &I) {
  const Target &Arch = getTarget(Current->ST);
  AtomicFacts Facts = readBare(I);
  if (std::optional<Wrapper> Written = findOverstated(I)) {
    const Call &Meaning = *Written->Meaning;
    Facts.Wrapped = &Meaning;
    Facts.Ordering = Meaning.Ordering;
    Facts.Failure =
        Meaning.FailureOrdering.value_or(getStrongestFailure(Meaning.Ordering));
    if (const SyncScope *Scope =
            findSyncScope(Arch, getVariant(*Facts.ST), Meaning.Scope))
      Facts.Scope = Scope->Names.front();
    Facts.promise(Written->Promises);
  }

  Case Outline;
  Outline.Op = Facts.Op;
  Outline.Ordering = getMergedAtomicOrdering(Facts.Ordering, Facts.Failure);
  Outline.Circumstances = Facts.Circumstances;
  Observed Nearby = observe(I, Outline);
  Facts.Circumstances = Facts.Circumstances | Nearby.Seen;
  Facts.Risks = Nearby.Possible;
  for (const Fault *Rule : getFaults(Outline).Guarded)
    if (isGuarded(I, *Rule, Current->ST, Facts.Scope, ScopeNames))
      Facts.Escaped.push_back(Rule);
  return Facts;
}

AtomicCounts Reader::count(const Instruction &Site) {
  const InlineAsm *Asm = detail::getAssembly(Site);
  if (!Asm)
    return {1, 0};
  AtomicCounts Counts;
  for (const AsmAtomic &Each : getAssembly().read(*Asm, Current->ST).Atomics)
    ++(Each.Meaning ? Counts.Judged : Counts.Unread);
  return Counts;
}

AtomicCounts Reader::countOutsideFunctions() const {
  AtomicCounts Counts;
  for (const AsmLine &Line : splitAssembly(M.getModuleInlineAsm()))
    for (const Target &Arch : getTables(Records).Targets)
      Counts.Unread += findAtomics(Arch, Line).size();
  return Counts;
}

AtomicFacts Reader::readAs(const CallBase &Call, const Value *Address,
                           Operation Op, AtomicOrdering Ordering,
                           ScopeKind Reach) const {
  AtomicFacts Facts;
  Facts.ST = &Current->ST;
  Facts.Op = Op;
  Facts.Type = toValueType(Call.getType());
  Facts.Ordering = Ordering;
  if (Facts.Op == Operation::CmpXchg)
    Facts.Failure = getStrongestFailure(Facts.Ordering);
  if (const SyncScope *Scope =
          findSyncScope(getTarget(Current->ST), getVariant(Current->ST), Reach))
    Facts.Scope = Scope->Names.front();
  Facts.Align = PowerOf2Ceil(
      M.getDataLayout().getTypeStoreSize(Call.getType()).getKnownMinValue());
  Facts.Used = !Call.use_empty();
  Facts.Circumstances = FunctionCircumstances;
  Facts.Promises = FunctionPromises;
  readPointer(Facts, Call, Address);
  return Facts;
}

std::optional<AtomicFacts> Reader::readUpgraded(const CallBase &Call) const {
  const RemovedIntrinsic *Gone =
      findRemoved(Records, getCalleeName(Call), Release);
  if (!Gone || !Gone->ReaderAgrees || isMalformed(Call, *Gone))
    return std::nullopt;
  return readAs(Call, Call.getArgOperand(0), *Gone->Op, *Gone->Ordering,
                Gone->Scope);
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

FaultList Reader::findUnguarded(const CallBase &Call, const Goal &G,
                                Danger Sure) {
  Case Called = G.with(PathKind::Called);
  if (G.Intrinsic)
    readOrderingOperands(Call, G, Called);
  Observed Nearby = observe(Call, Called);
  Called.Circumstances = Sure == Danger::Seen ? Nearby.Seen : Nearby.Possible;
  const SyncScope *Scope = findSyncScope(*G.Arch, G.Variant, Called.Scope);
  FaultList Found;
  for (const Fault *Rule : getFaults(Called).Guarded)
    if (Rule->Finding && matches(*Rule, Called) &&
        !isGuarded(Call, *Rule, G.ST, Scope ? Scope->Names.front() : "",
                   ScopeNames))
      Found.push_back(Rule);
  return Found;
}

} // namespace atomic_tblgen::detail
