//===- Builder.cpp - Checking a caller's operands, then building ----------===//

#include "atomic-tblgen/Builder.h"
#include "Core/Internals.h"
#include "Core/Parameters.h"
#include "Core/Vocabulary.h"
#include "IR/PlanBuilder.h"
#include "IR/Types.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace atomic_tblgen {
namespace detail {

static Error checkInsertionPoint(IRBuilderBase &B) {
  BasicBlock *Block = B.GetInsertBlock();
  if (!Block || !Block->getParent() || !Block->getModule())
    return makeError("the builder has no insertion point in a module");
  if (B.GetInsertPoint() == Block->end() ? Block->getTerminator() != nullptr
                                         : isa<PHINode>(*B.GetInsertPoint()))
    return makeError("the builder is before a phi or after a terminator");
  return Error::success();
}

static Error checkType(StringRef Name, const Value *Given, ValueType Wanted) {
  if (!Given)
    return makeError("operand '{0}' is missing", Name);
  if (toValueType(Given->getType()) != Wanted)
    return makeError("operand '{0}' must be {1}, not {2}", Name,
                     Wanted.getIRSyntax(), printType(Given->getType()));
  return Error::success();
}

/// Fills in what the operands say and the request does not.
static void inferFromOperands(Request &Asked, const AtomicOperands &Operands,
                              const Subtarget &ST) {
  if (!Asked.Type && Operands.Val)
    Asked.Type = toValueType(Operands.Val->getType());
  if (!Asked.CoordType && !Operands.Indices.empty() &&
      Operands.Indices.front() &&
      (!Asked.Dim.empty() || !Asked.Intrinsic.empty()))
    Asked.CoordType = toValueType(Operands.Indices.front()->getType());
  if (Asked.Storage || !Operands.Address || !Operands.Indices.empty() ||
      Asked.Address == AddressKind::ArrayPointer)
    return;
  if (auto *Pointer = dyn_cast<PointerType>(Operands.Address->getType()))
    if (const auto *Space =
            findAddressSpace(getTarget(ST), Pointer->getAddressSpace()))
      Asked.Storage = Space->Storage;
}

static Error checkOperands(const Goal &G, const AtomicOperands &Operands,
                           AddressKind Address) {
  SmallVector<Parameter, 8> Wanted = getParameters(G);
  // A place in a buffer may also come as one fat pointer.
  const AddressSpace *Space = findAddressSpace(*G.What.Arch, G.What.Storage);
  if (!G.Intrinsic && Space && Operands.Indices.empty() && Operands.Address &&
      toValueType(Operands.Address->getType()) ==
          ValueType::getPointer(Space->Number)) {
    Wanted.front().Type = ValueType::getPointer(Space->Number);
    erase_if(Wanted,
             [](const Parameter &Each) { return Each.Use == Role::Index; });
  }
  if (Address == AddressKind::ArrayPointer && Operands.Address &&
      Operands.Address->getType()->isPointerTy())
    Wanted.front().Type = *toValueType(Operands.Address->getType());

  ArrayRef<Value *> Indices = Operands.Indices;
  unsigned Unclaimed = !!Operands.Val + !!Operands.Compare;
  for (const Parameter &Each : Wanted) {
    Value *Given = Operands.Address;
    if (Each.Use == Role::Data || Each.Use == Role::Compare) {
      Given = Each.Use == Role::Data ? Operands.Val : Operands.Compare;
      --Unclaimed;
    } else if (Each.Use == Role::OptionalIndex && Indices.empty()) {
      continue;
    } else if (Each.Use != Role::Address) {
      Given = Indices.empty() ? nullptr : Indices.consume_front();
    }
    if (Error Err = checkType(Each.Name, Given, Each.Type))
      return Err;
  }
  if (Unclaimed || !Indices.empty())
    return makeError("{0} has too many operands", describe(G.What));
  return Error::success();
}

static Error nameTaken(const Overload &Callee) {
  return makeError("the module has another '{0}'", Callee.MangledName);
}

/// Declares what the plan calls, which is the last thing that can fail.
static Error checkModule(Module &M, const Plan &P) {
  Triple Wanted(P.G.ST.getTriple());
  if (!M.getTargetTriple().empty() &&
      M.getTargetTriple().getArch() != Wanted.getArch())
    return makeError("the module is for {0}, but {1} needs {2}",
                     quote(M.getTargetTriple().str()), P.G.ST.getCPU(),
                     Wanted.str());
  for (const AddressSpace &Space : P.G.What.Arch->AddressSpaces) {
    bool Matters =
        Space.Storage == P.G.What.Storage ||
        P.G.What.Type.getElement() == ValueType::getPointer(Space.Number);
    if (Matters &&
        M.getDataLayout().getPointerSizeInBits(Space.Number) != Space.Bits)
      return makeError("the module's data layout must give address space {0} "
                       "pointers of {1} bits",
                       Space.Number, Space.Bits);
  }
  for (const Access *A : {&P.Main, P.Seed ? &*P.Seed : nullptr})
    if (A && A->Callee && !declare(M, P.G.ST.getCatalog(), *A->Callee))
      return nameTaken(*A->Callee);
  return Error::success();
}

static Outcome build(IRBuilderBase &B, const Plan &P,
                     const AtomicOperands &Operands, AddressKind Address) {
  Value *Base = Operands.Address;
  if (Address == AddressKind::ArrayPointer)
    Base =
        B.CreateLoad(toIRType(B.getContext(), getParameters(P.G).front().Type),
                     Base, "first");
  return buildPlan(B, P, Location(Base, Operands.Indices), Operands.Val,
                   Operands.Compare);
}

static Function *createFunction(Module &M, const Goal &G, const Request &Asked,
                                AtomicOperands &Operands) {
  LLVMContext &Context = M.getContext();
  SmallVector<Parameter, 8> Parameters = getParameters(G);
  if (Asked.Address == AddressKind::ArrayPointer)
    Parameters.front() = {"descriptor", Role::Address,
                          ValueType::getPointer(0)};
  SmallVector<Type *, 8> Types;
  for (const Parameter &Each : Parameters)
    Types.push_back(toIRType(Context, Each.Type));
  Type *Result = toIRType(Context, G.What.Used ? G.What.Type : ValueType());
  if (G.What.Used && G.What.Op == Operation::CmpXchg)
    Result = StructType::get(Result, Type::getInt1Ty(Context));

  Function *F = Function::Create(
      FunctionType::get(Result, Types, false), Function::ExternalLinkage,
      Asked.Name.empty() ? "request" : Asked.Name, M);
  F->setDoesNotThrow();
  F->addFnAttr("target-cpu", G.ST.getCPU());
  if (!G.ST.getFeatures().empty())
    F->addFnAttr("target-features", G.ST.getFeatures());

  for (auto [Arg, Each] : zip_equal(F->args(), Parameters)) {
    Arg.setName(Each.Name);
    if (Each.Uniform)
      Arg.addAttr(Attribute::InReg);
    if (Each.Use == Role::Address)
      Operands.Address = &Arg;
    else if (Each.Use == Role::Data)
      Operands.Val = &Arg;
    else if (Each.Use == Role::Compare)
      Operands.Compare = &Arg;
    else
      Operands.Indices.push_back(&Arg);
  }
  return F;
}

/// Every assembler takes these, and no other name is safe in all of them.
static Error checkFunctionName(const Module &M, StringRef Name) {
  constexpr size_t MaxLength = 1000;
  if (Name.empty())
    return Error::success();
  if (isDigit(Name.front()) || Name == "_" || Name.size() > MaxLength ||
      !all_of(Name, [](char C) { return isAlnum(C) || C == '_'; }))
    return makeError("'name' must be letters, digits and underscores, with no "
                     "digit first and {0} at most, not {1}",
                     MaxLength, quote(Name));
  if (M.getNamedValue(Name))
    return makeError("there is already a function named {0}", quote(Name));
  return Error::success();
}

} // namespace detail

using namespace detail;

Expected<AtomicResult> createAtomic(IRBuilderBase &B, const Request &Asked,
                                    const AtomicOperands &Operands,
                                    Catalog Records) {
  if (Error Err = checkInsertionPoint(B))
    return std::move(Err);
  Function &F = *B.GetInsertBlock()->getParent();
  Request Full = Asked;
  if (Full.CPU.empty()) {
    Full.CPU = F.getFnAttribute("target-cpu").getValueAsString();
    if (Full.Features.empty())
      Full.Features = F.getFnAttribute("target-features").getValueAsString();
  }
  Expected<Subtarget> ST = Records.getSubtarget(Full.CPU, Full.Features);
  if (!ST)
    return ST.takeError();
  inferFromOperands(Full, Operands, *ST);

  Expected<Plan> P = makePlan(Full, *ST);
  if (!P)
    return P.takeError();
  if (Error Err = checkOperands(P->G, Operands, Full.Address))
    return std::move(Err);
  if (Error Err = checkModule(*F.getParent(), *P))
    return std::move(Err);

  Outcome Built = build(B, *P, Operands, Full.Address);
  return AtomicResult{Built.Old, Built.Success, P->Verdict,
                      std::move(P->Warnings)};
}

Expected<CallInst *> createIntrinsicCall(IRBuilderBase &B,
                                         const Overload &Callee,
                                         ArrayRef<Value *> Args,
                                         Catalog Records) {
  if (Error Err = checkInsertionPoint(B))
    return std::move(Err);
  StringRef BaseName = Records.getBaseName(Callee.ID);
  if (BaseName.empty() || !Callee.MangledName.starts_with(BaseName))
    return makeError("{0} was resolved in another catalog", Callee.MangledName);
  const detail::Intrinsic &Info = getIntrinsics(Records)[Callee.ID];
  ArrayRef<Operand> Wanted = Info.Operands;
  if (Args.size() != Wanted.size())
    return makeError("{0} takes {1} operands, not {2}", BaseName, Wanted.size(),
                     Args.size());

  Module &M = *B.GetInsertBlock()->getModule();
  GlobalValue *Named = M.getNamedValue(Callee.MangledName);
  auto *F = dyn_cast_if_present<Function>(Named);
  // A declaration that fits the arguments spares us checking their types.
  bool Fits = F && F->arg_size() == Args.size();
  for (size_t Index = 0; Index < Args.size(); ++Index) {
    const Operand &Op = Wanted[Index];
    Fits = Fits && Args[Index] &&
           Args[Index]->getType() == F->getFunctionType()->getParamType(Index);
    if (!Fits)
      if (Error Err =
              checkType(Op.Name, Args[Index], Op.Type.get(Callee.Types)))
        return std::move(Err);
    bool IsImmediate = Op.Use == Role::Immediate ||
                       Op.Use == Role::CachePolicy || Op.Use == Role::Ordering;
    if (IsImmediate && !isa<ConstantInt>(Args[Index]))
      return makeError("operand '{0}' must be a constant", Op.Name);
  }
  if (Named && !Fits)
    return nameTaken(Callee);
  if (!Named) {
    // Unlike declare(), we have the types at hand and know the name is free.
    auto Types =
        map_to_vector<12>(Args, [](Value *Arg) { return Arg->getType(); });
    Type *Result =
        toIRType(B.getContext(),
                 Info.HasResult ? Info.Data.get(Callee.Types) : ValueType());
    F = Function::Create(FunctionType::get(Result, Types, /*isVarArg=*/false),
                         Function::ExternalLinkage, Callee.MangledName, M);
  }
  return B.CreateCall(F, Args);
}

Expected<Function *> createAtomicFunction(Module &M, const Request &Asked,
                                          Catalog Records) {
  Expected<Subtarget> ST = Records.getSubtarget(Asked.CPU, Asked.Features);
  if (!ST)
    return ST.takeError();
  Expected<Plan> P = makePlan(Asked, *ST);
  if (!P)
    return P.takeError();
  if (Error Err = checkFunctionName(M, Asked.Name))
    return std::move(Err);

  Triple EarlierTriple = M.getTargetTriple();
  std::string EarlierLayout = M.getDataLayoutStr();
  if (EarlierTriple.empty()) {
    M.setTargetTriple(Triple(ST->getTriple()));
    M.setDataLayout(M.getTargetTriple().computeDataLayout());
  }
  if (Error Err = checkModule(M, *P)) {
    M.setTargetTriple(EarlierTriple);
    M.setDataLayout(EarlierLayout);
    return std::move(Err);
  }

  AtomicOperands Operands;
  Function *F = createFunction(M, P->G, Asked, Operands);
  IRBuilder<> B(BasicBlock::Create(M.getContext(), "entry", F));
  Outcome Built = build(B, *P, Operands, Asked.Address);
  Value *Both[] = {Built.Old, Built.Success};
  if (Built.Success)
    B.CreateAggregateRet(Both, 2);
  else
    B.CreateRet(Built.Old);
  return F;
}

} // namespace atomic_tblgen
