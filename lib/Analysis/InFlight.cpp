//===- InFlight.cpp - The accesses that are not yet waited for ------------===//

#include "Analysis/InFlight.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace atomic_tblgen::detail {

/// How many loads or writes are followed at a time, and how many users of each.
constexpr size_t MaxFollowed = 64;

/// With values for more registers than these, llc may spill in a kernel, and
/// may save registers as any other function starts.
constexpr unsigned RoomInKernel = 128;
constexpr unsigned RoomInFunction = 48;

namespace {

enum class Pending : uint8_t {
  None,
  Maybe,
  Counted, ///< llc takes one to be in flight, though none need be.
  Sure,
};

/// A load that may not have been waited for.
struct OpenLoad {
  const Instruction *I;
  /// It was surely issued after every write that is in flight. Accesses
  /// complete in order, so a wait for it is one for them too.
  bool CoversWrites;
  bool IsIssued; ///< No later access can overtake it any more.
};

struct State {
  Pending Writes = Pending::None;
  SmallVector<OpenLoad, 2> Loads = {};
  bool HasLostLoads = false; ///< There are more than Loads has.
  bool HasFlat = false;
  bool HasLooped = false;      ///< A loop has begun since the last wait.
  bool HasLoopedWrite = false; ///< And its rounds end with a write in flight.

  /// A wait may have come.
  void doubt() { Writes = std::min(Writes, Pending::Maybe); }
  /// A write may have come.
  void suspect() { Writes = std::max(Writes, Pending::Maybe); }
  bool hasLoads() const { return HasLostLoads || !Loads.empty(); }
};

/// An instruction that needs a load's value, and that llc cannot put off.
struct Need {
  const Instruction *Load;
  bool IsDirect; ///< It may take the very register that was loaded.
};

class Simulation {
public:
  explicit Simulation(TrafficFinder &Code)
      : Code(Code), Order(Code.getOrder()), Registers(Order.countRegisters()) {}

  DenseMap<const Instruction *, InFlight> run();

private:
  void findNeeds(const Instruction &Load);
  State enterFunction() const;
  State enterBlock(const FlowOrder::Node &Own, ArrayRef<State> Ends) const;
  void admit(const State &Leak);
  void step(const Instruction &I);
  void access(const Instruction &I, const Traffic &Own);
  void record(const Instruction &I, const Traffic &Own);
  void supply(const Instruction &I, const Traffic &Own, bool DirectToo);
  bool followsWrites(const Instruction &Load) const;
  void read(const Instruction &I, Certainty Reads);
  void write(const Instruction &I, Certainty Writes);
  void awaitLoads(const Instruction &At);
  void awaitStores();

  TrafficFinder &Code;
  const FlowOrder &Order;
  unsigned Registers;
  DenseMap<const Instruction *, SmallVector<Need, 1>> Needs;
  DenseMap<const Instruction *, InFlight> Found;

  State Now;
  // Since the last access of this block that the scheduler keeps in place: the
  // writes, and the loads whose wait may yet come after a later write.
  SmallVector<const Instruction *, 8> LooseWrites;
  SmallVector<const Instruction *, 8> LooseLoads;
};

} // namespace

/// Whether llc may make no instruction of \p I.
static bool mayBeFree(const Instruction &I) {
  if (const auto *Offset = dyn_cast<GetElementPtrInst>(&I))
    return Offset->hasAllConstantIndices() ||
           I.getDataLayout().getTypeAllocSize(Offset->getSourceElementType()) ==
               TypeSize::getFixed(1);
  return I.isCast() ||
         isa<PHINode, FreezeInst, ExtractValueInst, InsertValueInst,
             ExtractElementInst, InsertElementInst, ShuffleVectorInst>(I);
}

void Simulation::findNeeds(const Instruction &Load) {
  SmallSetVector<PointerIntPair<const Instruction *, 1, bool>, 16> Derived;
  Derived.insert({&Load, true});
  size_t Steps = 0;
  for (size_t At = 0; At < Derived.size(); ++At)
    for (const Use &Each : Derived[At].getPointer()->uses()) {
      if (++Steps > MaxFollowed)
        return;
      const auto *Reader = cast<Instruction>(Each.getUser());
      const auto *Phi = dyn_cast<PHINode>(Reader);
      const auto *Call = dyn_cast<IntrinsicInst>(Reader);
      bool IsDirect = Derived[At].getInt();
      // On another edge, the phi does not need the load.
      if ((Phi && Phi->getIncomingBlock(Each) != Load.getParent()) ||
          (Call && Call->isAssumeLikeIntrinsic()))
        continue;
      if (!Reader->mayHaveSideEffects() && !Reader->isTerminator())
        Derived.insert({Reader, IsDirect && mayBeFree(*Reader)});
      else if (Code.get(*Reader).Writes != Certainty::Maybe)
        Needs[Reader].push_back({&Load, IsDirect});
    }
}

static bool isInvariant(const Instruction &I, const TrafficFinder &Code) {
  const auto *Load = dyn_cast<LoadInst>(&I);
  if (!Load || !Load->isSimple())
    return false;
  const AddressSpace *Space =
      findAddressSpace(getTarget(Code.ST), Load->getPointerAddressSpace());
  return !Space || !Space->Storage ||
         isKnownReadOnly(*Load, Code.ST, &Code.Origins);
}

/// Whether llc may find that two ordinary accesses do not overlap, and so swap
/// them, or that they do, and so drop one.
static bool maySwap(const Instruction &A, const Instruction &B) {
  if (isa<MemIntrinsic>(A))
    return true;
  const Value *First = getUnderlyingObject(getAddress(A));
  const Value *Second = getUnderlyingObject(getAddress(B));
  return First == Second || isIdentifiedObject(First) ||
         isIdentifiedObject(Second) || First->getType() != Second->getType() ||
         A.getAAMetadata() != B.getAAMetadata();
}

bool Simulation::followsWrites(const Instruction &Load) const {
  return !isInvariant(Load, Code) && LooseWrites.size() < MaxFollowed &&
         none_of(
             LooseWrites,
             [&](const Instruction *Write) { return maySwap(*Write, Load); });
}

void Simulation::read(const Instruction &I, Certainty Reads) {
  if (!Code.HasStoreCounter)
    Now.doubt();
  // A wider value takes several loads, of which a use may need only some.
  constexpr unsigned WidestBits = 128;
  if (Now.Loads.size() == MaxFollowed ||
      Code.F.getDataLayout()
              .getTypeSizeInBits(I.getAccessType())
              .getKnownMinValue() > WidestBits)
    Now.HasLostLoads = true;
  else
    Now.Loads.push_back(
        {&I, Reads == Certainty::Yes && followsWrites(I), I.isAtomic()});
}

void Simulation::write(const Instruction &I, Certainty Writes) {
  bool IsOrdered = I.isAtomic() || I.isVolatile();
  auto MayWaitForIt = [&](const Instruction *Load) {
    return Now.HasFlat || isInvariant(*Load, Code) ||
           (!IsOrdered && !Load->isAtomic() && maySwap(*Load, I));
  };
  bool IsThreatened =
      !Code.HasStoreCounter &&
      (Now.HasLostLoads || LooseLoads.size() >= MaxFollowed ||
       any_of(LooseLoads, MayWaitForIt) ||
       any_of(Now.Loads, [&](const OpenLoad &Each) {
         return Each.IsIssued ? Now.HasFlat : MayWaitForIt(Each.I);
       }));
  if (IsThreatened && Now.HasFlat)
    Now.doubt();
  Now.Writes = std::max(Now.Writes, Writes == Certainty::Yes && !IsThreatened
                                        ? Pending::Sure
                                        : Pending::Maybe);
  for (OpenLoad &Each : Now.Loads)
    Each.CoversWrites = false;
  if (!IsOrdered)
    LooseWrites.push_back(&I);
}

void Simulation::awaitStores() {
  Now.Writes = Pending::None;
  Now.HasLooped = Now.HasLoopedWrite = false;
}

void Simulation::awaitLoads(const Instruction &At) {
  // llc may issue these only after the wait: it sinks a load past a fence into
  // the block that uses it, and moves one of constant memory anywhere.
  erase_if(Now.Loads, [&](const OpenLoad &Each) {
    return !isInvariant(*Each.I, Code) &&
           !(isa<FenceInst>(At) && !Each.I->isAtomic() &&
             Each.I->getParent() == At.getParent() &&
             !Each.I->isUsedInBasicBlock(At.getParent()));
  });
  Now.HasLostLoads = Now.HasFlat = false;
}

/// Waits for the loads that \p I needs.
void Simulation::supply(const Instruction &I, const Traffic &Own,
                        bool DirectToo) {
  auto Entry = Needs.find(&I);
  if (Entry == Needs.end())
    return;
  for (const Need &Each : Entry->second) {
    auto *Open = find_if(
        Now.Loads, [&](const OpenLoad &Load) { return Load.I == Each.Load; });
    if (Open == Now.Loads.end() || (Each.IsDirect && !DirectToo))
      continue;
    if (Open->CoversWrites && !Code.HasStoreCounter)
      awaitStores();
    if (Own.Writes != Certainty::Yes)
      LooseLoads.push_back(Each.Load);
    // The loads that were issued before it are then done too.
    auto *Kept = Open;
    if (Each.Load->isAtomic() && Each.Load->getParent() == I.getParent() &&
        Code.get(*Each.Load).IsSummed == Certainty::No)
      Kept = std::remove_if(Now.Loads.begin(), Open,
                            std::mem_fn(&OpenLoad::IsIssued));
    Now.Loads.erase(Kept, std::next(Open));
  }
}

void Simulation::record(const Instruction &I, const Traffic &Own) {
  InFlight &Result = Found[&I] = {};
  if (Own.IsOpaque && Own.IsFlat)
    return;
  bool MaySpill = Registers > RoomInKernel;
  Result.HasLoopedWrite = Now.HasLoopedWrite;
  Result.MayAwaitLoad = MaySpill || Now.hasLoads();
  if (Now.Writes == Pending::Sure && (Code.HasStoreCounter || !MaySpill))
    Result.IsReal = Certainty::Yes;
  else if (Now.Writes == Pending::None && !Now.hasLoads() && !Now.HasLooped)
    Result.IsReal = Certainty::No;

  // A word that is loaded just to be the operand is first needed after the
  // write-back.
  const Value *Operand = getOperands(const_cast<Instruction &>(I)).Val;
  bool HoldsOperand = !Now.HasLostLoads && Now.Loads.size() == 1 &&
                      Now.Loads.front().I == Operand && Operand->hasOneUse() &&
                      !isa<AtomicCmpXchgInst>(I) && !Own.Retries &&
                      Own.IsSummed == Certainty::No &&
                      Operand->getType()->getPrimitiveSizeInBits() == 32 &&
                      Code.get(*Now.Loads.front().I).Reads == Certainty::Yes;
  if (Code.HasStoreCounter) {
    if (Now.Writes >= Pending::Counted)
      Result.IsCounted = Certainty::Yes;
    else if (Now.Writes == Pending::None && !MaySpill && !Now.HasFlat)
      Result.IsCounted = Certainty::No;
  } else if (!MaySpill) {
    if (Now.Writes >= Pending::Counted || HoldsOperand)
      Result.IsCounted = Certainty::Yes;
    else if (Now.Writes == Pending::None && !Now.hasLoads() &&
             !Own.MayHoldFirst)
      Result.IsCounted = Certainty::No;
  }
}

void Simulation::access(const Instruction &I, const Traffic &Own) {
  supply(I, Own, /*DirectToo=*/false);
  if (Own.ReadsFirst != Certainty::No && !Code.HasStoreCounter) {
    Now.doubt();
    // After a write that may overlap it, no load is scalar.
    if ((Own.ReadsFirst == Certainty::Yes || !LooseWrites.empty()) &&
        followsWrites(I))
      awaitStores();
  }
  if (I.isAtomic())
    record(I, Own);
  supply(I, Own, /*DirectToo=*/true);
  if (Own.IsOrdered) {
    LooseWrites.clear();
    LooseLoads.clear();
  }
  if (Own.IsOrdered && !isa<FenceInst>(I))
    for (OpenLoad &Each : Now.Loads)
      Each.IsIssued |= !isInvariant(*Each.I, Code);
  if (Own.AwaitsAll == Certainty::Maybe)
    Now.doubt();
  bool AwaitsAll = Own.AwaitsAll == Certainty::Yes || Own.IsCall;
  if (AwaitsAll || (Own.AwaitsStores && !Code.HasStoreCounter))
    awaitLoads(I);
  if (AwaitsAll || Own.AwaitsStores)
    awaitStores();
  if (Own.IsCall && Code.HasStoreCounter)
    Now.Writes = Pending::Counted;
  if (Own.IsOpaque) {
    Now.Writes = Pending::Maybe;
    Now.HasFlat = true;
    if (isa<MemIntrinsic>(I))
      LooseWrites.push_back(&I);
    // The result may be a load's.
    if (!I.use_empty())
      Now.HasLostLoads = true;
    for (OpenLoad &Each : Now.Loads)
      Each.CoversWrites = false;
    return;
  }

  Now.HasFlat |= Own.IsFlat;
  if (Own.Reads != Certainty::No)
    read(I, Own.Reads);
  if (Own.Writes != Certainty::No)
    write(I, Own.Writes);
  if (Own.AwaitsOwn && (Own.Reads != Certainty::No || !Code.HasStoreCounter))
    awaitLoads(I);
  if (Own.AwaitsOwn && (Own.Writes != Certainty::No || !Code.HasStoreCounter))
    awaitStores();
}

/// Adds the paths of \p Other to those of \p Into.
static void merge(State &Into, const State &Other, bool HasStoreCounter) {
  Into.Writes = std::max(Into.Writes, Other.Writes);
  Into.HasFlat |= Other.HasFlat;
  Into.HasLooped |= Other.HasLooped;
  Into.HasLoopedWrite |= Other.HasLoopedWrite;
  Into.HasLostLoads |= Other.HasLostLoads;
  for (const OpenLoad &Each : Other.Loads)
    if (Into.Loads.size() == MaxFollowed)
      Into.HasLostLoads = true;
    else if (!is_contained(map_range(Into.Loads, std::mem_fn(&OpenLoad::I)),
                           Each.I))
      Into.Loads.push_back(Each);
  for (OpenLoad &Each : Into.Loads)
    Each.CoversWrites = false;
  // A wait for a load must do for the path that has the least after it.
  if (Into.hasLoads() && !HasStoreCounter)
    Into.doubt();
}

void Simulation::step(const Instruction &I) {
  if (!I.mayReadOrWriteMemory() && !I.isTerminator() && !isa<CallBase>(I))
    return;
  Traffic Own = Code.get(I);
  if (Own.IsSummed == Certainty::No)
    return access(I, Own);
  // The wait for an operand may be sunk into the one lane's branch.
  State Around = Now;
  Around.Writes = std::min(Around.Writes,
                           Own.IsSummed == Certainty::Yes && !Needs.contains(&I)
                               ? Pending::Counted
                               : Pending::Maybe);
  access(I, Own);
  merge(Now, Around, Code.HasStoreCounter);
}

State Simulation::enterFunction() const {
  if (Code.IsKernel)
    return {};
  if (Code.F.hasFnAttribute(Attribute::AlwaysInline) && !Code.F.use_empty())
    return {Pending::Maybe};
  if (Code.HasStoreCounter)
    return {Pending::Sure};
  // A function that calls saves its return address.
  bool MaySave = Registers > RoomInFunction ||
                 any_of(instructions(Code.F), [&](const Instruction &I) {
                   return isa<CallBase>(I) && Code.get(I).IsCall;
                 });
  return {MaySave ? Pending::Maybe : Pending::None};
}

State Simulation::enterBlock(const FlowOrder::Node &Own,
                             ArrayRef<State> Ends) const {
  if (Own.Predecessors.empty())
    return enterFunction();
  State Start = Ends[Own.Predecessors.front()];
  for (unsigned Other : drop_begin(Own.Predecessors))
    merge(Start, Ends[Other], Code.HasStoreCounter);
  Start.HasLooped |= !Own.Latches.empty();
  for (unsigned Latch : Own.Latches)
    Start.HasLoopedWrite |= Ends[Latch].Writes == Pending::Sure;
  // llc may wait for a load once, before the loop that uses it.
  if (!Own.Latches.empty() && Start.hasLoads() && !Code.HasStoreCounter)
    Start.doubt();
  return Start;
}

/// For a path that llc may add to the start of this block.
void Simulation::admit(const State &Leak) {
  if (Leak.Writes == Pending::None && !Leak.hasLoads())
    return;
  Now.suspect();
  for (OpenLoad &Each : Now.Loads)
    Each.CoversWrites = false;
  if (Leak.hasLoads() && !Code.HasStoreCounter) {
    Now.doubt();
    Now.HasLostLoads |= Leak.HasFlat;
  }
}

DenseMap<const Instruction *, InFlight> Simulation::run() {
  for (const FlowOrder::Node &Own : Order.Nodes)
    for (const Instruction &I : *Own.Block)
      if (!I.use_empty() && I.mayReadFromMemory() &&
          Code.get(I).Reads != Certainty::No)
        findNeeds(I);

  std::vector<State> Ends(Order.Nodes.size());
  // What may be in flight as some block of each tangle ends. A first round
  // finds that, and a second has the paths that llc adds there, and knows how
  // loops end.
  std::vector<State> Leaks(Order.Tangles + 1);
  for (unsigned Round = 0; Round < (Order.Tangles || Order.HasLoops ? 2 : 1);
       ++Round)
    for (auto [Own, End] : zip_equal(Order.Nodes, Ends)) {
      Now = enterBlock(Own, Ends);
      if (Own.EnteredFrom)
        admit(Leaks[Own.EnteredFrom]);
      LooseWrites.clear();
      LooseLoads.clear();
      for (const Instruction &I : *Own.Block)
        step(I);
      State &Leak = Leaks[Own.Tangle];
      Leak.Writes = std::max(Leak.Writes, Now.Writes);
      Leak.HasLostLoads |= Now.hasLoads();
      Leak.HasFlat |= Now.HasFlat;
      End = std::move(Now);
    }
  return std::move(Found);
}

DenseMap<const Instruction *, InFlight> findInFlight(TrafficFinder &Code) {
  return Simulation(Code).run();
}

} // namespace atomic_tblgen::detail
