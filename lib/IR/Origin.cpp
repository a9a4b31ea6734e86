//===- Origin.cpp - Where a generic pointer leads -------------------------===//

#include "IR/Origin.h"
#include "Core/Words/WordTable.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace atomic_tblgen::detail {

std::optional<StorageKind> Origin::getOnly() const {
  for (const Word<StorageKind> &Each : words<StorageKind>())
    if (Possible == StorageSet{Each.Value})
      return Each.Value;
  return std::nullopt;
}

namespace {

class OriginFinder {
public:
  OriginFinder(const Subtarget &ST, Finished Known, OriginCache *Cache)
      : ST(ST), Arch(getTarget(ST)), Known(Known), Cache(Cache) {}
  Origin find(const Value *Pointer);

private:
  void follow(const Value *Pointer);
  void reach(std::optional<StorageKind> Storage);
  bool isKernelArgument(const Value *V) const;
  bool isLoadedFromLaunch(const Value *Pointer) const;
  void visit(const Value *Pointer);
  void visitArgument(const Argument &Arg);

  const Subtarget &ST;
  const Target &Arch;
  Finished Known;
  OriginCache *Cache;
  SmallVector<const Value *, 8> Pending;
  SmallPtrSet<const Value *, 16> Followed;
  unsigned StepsLeft = 256;
  StorageSet Seen;
  bool HasPhi = false;
  bool IsOpen = false;   ///< Some path leads nobody knows where.
  bool IsOpaque = false; ///< We see further than llc does.
};

} // namespace

void OriginFinder::follow(const Value *Pointer) {
  if (Followed.insert(Pointer).second)
    Pending.push_back(Pointer);
}

void OriginFinder::reach(std::optional<StorageKind> Storage) {
  if (Storage && findAddressSpace(Arch, *Storage))
    Seen.insert(*Storage);
  else
    IsOpen = true;
}

static const Function *getAnnotated(const MDNode &Entry) {
  return Entry.getNumOperands()
             ? mdconst::dyn_extract_or_null<Function>(Entry.getOperand(0))
             : nullptr;
}

static OriginCache::EntryList
findEntries(const Function &F, const NamedMDNode &List, OriginCache *Cache) {
  if (!Cache)
    return to_vector_of<const MDNode *, 1>(
        make_filter_range(List.operands(), [&](const MDNode *Entry) {
          return getAnnotated(*Entry) == &F;
        }));
  auto [Known, IsNew] = Cache->Lists.try_emplace(&List);
  if (IsNew)
    for (const MDNode *Entry : List.operands())
      Known->second[getAnnotated(*Entry)].push_back(Entry);
  return Known->second.lookup(&F);
}

std::optional<const Metadata *> findAnnotation(const Function &F,
                                               const Fact &List, StringRef Key,
                                               OriginCache *Cache) {
  const NamedMDNode *Entries =
      F.getParent()->getNamedMetadata(List.get("Name"));
  if (!Entries)
    return std::nullopt;
  for (const MDNode *Entry : findEntries(F, *Entries, Cache))
    for (auto [Index, Each] : enumerate(Entry->operands()))
      if (Each && Each.equalsStr(Key))
        return Index + 1 < Entry->getNumOperands()
                   ? Entry->getOperand(Index + 1).get()
                   : nullptr;
  return std::nullopt;
}

bool isKernel(const Function &F, const Subtarget &ST, OriginCache *Cache) {
  return is_contained({CallingConv::AMDGPU_KERNEL, CallingConv::PTX_Kernel,
                       CallingConv::SPIR_KERNEL},
                      F.getCallingConv()) ||
         (F.isUsedByMetadata() &&
          any_of(listFacts("KernelList", ST), [&](const Fact &List) {
            return findAnnotation(F, List, List.get("Key"), Cache).has_value();
          }));
}

bool OriginFinder::isKernelArgument(const Value *V) const {
  const auto *Arg = dyn_cast<Argument>(V);
  return Arg && isKernel(*Arg->getParent(), ST, Cache);
}

/// Whether \p Pointer is a member of a structure that a kernel was given.
bool OriginFinder::isLoadedFromLaunch(const Value *Pointer) const {
  const auto *Load = dyn_cast<LoadInst>(Pointer);
  if (!Load)
    return false;
  const auto *Arg =
      dyn_cast<Argument>(Load->getPointerOperand()->stripInBoundsOffsets());
  return Arg && isKernelArgument(Arg) &&
         (Arg->hasByRefAttr() ||
          (Arg->hasByValAttr() && Arg->onlyReadsMemory()));
}

void OriginFinder::visitArgument(const Argument &Arg) {
  if (Arg.hasByValAttr()) {
    IsOpaque = true;
    return reach(StorageKind::Private);
  }
  // Whoever launches a kernel can name no other memory.
  if (isKernelArgument(&Arg) && !Arg.hasByRefAttr())
    return reach(StorageKind::Global);
  const Function &F = *Arg.getParent();
  IsOpaque = true;
  IsOpen |= Known != Finished::Module || !F.hasLocalLinkage();
  if (Known != Finished::Module)
    return;
  for (const Use &Each : F.uses()) {
    if (StepsLeft == 0) {
      IsOpen = true;
      return;
    }
    --StepsLeft;
    const auto *Call = dyn_cast<CallBase>(Each.getUser());
    if (Call && Call->isCallee(&Each) &&
        Call->getFunctionType() == F.getFunctionType())
      follow(Call->getArgOperand(Arg.getArgNo()));
    else
      IsOpen = true;
  }
}

void OriginFinder::visit(const Value *Pointer) {
  const auto *Type = dyn_cast<PointerType>(Pointer->getType());
  const AddressSpace *Space =
      Type ? findAddressSpace(Arch, Type->getAddressSpace()) : nullptr;
  // A storage's further address spaces cannot be cast to its first.
  if (!Space || !Space->Storage ||
      findAddressSpace(Arch, *Space->Storage) != Space)
    return reach(std::nullopt);
  if (Space->Storage != StorageKind::Generic)
    return reach(Space->Storage);

  if (isa<ConstantPointerNull, UndefValue>(Pointer))
    return;
  if (isa<AllocaInst>(Pointer))
    return reach(StorageKind::Private);
  if (isLoadedFromLaunch(Pointer))
    return reach(StorageKind::Global);
  const auto *Member = dyn_cast<ExtractValueInst>(Pointer);
  if (isa<GlobalVariable>(Pointer) ||
      (Member && isKernelArgument(Member->getAggregateOperand()))) {
    IsOpaque = true;
    return reach(StorageKind::Global);
  }
  if (const auto *Arg = dyn_cast<Argument>(Pointer))
    return visitArgument(*Arg);

  // An offset from null is an address made of an integer.
  if (const auto *Offset = dyn_cast<GEPOperator>(Pointer);
      Offset && isa<ConstantPointerNull>(Offset->getPointerOperand()))
    return reach(std::nullopt);
  const auto *Call = dyn_cast<IntrinsicInst>(Pointer);
  if (isa<GEPOperator, AddrSpaceCastOperator, BitCastOperator>(Pointer) ||
      (Call && Call->getIntrinsicID() == llvm::Intrinsic::ptrmask))
    return follow(cast<User>(Pointer)->getOperand(0));
  if (const auto *Select = dyn_cast<SelectInst>(Pointer)) {
    follow(Select->getTrueValue());
    return follow(Select->getFalseValue());
  }
  const auto *Phi = dyn_cast<PHINode>(Pointer);
  HasPhi |= Phi != nullptr;
  if (!Phi || Known == Finished::Instructions ||
      Phi->getNumIncomingValues() > StepsLeft ||
      (Known == Finished::Function && !Phi->isComplete()))
    return reach(std::nullopt);
  for (const Value *Each : Phi->incoming_values())
    follow(Each);
}

Origin OriginFinder::find(const Value *Pointer) {
  follow(Pointer);
  while (!Pending.empty() && StepsLeft > 0) {
    --StepsLeft;
    visit(Pending.pop_back_val());
  }
  Origin Found;
  Found.Seen = Seen;
  Found.HasPhi = HasPhi;
  if (!IsOpen && Pending.empty() && !Seen.empty())
    Found.Possible = Seen;
  if (!IsOpaque)
    Found.Inferred = Found.getOnly();
  return Found;
}

static bool isReadOnlyObject(const Value *Object, const Subtarget &ST,
                             OriginCache *Cache) {
  if (const auto *Arg = dyn_cast<Argument>(Object))
    return Arg->hasNoAliasAttr() && Arg->onlyReadsMemory() &&
           isKernel(*Arg->getParent(), ST, Cache);
  const auto *Variable = dyn_cast<GlobalVariable>(Object);
  return Variable && Variable->isConstant();
}

/// Goes where getUnderlyingObjects does, but not past what is known already.
static bool leadsOnlyToReadOnly(const Value *Start, const Subtarget &ST,
                                OriginCache *Cache) {
  SmallSetVector<const Value *, 8> Reached;
  Reached.insert(Start);
  for (size_t Step = 0; Step < Reached.size(); ++Step) {
    const Value *Each = Reached[Step];
    if (Cache && Cache->IsReadOnly.contains(Each)) {
      if (!Cache->IsReadOnly.at(Each))
        return false;
    } else if (isa<PHINode, SelectInst>(Each)) {
      for (const Value *Choice : cast<User>(Each)->operand_values())
        if (Choice->getType() == Each->getType())
          Reached.insert(getUnderlyingObject(Choice));
    } else if (!isReadOnlyObject(Each, ST, Cache)) {
      return false;
    }
  }
  return true;
}

bool isKnownReadOnly(const LoadInst &Load, const Subtarget &ST,
                     OriginCache *Cache) {
  if (Load.hasMetadata(LLVMContext::MD_invariant_load))
    return true;
  const Value *Start = getUnderlyingObject(Load.getPointerOperand());
  bool Holds = leadsOnlyToReadOnly(Start, ST, Cache);
  if (Cache && isa<PHINode, SelectInst>(Start))
    Cache->IsReadOnly[Start] = Holds;
  return Holds;
}

Origin findOrigin(const Value *Pointer, const Subtarget &ST, Finished Known,
                  OriginCache *Cache) {
  return OriginFinder(ST, Known, Cache).find(Pointer);
}

} // namespace atomic_tblgen::detail
