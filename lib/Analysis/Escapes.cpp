//===- Escapes.cpp - Which pointers cannot lead to shared memory ----------===//

#include "Analysis/Escapes.h"
#include "Core/Catalog/Rules.h"
#include "IR/Origin.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace atomic_tblgen::detail {

/// Null unless the body in this module is what runs.
static const Function *findBody(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  return Callee && !Callee->isDeclaration() && !Callee->isInterposable()
             ? Callee
             : nullptr;
}

bool SharedEscapes::isShared(const Type *Pointer) const {
  if (!Pointer->isPtrOrPtrVectorTy())
    return false;
  const AddressSpace *Space =
      findAddressSpace(getTarget(ST), Pointer->getPointerAddressSpace());
  return Space && (Space->Storage == StorageKind::Shared ||
                   Space->Storage == StorageKind::ClusterShared);
}

bool SharedEscapes::isDerived(const Constant *C) {
  if (!isa<ConstantExpr, ConstantAggregate, GlobalAlias>(C))
    return false;
  if (auto Known = Constants.find(C); Known != Constants.end())
    return Known->second;
  bool Found = any_of(C->operand_values(), [&](const Value *Part) {
    return (isa<AddrSpaceCastOperator>(C) && isShared(Part->getType())) ||
           isDerived(cast<Constant>(Part));
  });
  return Constants[C] = Found;
}

/// For a call of code that the module does not hold.
bool SharedEscapes::mayMakeAddress(const CallBase &Call) const {
  if (const auto *Asm = dyn_cast<InlineAsm>(Call.getCalledOperand()))
    return any_of(listFacts("AddressMnemonic", ST), [&](const Fact &Rule) {
      return StringRef(Asm->getAsmString()).contains(Rule.get("Text"));
    });
  const Function *Callee = Call.getCalledFunction();
  if (Callee && Callee->isIntrinsic())
    return Call.getType()->isPointerTy() &&
           any_of(Call.args(),
                  [&](const Value *Arg) { return isShared(Arg->getType()); });
  return !Callee ||
         none_of(listFacts("DriverFunction", ST), [&](const Fact &Rule) {
           return Rule.get("Name") == Callee->getName();
         });
}

void SharedEscapes::derive(const Value *Address) {
  if (Derived.insert(Address).second)
    Pending.push_back(Address);
}

/// Whether the user only reads or writes there, or compares the address.
static bool isOnlyAccessed(const Use &Address) {
  const User *By = Address.getUser();
  if (isa<StoreInst>(By))
    return Address.getOperandNo() == StoreInst::getPointerOperandIndex();
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(By))
    return Address.getOperandNo() == 0;
  if (const auto *Call = dyn_cast<IntrinsicInst>(By))
    return Call->isArgOperand(&Address) && !Call->getType()->isPointerTy() &&
           Call->doesNotCapture(Call->getArgOperandNo(&Address));
  return isa<LoadInst, ICmpInst>(By);
}

void SharedEscapes::follow(const Use &Address) {
  const auto *By = cast<Instruction>(Address.getUser());
  if (Address->getType()->isPointerTy()) {
    if (isOnlyAccessed(Address) ||
        (isa<AddrSpaceCastInst>(By) && isShared(By->getType())))
      return;
    if (isa<GetElementPtrInst, AddrSpaceCastInst, SelectInst, PHINode>(By))
      return derive(By);
    const auto *Call = dyn_cast<CallBase>(By);
    const Function *Callee = Call ? findBody(*Call) : nullptr;
    if (Callee && Address.getOperandNo() < Callee->arg_size())
      return derive(Callee->getArg(Address.getOperandNo()));
  }
  Open.insert(By->getFunction());
}

void SharedEscapes::scan(const Instruction &I) {
  if (isa<AddrSpaceCastInst>(I) && isShared(I.getOperand(0)->getType()))
    derive(&I);
  for (const Use &Each : I.operands())
    if (const auto *C = dyn_cast<Constant>(Each); C && isDerived(C))
      follow(Each);
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call)
    return;
  if (const Function *Callee = findBody(*Call)) {
    Callers[Callee].push_back(I.getFunction());
    Callees[I.getFunction()].push_back(Callee);
  } else if (mayMakeAddress(*Call)) {
    Open.insert(I.getFunction());
  }
}

/// An escape counts for each kernel that reaches it, and so for all that such a
/// kernel calls. A function that others may call runs under unknown kernels.
void SharedEscapes::spread() {
  auto Close = [&](const auto &Edges) {
    SmallVector<const Function *, 16> Left(Open.begin(), Open.end());
    while (!Left.empty())
      if (auto Found = Edges.find(Left.pop_back_val()); Found != Edges.end())
        for (const Function *Next : Found->second)
          if (Open.insert(Next).second)
            Left.push_back(Next);
  };
  Close(Callers);
  for (const Function &F : M)
    if (!F.isDeclaration() && !isKernel(F, ST) &&
        (!F.hasLocalLinkage() || F.hasAddressTaken()))
      Open.insert(&F);
  Close(Callees);
}

SharedEscapes::SharedEscapes(const Module &M, Subtarget ST)
    : M(M), ST(std::move(ST)) {
  IsInInitializer = any_of(M.globals(), [&](const GlobalVariable &Each) {
    return Each.hasInitializer() && !Each.getName().starts_with("llvm.") &&
           isDerived(Each.getInitializer());
  });
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      scan(I);
  while (!Pending.empty())
    for (const Use &Each : Pending.pop_back_val()->uses())
      follow(Each);
  spread();
}

bool SharedEscapes::mayLeadToShared(const Value *Pointer,
                                    const Instruction &User) {
  const auto *C = dyn_cast<Constant>(Pointer);
  return IsInInitializer || Open.contains(User.getFunction()) ||
         (C ? isDerived(C) : Derived.contains(Pointer));
}

} // namespace atomic_tblgen::detail
