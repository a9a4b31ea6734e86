//===- Check.cpp - Walking a module's atomics -----------------------------===//

#include "atomic-tblgen/Check.h"
#include "Check/Names.h"
#include "Check/Reader.h"
#include "Core/Internals.h"
#include "Core/Vocabulary.h"
#include "IR/Types.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include <map>

using namespace llvm;

namespace atomic_tblgen {
namespace detail {
namespace {

/// A processor, and what is known of atomics on it: a module repeats a few.
struct Judge {
  Subtarget ST;
  /// The target's tags, by their kind of metadata.
  SmallVector<std::pair<unsigned, PromiseSet>, 4> Tags{};
  std::map<InstructionFacts, std::vector<Problem>> Instructions{};
  std::map<std::tuple<const Function *, StringRef, bool, PromiseSet>,
           std::vector<Problem>>
      Calls{};
};

class Checker {
public:
  Checker(const Module &M, const CheckOptions &Options, FindingHandler Report,
          Catalog Records)
      : M(M), Options(Options), Report(Report), Records(Records), Slots(&M) {
    M.getContext().getSyncScopeNames(ScopeNames);
  }

  Error run(ArrayRef<WrittenFunction> Written);

private:
  Error checkTriple(const Subtarget *ST) const;
  Error chooseJudge(const Function &F);
  PromiseSet getPromises(const Instruction &I) const;
  ArrayRef<Problem> judge(const Instruction &I);
  std::vector<Problem> judge(const CallBase &Call, StringRef Written) const;
  void check(const Instruction &I, const Site &Written);
  void report(const Problem &Found, const Instruction &I, const Site &Written);

  const Module &M;
  const CheckOptions &Options;
  FindingHandler Report;
  Catalog Records;
  ModuleSlotTracker Slots;
  SmallVector<StringRef, 8> ScopeNames;
  std::map<std::pair<StringRef, StringRef>, Judge> Judges;

  // Of the function being checked.
  Judge *Current = nullptr;
  PromiseSet FunctionPromises;
  StringRef DeadAttribute;
};

} // namespace

/// With no subtarget, any GPU of the catalog will do.
Error Checker::checkTriple(const Subtarget *ST) const {
  const Triple &Given = M.getTargetTriple();
  std::vector<std::string> Names;
  for (const Target &Arch : getTables(Records).Targets) {
    if (Arch.IntrinsicPrefix.empty() || (ST && &Arch != &getTarget(*ST)))
      continue;
    if (Given.empty() ||
        Triple::getArchTypePrefix(Given.getArch()) ==
            Triple::getArchTypePrefix(Triple(Arch.Triple).getArch()))
      return Error::success();
    Names.push_back(Arch.Name.str());
  }
  if (Names.empty())
    return makeError("{0} is no GPU, and only GPU code is checked",
                     ST ? ST->getCPU() : "this");
  return makeError("the module is for {0}, but {1} {2}", quote(Given.str()),
                   ST ? ST->getCPU().str() + " is a processor of"
                      : "the rules are for",
                   joinWords(Names, "and"));
}

Error Checker::chooseJudge(const Function &F) {
  StringRef Own = F.getFnAttribute("target-cpu").getValueAsString();
  StringRef CPU = Options.CPU.empty() ? Own : StringRef(Options.CPU);
  if (CPU.empty())
    return makeError(
        "function {0} has no \"target-cpu\"; give a processor with --cpu",
        quote(F.getName()));
  StringRef Features = Options.Features;
  if (Features.empty() && (Own.empty() || Own.equals_insensitive(CPU)))
    Features = F.getFnAttribute("target-features").getValueAsString();

  auto Found = Judges.find({CPU, Features});
  if (Found == Judges.end()) {
    Expected<Subtarget> ST = Records.getSubtarget(CPU, Features);
    if (!ST)
      return ST.takeError();
    if (Error Err = checkTriple(&*ST))
      return Err;
    Found = Judges.emplace(std::pair(CPU, Features), Judge{*ST}).first;
    // getMDKindID would add to the context, which is not ours to change.
    SmallVector<StringRef, 64> Kinds;
    M.getMDKindNames(Kinds);
    for (const Tag &Rule : getTarget(*ST).Tags)
      if (auto *Kind = find(Kinds, Rule.Name); Kind != Kinds.end())
        Found->second.Tags.emplace_back(Kind - Kinds.begin(),
                                        Rule.When.Promised);
  }
  Current = &Found->second;

  FunctionPromises = {};
  if (F.getDenormalMode(APFloat::IEEEsingle()) ==
      DenormalMode::getPreserveSign())
    FunctionPromises.insert(Promise::IgnoreDenormalMode);
  DeadAttribute = "";
  for (StringRef Name : getTarget(Current->ST).DeadAttributes)
    if (F.hasFnAttribute(Name))
      DeadAttribute = Name;
  return Error::success();
}

PromiseSet Checker::getPromises(const Instruction &I) const {
  PromiseSet Promises = FunctionPromises;
  for (auto [Kind, Promised] : Current->Tags)
    if (I.hasMetadata(Kind))
      Promises = Promises | Promised;
  return Promises;
}

template <typename InstT>
static void readAccess(InstructionFacts &Facts, const InstT &I, Operation Op,
                       const Value *Data, AtomicOrdering Ordering) {
  Facts.Op = Op;
  Facts.Type = toValueType(Data->getType());
  Facts.Space = I.getPointerAddressSpace();
  Facts.Ordering = Ordering;
  Facts.Align = I.getAlign().value();
  Facts.Volatile = I.isVolatile();
  Facts.Used = !I.use_empty();
}

static Operation toOperation(AtomicRMWInst::BinOp Op) {
  for (const Word<Operation> &Known : words<Operation>())
    if (Known.Name == AtomicRMWInst::getOperationName(Op))
      return Known.Value;
  llvm_unreachable("Operation has every operation of atomicrmw");
}

ArrayRef<Problem> Checker::judge(const Instruction &I) {
  InstructionFacts Facts;
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I)) {
    readAccess(Facts, *Update, toOperation(Update->getOperation()), Update,
               Update->getOrdering());
    if (Update->isFloatingPointOperation())
      Facts.DeadAttribute = DeadAttribute;
  } else if (const auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I)) {
    readAccess(Facts, *Swap, Operation::CmpXchg, Swap->getNewValOperand(),
               Swap->getSuccessOrdering());
    Facts.Failure = Swap->getFailureOrdering();
  } else if (const auto *Load = dyn_cast<LoadInst>(&I)) {
    readAccess(Facts, *Load, Operation::Load, Load, Load->getOrdering());
  } else if (const auto *Store = dyn_cast<StoreInst>(&I)) {
    readAccess(Facts, *Store, Operation::Store, Store->getValueOperand(),
               Store->getOrdering());
  }
  Facts.Scope = ScopeNames[*getAtomicSyncScopeID(&I)];
  Facts.Promises = getPromises(I);

  auto [Entry, IsNew] = Current->Instructions.try_emplace(Facts);
  if (IsNew)
    Entry->second = judgeInstruction(Current->ST, Facts);
  return Entry->second;
}

/// The types in the call's mangled name; none if it has some other signature.
static std::optional<SmallVector<ValueType, 4>>
getSlotTypes(const CallBase &Call, const Intrinsic &Info) {
  SmallVector<ValueType, 4> Types(Info.Slots.size());
  auto Fits = [&](const TypeRef &Wanted, const Value *Given) {
    std::optional<ValueType> Type = toValueType(Given->getType());
    if (Type && Wanted.isOverloaded() && Types[Wanted.Slot].isVoid())
      Types[Wanted.Slot] = *Type;
    return Type == Wanted.get(Types);
  };
  if (Call.arg_size() != Info.Operands.size() ||
      !Fits(Info.HasResult ? Info.Data : TypeRef(), &Call))
    return std::nullopt;
  for (auto [Op, Arg] : zip_equal(Info.Operands, Call.args()))
    if (!Fits(Op.Type, Arg))
      return std::nullopt;
  return Types;
}

std::vector<Problem> Checker::judge(const CallBase &Call,
                                    StringRef Written) const {
  if (const RemovedIntrinsic *Gone = findRemoved(Records, Written))
    return {describeRemoved(*Gone)};
  std::optional<IntrinsicID> ID = Records.lookupIntrinsic(Written);
  if (!ID)
    return {describeUnknown(Records, Written, &Current->ST,
                            toValueType(Call.getType()).value_or(ValueType()))};
  const Intrinsic &Info = getIntrinsics(Records)[*ID];
  std::optional<SmallVector<ValueType, 4>> Types = getSlotTypes(Call, Info);
  if (!Types)
    return {{FindingKind::Unsupported, Info.Name.str() + " takes no such types",
             ""}};

  std::vector<Problem> Problems =
      judgeCall(Current->ST, *ID, *Types, !Call.use_empty(), getPromises(Call));
  // LLVM takes a bare base name as a request to add the suffix.
  if (std::string Name = mangle(Info.Name, *Types);
      Written != Name && Written != Info.Name)
    Problems.insert(
        Problems.begin(),
        {FindingKind::WrongSuffix,
         "the suffix of " + quote(Written) +
             " disagrees with the operand types; LLVM's reader renames it",
         "call " + Name, SeverityKind::Warning});
  return Problems;
}

void Checker::check(const Instruction &I, const Site &Written) {
  if (const auto *Call = dyn_cast<CallBase>(&I)) {
    const auto *Callee = cast<Function>(Call->getCalledOperand());
    StringRef Name =
        Written.Callee.empty() ? Callee->getName() : Written.Callee;
    auto [Entry, IsNew] = Current->Calls.try_emplace(
        {Callee, Name, I.use_empty(), getPromises(I)});
    if (IsNew)
      Entry->second = judge(*Call, Name);
    for (const Problem &Found : Entry->second)
      report(Found, I, Written);
    return;
  }

  const RemovedIntrinsic *Gone =
      Written.Callee.empty() ? nullptr : findRemoved(Records, Written.Callee);
  if (!Gone) {
    for (const Problem &Found : judge(I))
      report(Found, I, Written);
    return;
  }

  // The upgrade's own doubtful choices are part of that one finding.
  Problem Removed = describeRemoved(*Gone);
  SmallVector<const Problem *, 2> Apart;
  for (const Problem &Found : judge(I))
    if (Found.ID == FindingKind::Unsupported ||
        (Found.ID == FindingKind::CASLoop && Options.RequireNative))
      Apart.push_back(&Found);
    else if (Found.ID == FindingKind::CASLoop)
      Removed.Message += "; " + Found.Message;
  report(Removed, I, Written);
  for (const Problem *Found : Apart)
    report(*Found, I, Written);
}

void Checker::report(const Problem &Found, const Instruction &I,
                     const Site &Written) {
  if (Options.Ignored.contains(Found.ID))
    return;
  Finding Out{
      Found.ID,      Found.Severity, I.getFunction()->getName(), Written.Text,
      Found.Message, Found.Fix,      M.getModuleIdentifier(),    Written.Line,
      Written.Column};
  if (Found.ID == FindingKind::CASLoop && Options.RequireNative)
    Out.Severity = SeverityKind::Error;
  if (const DILocation *Source = I.getDebugLoc(); Source && Source->getLine()) {
    Out.File = Source->getFilename();
    Out.Line = Source->getLine();
    Out.Column = Source->getColumn();
  }
  std::string Printed;
  if (Out.Instruction.empty()) {
    raw_string_ostream OS(Printed);
    I.print(OS, Slots);
    Out.Instruction = StringRef(Printed).trim();
  }
  Report(Out);
}

Error Checker::run(ArrayRef<WrittenFunction> Written) {
  if (Error Err = checkTriple(nullptr))
    return Err;
  if (!Options.CPU.empty()) {
    Expected<Subtarget> ST =
        Records.getSubtarget(Options.CPU, Options.Features);
    if (Error Err = ST ? checkTriple(&*ST) : ST.takeError())
      return Err;
  }

  // Functions without a name take their turns.
  StringMap<std::vector<const WrittenFunction *>> ByName;
  for (const WrittenFunction &Each : reverse(Written))
    ByName[Each.Name].push_back(&Each);

  std::vector<const Instruction *> Atomics;
  for (const Function &F : M) {
    Atomics.clear();
    for (const Instruction &I : instructions(F))
      if (isSite(Records, I))
        Atomics.push_back(&I);
    if (Atomics.empty())
      continue;
    if (Error Err = chooseJudge(F))
      return Err;

    ArrayRef<Site> Sites;
    if (auto &Pending = ByName[F.getName()]; !Pending.empty()) {
      Sites = Pending.back()->Sites;
      Pending.pop_back();
    }
    for (auto [Index, I] : enumerate(Atomics))
      check(*I, Sites.size() == Atomics.size() ? Sites[Index] : Site());
  }
  return Error::success();
}

/// A name that the reader does not know is a likely reason for it to fail.
static void reportNames(const WrittenIR &Written, StringRef File,
                        const CheckOptions &Options, FindingHandler Report,
                        Catalog Records) {
  for (const WrittenFunction &F : Written.Definitions)
    for (const Site &Each : F.Sites) {
      if (Each.Callee.empty() || Records.lookupIntrinsic(Each.Callee))
        continue;
      const RemovedIntrinsic *Gone = findRemoved(Records, Each.Callee);
      Problem Found =
          Gone ? describeRemoved(*Gone) : describeUnknown(Records, Each.Callee);
      if (!Options.Ignored.contains(Found.ID))
        Report({Found.ID, Found.Severity, F.Name, Each.Text, Found.Message,
                Found.Fix, File, Each.Line, Each.Column});
    }
}

} // namespace detail

using namespace detail;

Error checkModule(const Module &M, const CheckOptions &Options,
                  FindingHandler Report, Catalog Records) {
  return Checker(M, Options, Report, Records).run({});
}

Error checkIR(MemoryBufferRef IR, const CheckOptions &Options,
              FindingHandler Report, Catalog Records) {
  LLVMContext Context;
  WrittenIR Written;
  Expected<std::unique_ptr<Module>> M = readIR(IR, Records, Context, Written);
  if (!M) {
    reportNames(Written, IR.getBufferIdentifier(), Options, Report, Records);
    return M.takeError();
  }
  if (Error Err =
          Checker(**M, Options, Report, Records).run(Written.Definitions))
    return createFileError(IR.getBufferIdentifier(), std::move(Err));
  return Error::success();
}

json::Value toJSON(const Finding &Found) {
  // IR's names, and a file's, are bytes.
  auto Text = [](StringRef Bytes) {
    return json::isUTF8(Bytes) ? Bytes.str() : json::fixUTF8(Bytes);
  };
  json::Object Location{{"file", Text(Found.File)}};
  if (Found.Line)
    Location["line"] = Found.Line;
  if (Found.Column)
    Location["column"] = Found.Column;
  json::Object Keys{{"id", getName(Found.ID)},
                    {"severity", getName(Found.Severity)},
                    {"function", Text(Found.Function)},
                    {"instruction", Text(Found.Instruction)},
                    {"message", Text(Found.Message)},
                    {"location", std::move(Location)}};
  if (!Found.Fix.empty())
    Keys["fix"] = Text(Found.Fix);
  return Keys;
}

} // namespace atomic_tblgen
