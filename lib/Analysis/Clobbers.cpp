//===- Clobbers.cpp - The writes that llc sees before a load --------------===//

#include "Analysis/Clobbers.h"
#include "Analysis/AtomicFacts.h"
#include "Analysis/Guards.h"
#include "Input/ModuleReader.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/BasicAliasAnalysis.h"
#include "llvm/Analysis/MemorySSA.h"
#include "llvm/Analysis/ScopedNoAliasAA.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/TypeBasedAliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PassInstrumentation.h"

using namespace llvm;

namespace atomic_tblgen::detail {

/// How many writes a search looks at for one load.
constexpr size_t MaxSteps = 64;

bool countsAsWrite(const Instruction &I, const Subtarget &ST) {
  return I.mayWriteToMemory() && !isa<FenceInst>(I) &&
         !hasPrefixFact("BlockBarrier", ST, getCalleeName(I));
}

/// Stands in for the back end's alias analysis, which keeps storages apart.
struct StorageAliases : AAResultBase {
  explicit StorageAliases(const Subtarget &ST) : ST(ST) {}

  bool mayBeGlobal(const Value *Pointer) const {
    return !(findOrigin(Pointer, ST, Finished::Module).Possible &
             StorageSet{StorageKind::Global, StorageKind::Buffer})
                .empty();
  }

  /// One side is always a load of global memory.
  AliasResult alias(const MemoryLocation &A, const MemoryLocation &B,
                    AAQueryInfo &, const Instruction *) const {
    return mayBeGlobal(A.Ptr) && mayBeGlobal(B.Ptr) ? AliasResult::MayAlias
                                                    : AliasResult::NoAlias;
  }

  const Subtarget &ST;
};

struct ClobberSearch::Analyses {
  Analyses(Function &F, const Subtarget &ST) : F(F), Storages(ST) {
    auto Register = [&](auto... Passes) {
      (Manager.registerPass([&] { return std::move(Passes); }), ...);
    };
    AAManager Aliases;
    Aliases.registerFunctionAnalysis<BasicAA>();
    Aliases.registerFunctionAnalysis<ScopedNoAliasAA>();
    Aliases.registerFunctionAnalysis<TypeBasedAA>();
    Register(std::move(Aliases), BasicAA(), ScopedNoAliasAA(), TypeBasedAA(),
             AssumptionAnalysis(), DominatorTreeAnalysis(), MemorySSAAnalysis(),
             PassInstrumentationAnalysis(), TargetIRAnalysis(),
             TargetLibraryAnalysis());
    get<AAManager>().addAAResult(Storages);
  }

  template <typename T> typename T::Result &get() {
    return Manager.getResult<T>(F);
  }

  Function &F;
  StorageAliases Storages;
  FunctionAnalysisManager Manager;
};

ClobberSearch::ClobberSearch(const Function &F, const Subtarget &ST)
    : F(F), ST(ST) {
  for (const Instruction &I : instructions(F)) {
    if (!countsAsWrite(I, ST))
      continue;
    Writers.push_back(&I);
    if (const Value *Address = isa<LoadInst>(I) ? nullptr : getAddress(I))
      Written.insert(getUnderlyingObject(Address));
  }
}

ClobberSearch::~ClobberSearch() = default;

ClobberSearch::Analyses &ClobberSearch::getAnalyses() {
  if (!Known)
    Known = std::make_unique<Analyses>(const_cast<Function &>(F), ST);
  return *Known;
}

bool ClobberSearch::isOverwritten(const LoadInst &Load) const {
  return Written.contains(getUnderlyingObject(Load.getPointerOperand()));
}

static bool isUpdate(const Instruction &I) {
  return isa<AtomicRMWInst, AtomicCmpXchgInst>(I);
}

bool isOnBuffer(const Instruction &I, const Subtarget &ST) {
  const Value *Address = getAddress(I);
  return Address && findAddressSpace(getTarget(ST), StorageKind::Buffer) &&
         findOrigin(Address, ST, Finished::Module).getOnly() ==
             StorageKind::Buffer;
}

/// Whether alias scopes keep \p Writer outside the `noalias` argument that
/// \p Load reads.
static bool isScopedAway(const Instruction &Writer, const LoadInst &Load,
                         const Subtarget &ST) {
  const auto *Read =
      dyn_cast<Argument>(getUnderlyingObject(Load.getPointerOperand()));
  if (!Read || !Read->hasNoAliasAttr() || !hasFact("ScopedArguments", ST))
    return false;
  const auto *Call = dyn_cast<CallBase>(&Writer);
  if (Call && reachesNoAlias(*Call, ST))
    return false;
  SmallVector<const Value *, 4> Objects;
  for (const Value *Operand : Writer.operand_values())
    if (Operand->getType()->isPointerTy())
      getUnderlyingObjects(Operand, Objects);
  return !is_contained(Objects, Read);
}

bool ClobberSearch::clobbers(const Instruction &Writer, const LoadInst &Load) {
  AAResults &Aliases = getAnalyses().get<AAManager>();
  if (isScopedAway(Writer, Load, ST) &&
      !isStrongerThanMonotonic(getOrdering(Writer)))
    return false;
  if (isa<LoadInst, StoreInst>(Writer) &&
      getOrdering(Writer) == AtomicOrdering::Monotonic &&
      hasFact("RelaxedKeptApart", ST) &&
      Aliases.isNoAlias(MemoryLocation::get(&Writer),
                        MemoryLocation::get(&Load)))
    return false;
  // Any other ordered access is a write to llc, wherever it points.
  if ((isUpdate(Writer) || isOnBuffer(Writer, ST)) &&
      Aliases.isNoAlias(getAddress(Writer), Load.getPointerOperand()))
    return false;
  return isModSet(Aliases.getModRefInfo(&Writer, MemoryLocation::get(&Load)));
}

/// Where scopes have replaced `noalias`, llc cannot tell the pointer of an
/// ordered update from the argument. opt, which runs before that, still can.
bool ClobberSearch::clobbersOnceScoped(const Instruction &Writer,
                                       const LoadInst &Load) {
  return isUpdate(Writer) && isStrongerThanMonotonic(getOrdering(Writer)) &&
         isScopedAway(Writer, Load, ST) && !isOnBuffer(Writer, ST) &&
         getAnalyses().Storages.mayBeGlobal(getAddress(Writer));
}

/// Whether \p Writer counts where llc comes to it straight from a join.
bool ClobberSearch::clobbersAtJoin(const Instruction &Writer,
                                   const LoadInst &Load, Arrival From) {
  if (isUpdate(Writer))
    return !isScopedAway(Writer, Load, ST) &&
           !getAnalyses().get<AAManager>().isNoAlias(getAddress(Writer),
                                                     Load.getPointerOperand());
  // A store to a buffer becomes a call. A fence follows it if it is seq_cst.
  if (Writer.isAtomic() && isOnBuffer(Writer, ST))
    return isa<StoreInst>(Writer) &&
           getOrdering(Writer) != AtomicOrdering::SequentiallyConsistent;
  // Our search may stop at a join for a relaxed access that a later release's
  // passes over.
  return !Writer.isAtomic() || From == Arrival::AddedJoin;
}

bool ClobberSearch::isClobberedToLlc(
    const LoadInst &Load,
    function_ref<bool(const Instruction &, bool)> AddsJoin) {
  for (const Fact &Rule : listFacts("NoClobberTag", ST))
    if (Load.hasMetadata(Rule.get("Name")))
      return false;
  MemorySSA &Memory = getAnalyses().get<MemorySSAAnalysis>().getMSSA();
  MemorySSAWalker &Walker = *Memory.getWalker();
  // Past a join, llc no longer asks where a store or a call writes.
  SmallSetVector<PointerIntPair<MemoryAccess *, 2, Arrival>, 8> Reached;
  Reached.insert({Walker.getClobberingMemoryAccess(&Load), Arrival::Search});
  for (size_t Step = 0; Step < std::min(Reached.size(), MaxSteps); ++Step) {
    auto [Access, From] =
        std::pair(Reached[Step].getPointer(), Reached[Step].getInt());
    bool FromJoin = From != Arrival::Search;
    if (auto *Join = dyn_cast<MemoryPhi>(Access)) {
      for (Use &Each : Join->incoming_values())
        Reached.insert({cast<MemoryAccess>(Each.get()), Arrival::Join});
    } else if (!Memory.isLiveOnEntryDef(Access)) {
      auto *Write = cast<MemoryDef>(Access);
      const Instruction &I = *Write->getMemoryInst();
      bool IsUnasked = FromJoin && clobbersAtJoin(I, Load, From);
      if (countsAsWrite(I, ST) &&
          (IsUnasked || clobbers(I, Load) || clobbersOnceScoped(I, Load)))
        return true;
      MemoryAccess *Earlier = Write->getDefiningAccess();
      if (AddsJoin && AddsJoin(I, FromJoin))
        Reached.insert({Earlier, Arrival::AddedJoin});
      else
        Reached.insert({Walker.getClobberingMemoryAccess(
                            Earlier, MemoryLocation::get(&Load)),
                        Arrival::Search});
    }
  }
  return Reached.size() > MaxSteps;
}

/// Whether the optimizer can learn no more of what \p Access may touch.
bool ClobberSearch::isSettled(const Instruction &Access) const {
  if (const auto *Call = dyn_cast<CallBase>(&Access))
    return Call->isInlineAsm();
  const Value *Address = getAddress(Access);
  if (!Address || isOnBuffer(Access, ST))
    return false;
  const Value *Object = getUnderlyingObject(Address);
  return isa<GlobalVariable>(Object) ||
         (isa<Argument>(Object) && isKernel(F, ST));
}

bool ClobberSearch::isSurelyClobbered(const LoadInst &Load) {
  return isSettled(Load) &&
         any_of(ArrayRef(Writers).take_front(MaxSteps),
                [&](const Instruction *Writer) {
                  return isSettled(*Writer) &&
                         getAnalyses().get<DominatorTreeAnalysis>().dominates(
                             Writer, &Load) &&
                         clobbers(*Writer, Load);
                });
}

} // namespace atomic_tblgen::detail
