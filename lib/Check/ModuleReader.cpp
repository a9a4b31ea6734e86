//===- ModuleReader.cpp - Reading IR, and what it said before -------------===//

#include "Check/ModuleReader.h"
#include "Check/Bitcode.h"
#include "Check/Dialect.h"
#include "Check/Names.h"
#include "Compat.h"
#include "Core/Catalog/Lookup.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/LLLexer.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/AutoUpgrade.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace atomic_tblgen::detail {

StringRef getCalleeName(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  const auto *Callee =
      Call ? dyn_cast<Function>(Call->getCalledOperand()) : nullptr;
  return Callee ? Callee->getName() : "";
}

static bool isSite(Catalog Records, const Instruction &I) {
  return I.isAtomic() || isSiteName(Records, getCalleeName(I));
}

std::vector<std::pair<const Instruction *, Site>>
findSites(const Module &M, Catalog Records, ArrayRef<WrittenFunction> Written) {
  // Functions without a name take their turns.
  StringMap<SmallVector<const WrittenFunction *, 1>> ByName;
  for (const WrittenFunction &Each : reverse(Written))
    ByName[Each.Name].push_back(&Each);

  std::vector<std::pair<const Instruction *, Site>> Found;
  for (const Function &F : M) {
    size_t First = Found.size();
    for (const Instruction &I : instructions(F))
      if (isSite(Records, I))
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

namespace {

class TextScanner {
public:
  TextScanner(StringRef Text, Catalog Records, WrittenIR &Written)
      : Text(Text), Records(Records), Written(Written), Counted(Text.begin()) {}
  void scan(LLLexer &Lexer);

private:
  void addSite(const char *At, StringRef Callee);

  StringRef Text;
  Catalog Records;
  WrittenIR &Written;
  std::string Function;
  bool HasEntry = false;
  const char *Counted;
  unsigned Line = 1;
};

} // namespace

void TextScanner::addSite(const char *At, StringRef Callee) {
  if (!std::exchange(HasEntry, true))
    Written.Definitions.push_back({Function, {}});
  Line += std::count(std::exchange(Counted, At), At, '\n');
  // Bounded, since a whole module may stand on one line.
  constexpr size_t MaxShown = 400;
  size_t Offset = At - Text.begin();
  StringRef Before = Text.take_front(Offset).take_back(MaxShown);
  size_t Start = Offset - Before.size() + (Before.rfind('\n') + 1);
  StringRef Shown =
      Text.substr(Start, Offset - Start + MaxShown).split('\n').first;
  Written.Definitions.back().Sites.push_back(
      {Callee, Shown.rtrim(), Line, unsigned(Offset - Start + 1)});
}

void TextScanner::scan(LLLexer &Lexer) {
  // Where the last of each keyword was, until what it announces has come.
  const char *Define = nullptr;
  const char *Call = nullptr;
  const char *Previous = nullptr;
  for (lltok::Kind Token = Lexer.Lex();
       Token != lltok::Eof && Token != lltok::Error; Token = Lexer.Lex()) {
    const char *At = Lexer.getLoc().getPointer();
    if (Token == lltok::kw_define || Token == lltok::kw_declare) {
      Define = At;
    } else if (Token == lltok::kw_call || Token == lltok::kw_invoke) {
      Call = At;
    } else if (Token == lltok::kw_atomicrmw || Token == lltok::kw_cmpxchg ||
               Token == lltok::kw_fence) {
      addSite(At, "");
    } else if (Token == lltok::kw_atomic) {
      addSite(Previous ? Previous : At, "");
    } else if (Token == lltok::GlobalVar || Token == lltok::GlobalID) {
      StringRef Name =
          Token == lltok::GlobalVar ? StringRef(Lexer.getStrVal()) : "";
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
}

static bool hasMalformedCall(const Function &F, Catalog Records) {
  const RemovedIntrinsic *Gone = findRemoved(Records, F.getName());
  return Gone && any_of(F.users(), [&](const User *Each) {
           const auto *Call = dyn_cast<CallBase>(Each);
           return Call && isMalformed(*Call, *Gone);
         });
}

/// As LLVM's reader does, but it leaves the calls that this would delete.
static void upgradeCalls(Module &M, Catalog Records,
                         function_ref<bool(StringRef)> IsDue) {
  for (Function &F : make_early_inc_range(M))
    if (IsDue(F.getName()) && !hasMalformedCall(F, Records))
      UpgradeCallsToIntrinsic(&F);
}

static Expected<std::unique_ptr<Module>> readText(MemoryBufferRef IR,
                                                  Catalog Records,
                                                  LLVMContext &Context,
                                                  WrittenIR &Written) {
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(IR, false), SMLoc());
  SMDiagnostic Ignored;
  LLLexer Lexer(IR.getBuffer(), Sources, Ignored, Context);
  TextScanner(IR.getBuffer(), Records, Written).scan(Lexer);

  auto IsRemoved = [&](StringRef Name) {
    return findRemoved(Records, Name) != nullptr;
  };
  if (none_of(Written.Callees.keys(), IsRemoved))
    return parseText(IR, Context);
  Expected<std::unique_ptr<Module>> M =
      readTextAsWritten(IR, Records, Context, IsRemoved);
  if (M)
    upgradeCalls(**M, Records, IsRemoved);
  return M;
}

static Expected<std::unique_ptr<Module>> readBitcode(MemoryBufferRef IR,
                                                     Catalog Records,
                                                     LLVMContext &Context,
                                                     WrittenIR &Written) {
  Expected<std::unique_ptr<Module>> M = readBitcodeAsWritten(IR, Context);
  if (!M)
    return createFileError(IR.getBufferIdentifier(), M.takeError());
  for (const Function &F : **M) {
    std::vector<Site> Sites;
    for (const Instruction &I : instructions(F))
      if (isSite(Records, I))
        Sites.push_back(
            {Written.Callees.insert(getCalleeName(I)).first->getKey(), ""});
    if (!Sites.empty())
      Written.Definitions.push_back({F.getName().str(), std::move(Sites)});
  }
  upgradeCalls(**M, Records, [](StringRef) { return true; });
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

static Error verify(Module &M, const WrittenIR &Written) {
  std::string Message;
  raw_string_ostream OS(Message);
  bool BrokenDebugInfo = false;
  if (verifyModule(M, &OS, &BrokenDebugInfo))
    return createStringError(locate(M.getModuleIdentifier(), Written, Message) +
                             StringRef(Message).rtrim());
  if (BrokenDebugInfo)
    StripDebugInfo(M);
  return Error::success();
}

static Expected<std::unique_ptr<Module>> readAsHost(MemoryBufferRef IR,
                                                    Catalog Records,
                                                    LLVMContext &Context,
                                                    WrittenIR &Written) {
  Expected<std::unique_ptr<Module>> M =
      isBitcode(IR) ? readBitcode(IR, Records, Context, Written)
                    : readText(IR, Records, Context, Written);
  if (!M)
    return M;
  if (Error Err = verify(**M, Written))
    return std::move(Err);
  return M;
}

static Expected<std::unique_ptr<Module>>
readIR(MemoryBufferRef IR, Catalog Records, std::optional<unsigned> Asked,
       LLVMContext &Context, WrittenIR &Written) {
  unsigned Release = Asked.value_or(Records.getDefaultLLVM());
  if (!isForeign(Release))
    return readAsHost(IR, Records, Context, Written);
  // Our verifier takes the module only once our reader has upgraded it.
  LLVMContext Aside;
  Expected<std::unique_ptr<Module>> Verified =
      readAsHost(IR, Records, Aside, Written);
  if (!Verified)
    return Verified;
  Expected<std::unique_ptr<Module>> M =
      isBitcode(IR) ? readBitcodeAsWritten(IR, Context, /*KeepAttributes=*/true)
                    : readTextAsWritten(IR, Records, Context,
                                        [](StringRef) { return true; });
  if (!M)
    return M;
  // As the reader did, if it found the debug info broken or outdated.
  if (!(*Verified)->getNamedMetadata("llvm.dbg.cu"))
    StripDebugInfo(**M);
  upgradeCalls(**M, Records, [&](StringRef Name) {
    return findRemoved(Records, Name, Release) != nullptr;
  });
  return M;
}

static bool mayCallRemoved(StringRef Names, Catalog Records) {
  return any_of(
      getIntrinsicTables(Records).Removed,
      [&](const RemovedIntrinsic &Gone) { return Names.contains(Gone.Name); });
}

static Expected<std::unique_ptr<Module>>
readWholeIR(MemoryBufferRef IR, Catalog Records,
            std::optional<unsigned> Release, LLVMContext &Context,
            WrittenIR &Written) {
  if (!isBitcode(IR))
    return readIR(IR, Records, Release, Context, Written);
  auto InFile = [&](Error Err) {
    return createFileError(IR.getBufferIdentifier(), std::move(Err));
  };
  if (Release && *Release < compat::HostRelease)
    return InFile(createStringError(
        formatv("LLVM {0} could not read the bitcode that this program writes, "
                "which is LLVM {1}'s. Give it text from llvm-dis, or build it "
                "with LLVM {0}",
                *Release, compat::HostRelease)
            .str()));
  Expected<std::vector<BitcodeModule>> Modules = getBitcodeModuleList(IR);
  if (!Modules)
    return InFile(Modules.takeError());
  if (Modules->size() == 1 &&
      mayCallRemoved(Modules->front().getStrtab(), Records)) {
    LLVMContext Aside;
    Expected<std::unique_ptr<Module>> Seen =
        readBitcode(IR, Records, Aside, Written);
    if (!Seen)
      return Seen;
    // Nothing mends such a call, so this module will not be written.
    if (any_of(**Seen,
               [&](const Function &F) { return hasMalformedCall(F, Records); }))
      return readAsHost(IR, Records, Context, Written = {});
  }

  Expected<std::unique_ptr<Module>> M = getLazyBitcodeModule(IR, Context);
  if (!M)
    return InFile(M.takeError());
  for (Function &F : **M)
    if (Error Err = F.materialize())
      return InFile(std::move(Err));
  if (Error Err = verify(**M, Written))
    return std::move(Err);
  if (Error Err = (*M)->materializeAll())
    return InFile(std::move(Err));
  return M;
}

Error ParsedIR::guard(MemoryBufferRef IR,
                      function_ref<Expected<std::unique_ptr<Module>>()> Read) {
  if (Error Err = checkComplete(IR))
    return Err;
  std::optional<Expected<std::unique_ptr<Module>>> Result;
  if (CrashRecoveryContext().RunSafely([&] { Result.emplace(Read()); }))
    return std::move(*Result).moveInto(M);
  // Its half-built module could crash the destructor too.
  BuryPointer(std::move(Context));
  return createFileError(
      IR.getBufferIdentifier(),
      createStringError("LLVM's reader crashed on it; it may be "
                        "damaged, or nest too deeply"));
}

Error ParsedIR::read(MemoryBufferRef IR, Catalog Records,
                     std::optional<unsigned> Release) {
  return guard(IR,
               [&] { return readIR(IR, Records, Release, *Context, Written); });
}

Error ParsedIR::readWhole(MemoryBufferRef IR, Catalog Records,
                          std::optional<unsigned> Release) {
  return guard(
      IR, [&] { return readWholeIR(IR, Records, Release, *Context, Written); });
}

} // namespace atomic_tblgen::detail
