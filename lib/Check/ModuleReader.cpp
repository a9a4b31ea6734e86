//===- ModuleReader.cpp - Reading IR, and what it said before -------------===//

#include "Check/ModuleReader.h"
#include "Check/Names.h"
#include "Core/Catalog/Lookup.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/LLLexer.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/AutoUpgrade.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Verifier.h"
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
      {Callee, Shown.trim(), Line, unsigned(Offset - Start + 1)});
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

static Expected<std::unique_ptr<Module>> readText(MemoryBufferRef IR,
                                                  Catalog Records,
                                                  LLVMContext &Context,
                                                  WrittenIR &Written) {
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(IR, false), SMLoc());
  SMDiagnostic Ignored;
  LLLexer Lexer(IR.getBuffer(), Sources, Ignored, Context);
  TextScanner(IR.getBuffer(), Records, Written).scan(Lexer);

  auto M = std::make_unique<Module>(IR.getBufferIdentifier(), Context);
  SMDiagnostic Failure;
  // Upgrading debug info would abort on a module that does not verify.
  if (!LLParser(IR.getBuffer(), Sources, Failure, M.get(), nullptr, Context)
           .Run(/*UpgradeDebugInfo=*/false))
    return M;
  std::string Message;
  raw_string_ostream OS(Message);
  Failure.print(nullptr, OS, /*ShowColors=*/false, /*ShowKindLabel=*/false);
  return createStringError(StringRef(Message).rtrim());
}

/// Bitcode has no lexer to ask. So in a copy of it we change each `llvm.` in
/// the string table to `llvm#`, which the reader leaves alone, and upgrade
/// later.
static Expected<std::unique_ptr<Module>> readDisguised(MemoryBufferRef IR,
                                                       LLVMContext &Context) {
  std::unique_ptr<WritableMemoryBuffer> Copy =
      WritableMemoryBuffer::getNewUninitMemBuffer(IR.getBufferSize(),
                                                  IR.getBufferIdentifier());
  copy(IR.getBuffer(), Copy->getBufferStart());
  Expected<std::vector<BitcodeModule>> Modules = getBitcodeModuleList(*Copy);
  if (!Modules)
    return Modules.takeError();
  for (const BitcodeModule &Each : *Modules) {
    StringRef Names = Each.getStrtab();
    for (size_t At = 0; (At = Names.find("llvm.", At)) != StringRef::npos;)
      Copy->getBufferStart()[Names.data() - Copy->getBufferStart() + At + 4] =
          '#';
  }

  Expected<std::unique_ptr<Module>> M =
      getOwningLazyBitcodeModule(std::move(Copy), Context);
  if (!M)
    return M;
  // Materializing the whole module would abort if it does not verify.
  for (Function &F : **M)
    if (Error Err = F.materialize())
      return std::move(Err);
  for (GlobalValue &Each : (*M)->global_values())
    while (Each.getName().contains("llvm#")) {
      auto [Before, After] = Each.getName().split("llvm#");
      Each.setName((Before + "llvm." + After).str());
    }
  return M;
}

static Expected<std::unique_ptr<Module>> readBitcode(MemoryBufferRef IR,
                                                     Catalog Records,
                                                     LLVMContext &Context,
                                                     WrittenIR &Written) {
  Expected<std::unique_ptr<Module>> M = readDisguised(IR, Context);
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
  for (Function &F : make_early_inc_range(**M))
    UpgradeCallsToIntrinsic(&F);
  return M;
}

/// The verifier gives no place, but it prints the instruction.
static std::string locate(StringRef File, const WrittenIR &Written,
                          StringRef Message) {
  for (const WrittenFunction &F : Written.Definitions)
    for (const Site &Each : F.Sites)
      if (Each.Line && Message.take_front(4096).contains(Each.Text))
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

bool isBitcode(MemoryBufferRef IR) {
  return identify_magic(IR.getBuffer()) == file_magic::bitcode;
}

Expected<std::unique_ptr<Module>> readIR(MemoryBufferRef IR, Catalog Records,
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

static bool mayCallRemoved(StringRef Names, Catalog Records) {
  return any_of(
      getIntrinsicTables(Records).Removed,
      [&](const RemovedIntrinsic &Gone) { return Names.contains(Gone.Name); });
}

Expected<std::unique_ptr<Module>> readWholeIR(MemoryBufferRef IR,
                                              Catalog Records,
                                              LLVMContext &Context,
                                              WrittenIR &Written) {
  if (!isBitcode(IR))
    return readIR(IR, Records, Context, Written);
  auto InFile = [&](Error Err) {
    return createFileError(IR.getBufferIdentifier(), std::move(Err));
  };
  Expected<std::vector<BitcodeModule>> Modules = getBitcodeModuleList(IR);
  if (!Modules)
    return InFile(Modules.takeError());
  if (Modules->size() == 1 &&
      mayCallRemoved(Modules->front().getStrtab(), Records)) {
    LLVMContext Aside;
    if (Error Err = readBitcode(IR, Records, Aside, Written).takeError())
      return std::move(Err);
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

} // namespace atomic_tblgen::detail
