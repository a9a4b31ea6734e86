//===- ModuleReader.cpp - Reading IR, and what it said before -------------===//

#include "Input/ModuleReader.h"
#include "Compat.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Words/Lines.h"
#include "Input/AsmText.h"
#include "Input/Assembly.h"
#include "Input/Bitcode.h"
#include "Input/SiteNames.h"
#include "Input/Tokens.h"
#include "Input/TooNew.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/AutoUpgrade.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/CrashRecoveryContext.h"

using namespace llvm;

namespace atomic_tblgen::detail {

StringRef getCalleeName(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  const auto *Callee =
      Call ? dyn_cast<Function>(Call->getCalledOperand()) : nullptr;
  return Callee ? Callee->getName() : "";
}

const InlineAsm *getAssembly(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call ? dyn_cast<InlineAsm>(Call->getCalledOperand()) : nullptr;
}

namespace {

/// Looks at each callee once.
class SiteTest {
public:
  explicit SiteTest(Catalog Records) : Records(Records) {}

  bool isSite(const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    if (!Call)
      return I.isAtomic();
    auto [Known, IsNew] = Callees.try_emplace(Call->getCalledOperand());
    if (IsNew)
      Known->second = Call->isInlineAsm()
                          ? hasAtomic(Records, getAssembly(I)->getAsmString())
                          : isSiteName(Records, getCalleeName(I));
    return Known->second;
  }

private:
  Catalog Records;
  DenseMap<const Value *, bool> Callees;
};

} // namespace

std::vector<std::pair<const Instruction *, Site>>
findSitesAndBarriers(const Module &M, Catalog Records,
                     ArrayRef<WrittenFunction> Written) {
  // Functions without a name take their turns.
  StringMap<SmallVector<const WrittenFunction *, 1>> ByName;
  for (const WrittenFunction &Each : reverse(Written))
    ByName[Each.Name].push_back(&Each);

  SiteTest Test(Records);
  std::vector<std::pair<const Instruction *, Site>> Found;
  for (const Function &F : M) {
    size_t First = Found.size();
    for (const Instruction &I : instructions(F))
      if (Test.isSite(I))
        Found.emplace_back(&I, Site());
    auto Pending = ByName.find(F.getName());
    if (Found.size() == First || Pending == ByName.end() ||
        Pending->second.empty())
      continue;
    ArrayRef<Site> Sites = Pending->second.pop_back_val()->Sites;
    if (Sites.size() == Found.size() - First)
      for (auto [Index, Each] : enumerate(Sites))
        Found[First + Index].second = Each;
  }
  return Found;
}

std::vector<std::pair<const Instruction *, Site>>
findSites(const Module &M, Catalog Records, ArrayRef<WrittenFunction> Written) {
  auto Found = findSitesAndBarriers(M, Records, Written);
  erase_if(Found, [&](const auto &Each) {
    return isBarrierName(Records, getCalleeName(*Each.first));
  });
  return Found;
}

namespace {

class TextScanner {
public:
  TextScanner(StringRef Text, Catalog Records, WrittenIR &Written)
      : Lines{Text}, Records(Records), Written(Written) {}
  void scan(const Token &Next);

private:
  void addSite(const char *At, StringRef Callee);

  LineCursor Lines;
  Catalog Records;
  WrittenIR &Written;
  std::string Function;
  bool HasEntry = false;
  // Where the last of each keyword was, until what it announces has come.
  const char *Define = nullptr;
  const char *Call = nullptr;
  const char *Previous = nullptr;
  bool AwaitsAssembly = false; ///< The next string is its text.
};

} // namespace

void TextScanner::addSite(const char *At, StringRef Callee) {
  if (!std::exchange(HasEntry, true))
    Written.Definitions.push_back({Function, {}});
  Lines.advanceTo(At);
  // Bounded, since a whole module may stand on one line.
  constexpr size_t MaxShown = 400;
  size_t Offset = At - Lines.Line.begin();
  size_t Start = Offset - std::min(Offset, MaxShown);
  Written.Definitions.back().Sites.push_back(
      {Callee, Lines.Line.slice(Start, Offset + MaxShown).rtrim(), Lines.Number,
       unsigned(Offset - Start + 1)});
}

void TextScanner::scan(const Token &Next) {
  const char *At = Next.Start;
  if (Next.is("define") || Next.is("declare")) {
    Define = At;
  } else if (Next.is("call") || Next.is("invoke") || Next.is("callbr")) {
    Call = At;
  } else if (Next.is("atomicrmw") || Next.is("cmpxchg") || Next.is("fence")) {
    addSite(At, "");
  } else if (Next.is("asm") && Call) {
    AwaitsAssembly = true;
  } else if (Next.Kind == Token::String && AwaitsAssembly) {
    if (Call && hasAtomic(Records, Next.Text))
      addSite(Call, "");
    AwaitsAssembly = false;
    Call = nullptr;
  } else if (Next.is("atomic")) {
    addSite(Previous ? Previous : At, "");
  } else if (Next.Kind == Token::Global) {
    StringRef Name = Next.Text;
    if (Define) {
      Function = Name;
      HasEntry = false;
    } else if (Call && isSiteName(Records, Name)) {
      addSite(Call, Written.Callees.insert(Name).first->getKey());
    }
    Define = Call = nullptr;
  }
  Previous = At;
}

static bool hasMalformedCall(const Function &F, Catalog Records) {
  const RemovedIntrinsic *Gone =
      findRemoved(Records, F.getName(), compat::HostRelease);
  return Gone && any_of(F.users(), [&](const User *Each) {
           const auto *Call = dyn_cast<CallBase>(Each);
           return Call && isMalformed(*Call, *Gone);
         });
}

/// As LLVM's reader does, but it leaves the calls that this would delete.
static void upgradeCalls(Module &M, Catalog Records, NameFilter IsDue) {
  for (Function &F : make_early_inc_range(M))
    if (IsDue(F.getName()) && !hasMalformedCall(F, Records))
      UpgradeCallsToIntrinsic(&F);
}

static Expected<std::unique_ptr<Module>> scanAndReadText(MemoryBufferRef IR,
                                                         Catalog Records,
                                                         LLVMContext &Context,
                                                         WrittenIR &Written) {
  TextScanner Scanner(IR.getBuffer(), Records, Written);
  forEachToken(IR.getBuffer(), [&](const Token &Each) { Scanner.scan(Each); });

  auto IsRemoved = [&](StringRef Name) {
    return findRemoved(Records, Name, compat::HostRelease) != nullptr;
  };
  if (none_of(Written.Callees.keys(), IsRemoved))
    return readAssembly(IR, Records, Context, nullptr);
  Expected<std::unique_ptr<Module>> M =
      readAssembly(IR, Records, Context, IsRemoved);
  if (M)
    upgradeCalls(**M, Records, IsRemoved);
  return M;
}

static Expected<std::unique_ptr<Module>>
scanAndReadBitcode(MemoryBufferRef IR, Catalog Records, LLVMContext &Context,
                   WrittenIR &Written) {
  auto IsSite = [&](StringRef Name) { return isSiteName(Records, Name); };
  Expected<std::unique_ptr<Module>> M =
      readBitcode(IR, Context, IsSite, /*KeepsAttributes=*/false);
  if (!M)
    return M;
  SiteTest Test(Records);
  for (const Function &F : **M) {
    std::vector<Site> Sites;
    for (const Instruction &I : instructions(F))
      if (Test.isSite(I))
        Sites.push_back(
            {Written.Callees.insert(getCalleeName(I)).first->getKey(), ""});
    if (!Sites.empty())
      Written.Definitions.push_back({F.getName().str(), std::move(Sites)});
  }
  upgradeCalls(**M, Records, IsSite);
  return M;
}

/// The verifier gives no place, but it prints the instruction.
static std::string locate(StringRef File, const WrittenIR &Written,
                          StringRef Message) {
  for (const WrittenFunction &F : Written.Definitions)
    for (const Site &Each : F.Sites)
      if (Each.Line && Message.take_front(4096).contains(Each.Text.ltrim()))
        return formatv("{0}:{1}:{2}: ", File, Each.Line, Each.Column);
  return File.str() + ": ";
}

static Error verify(Module &M, WrittenIR &Written) {
  std::string Message;
  raw_string_ostream OS(Message);
  bool BrokenDebugInfo = false;
  if (verifyModule(M, &OS, &BrokenDebugInfo)) {
    auto [First, Details] = StringRef(Message).rtrim().split('\n');
    return make_error<Unreadable>(
        locate(M.getModuleIdentifier(), Written, Message) + First, Details);
  }
  if (BrokenDebugInfo) {
    Written.DebugInfoFault = StringRef(Message).split('\n').first;
    StripDebugInfo(M);
  }
  return Error::success();
}

/// Empties each subprogram's list of retained nodes. LLVM 23 lists types and
/// static variables there, for which our verifier would condemn all the debug
/// info. We never look at the list.
static void forgetRetainedNodes(Module &M) {
  SetVector<MDNode *> Nodes;
  SmallVector<std::pair<unsigned, MDNode *>, 4> Attached;
  auto AddAttached = [&](const auto &Owner) {
    Attached.clear();
    Owner.getAllMetadata(Attached);
    for (const auto &[Kind, Node] : Attached)
      Nodes.insert(Node);
  };
  for (NamedMDNode &List : M.named_metadata())
    Nodes.insert(List.op_begin(), List.op_end());
  for_each(M.global_objects(), AddAttached);
  for (const Function &F : M)
    for_each(instructions(F), AddAttached);
  for (size_t Step = 0; Step < Nodes.size(); ++Step)
    for (const MDOperand &Operand : Nodes[Step]->operands())
      if (auto *Node = dyn_cast_if_present<MDNode>(Operand.get()))
        Nodes.insert(Node);

  for (MDNode *Node : Nodes)
    if (auto *Subprogram = dyn_cast<DISubprogram>(Node);
        Subprogram && Subprogram->isDistinct())
      Subprogram->replaceRetainedNodes(DINodeArray());
}

/// For a \p Release that is later than ours, the module is only fit to verify.
static Expected<std::unique_ptr<Module>>
readAsHost(MemoryBufferRef IR, Catalog Records, std::optional<unsigned> Release,
           LLVMContext &Context, WrittenIR &Written) {
  Expected<std::unique_ptr<Module>> M =
      isBitcode(IR) ? scanAndReadBitcode(IR, Records, Context, Written)
                    : scanAndReadText(IR, Records, Context, Written);
  if (!M)
    return M;
  if (Release > compat::ReaderRelease)
    forgetRetainedNodes(**M);
  if (Error Err = verify(**M, Written))
    return std::move(Err);
  return M;
}

/// Every reader gives an intrinsic its attributes, which text need not spell.
/// Without them, each call would seem to write memory.
static void addIntrinsicAttributes(Module &Kept, const Module &Upgraded) {
  for (Function &F : Kept) {
    const Function *Known = Upgraded.getFunction(F.getName());
    if (!Known || !Known->isIntrinsic() || F.getAttributes().hasFnAttrs())
      continue;
    for (Attribute Each : Known->getAttributes().getFnAttrs())
      if (Each.isEnumAttribute())
        F.addFnAttr(Each.getKindAsEnum());
    F.setMemoryEffects(Known->getMemoryEffects());
  }
}

static Expected<std::unique_ptr<Module>>
readIR(MemoryBufferRef IR, Catalog Records, std::optional<unsigned> Asked,
       bool Keeps, LLVMContext &Context, WrittenIR &Written) {
  if (!Keeps)
    return readAsHost(IR, Records, Asked, Context, Written);
  // Our verifier takes the module only once our reader has upgraded it.
  LLVMContext Aside;
  Expected<std::unique_ptr<Module>> Verified =
      readAsHost(IR, Records, Asked, Aside, Written);
  if (!Verified)
    return Verified;
  auto All = [](StringRef) { return true; };
  Expected<std::unique_ptr<Module>> M =
      isBitcode(IR) ? readBitcode(IR, Context, All, /*KeepsAttributes=*/true)
                    : readAssembly(IR, Records, Context, All);
  if (!M)
    return M;
  if (!Written.DebugInfoFault.empty())
    StripDebugInfo(**M);
  if (!isBitcode(IR)) {
    hideIgnoredAttributes(**M, Records, Asked);
    addIntrinsicAttributes(**M, **Verified);
  }
  upgradeCalls(**M, Records, [&](StringRef Name) {
    return findRemoved(Records, Name,
                       Asked.value_or(Records.getDefaultLLVM())) != nullptr;
  });
  return M;
}

namespace {

/// Prints the warnings of LLVM's reader, which name the file.
struct WarningPrinter : DiagnosticHandler {
  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    if (Info.getSeverity() != DS_Warning)
      return false;
    std::string Text;
    raw_string_ostream OS(Text);
    DiagnosticPrinterRawOStream Printer(OS);
    Info.print(Printer);
    errs() << "warning: " << makePrintable(Text) << '\n';
    return true;
  }
};

} // namespace

Error ParsedIR::read(MemoryBufferRef IR, Catalog Records,
                     std::optional<unsigned> Release) {
  IR = {dropByteOrderMark(IR.getBuffer()), IR.getBufferIdentifier()};
  Context->setDiagnosticHandler(std::make_unique<WarningPrinter>());
  IsKept |= isForeign(Records, Release);
  std::optional<Expected<std::unique_ptr<Module>>> Result;
  if (!CrashRecoveryContext().RunSafely([&] {
        Result.emplace(readIR(IR, Records, Release, IsKept, *Context, Written));
      })) {
    // Its half-built module could crash the destructor too.
    BuryPointer(std::move(Context));
    Result.emplace(make_error<Unreadable>(
        IR,
        "LLVM's reader crashed on it; it may be damaged, or nest too deeply"));
  }
  return explainAge(std::move(*Result).moveInto(M), IR, Records, Release);
}

Error ParsedIR::readWhole(MemoryBufferRef IR, Catalog Records,
                          std::optional<unsigned> Release) {
  IsKept = mayBeOlder(IR) && wouldUpgrade(IR.getBuffer(), Records);
  if (Error Err = read(IR, Records, Release))
    return Err;
  // The reader's last step would upgrade what we have kept as it was written.
  if (IsKept || any_of(*M, [&](const Function &F) {
        return hasMalformedCall(F, Records);
      }))
    return Error::success();
  if (Error Err = M->materializeAll())
    return explainAge(make_error<Unreadable>(IR, toString(std::move(Err))), IR,
                      Records, Release);
  return Error::success();
}

void ParsedIR::abandon() {
  // The context owns a module that outlives it.
  std::ignore = M.release();
  BuryPointer(std::move(Context));
}

Error verifyRepaired(const Module &M, Catalog Records,
                     std::optional<unsigned> Release, bool WithDebugInfo,
                     bool IsKept) {
  std::string Fault;
  if (IsKept || isForeign(Records, Release)) {
    // Our verifier takes the module only once our reader has upgraded it.
    LLVMContext Aside;
    WrittenIR Written;
    Fault = toString(readAsHost({printModule(M), "<repaired>"}, Records,
                                Release, Aside, Written)
                         .takeError());
    if (Fault.empty() && WithDebugInfo)
      Fault = Written.DebugInfoFault;
  } else {
    raw_string_ostream OS(Fault);
    bool Ignored = false;
    if (!verifyModule(M, &OS, WithDebugInfo ? nullptr : &Ignored))
      Fault.clear();
  }
  if (Fault.empty())
    return Error::success();
  auto [First, Details] = StringRef(Fault).rtrim().split('\n');
  return make_error<LongError>(
      "the module does not verify after its repair: " + First, Details);
}

} // namespace atomic_tblgen::detail
