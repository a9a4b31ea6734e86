//===- Dialect.cpp - Another release's IR ---------------------------------===//

#include "Check/Dialect.h"
#include "Compat.h"
#include "Core/Catalog/Lookup.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/LLLexer.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace atomic_tblgen::detail {

bool isForeign(unsigned Release) { return Release != compat::HostRelease; }

static SourceMgr makeSources(MemoryBufferRef IR) {
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(IR, false), SMLoc());
  return Sources;
}

/// Whether the parser has refused the first thing in the file.
static bool failsAtOnce(MemoryBufferRef IR, const SMDiagnostic &Failure,
                        LLVMContext &Context) {
  SourceMgr Sources = makeSources(IR);
  SMDiagnostic Ignored;
  LLLexer Lexer(IR.getBuffer(), Sources, Ignored, Context);
  Lexer.Lex();
  return Failure.getLoc() == Lexer.getLoc();
}

/// A message quotes \p Written, which has the same text at the same places but
/// for names.
static Expected<std::unique_ptr<Module>>
parseText(MemoryBufferRef IR, LLVMContext &Context, StringRef Written) {
  SourceMgr Sources = makeSources(IR);
  auto M = std::make_unique<Module>(IR.getBufferIdentifier(), Context);
  SMDiagnostic Failure;
  // Upgrading debug info would abort on a module that does not verify.
  if (!LLParser(IR.getBuffer(), Sources, Failure, M.get(), nullptr, Context)
           .Run(/*UpgradeDebugInfo=*/false))
    return M;
  StringRef Why = failsAtOnce(IR, Failure, Context)
                      ? "the file holds no LLVM IR, to judge by its first word"
                      : Failure.getMessage();
  SMLoc At;
  if (Failure.getLoc().isValid())
    At = SMLoc::getFromPointer(
        Written.substr(Failure.getLoc().getPointer() - IR.getBufferStart())
            .begin());
  std::string Message;
  raw_string_ostream OS(Message);
  makeSources({Written, IR.getBufferIdentifier()})
      .GetMessage(At, SourceMgr::DK_Error, Why)
      .print(nullptr, OS, /*ShowColors=*/false, /*ShowKindLabel=*/false);
  return createStringError(StringRef(Message).rtrim());
}

Expected<std::unique_ptr<Module>> parseText(MemoryBufferRef IR,
                                            LLVMContext &Context) {
  return parseText(IR, Context, IR.getBuffer());
}

/// The parser knows no name that begins with this.
constexpr char Disguise = '$';

static bool isKernelList(Catalog Records, StringRef Name) {
  return any_of(getTables(Records).Targets, [&](const Target &Arch) {
    return any_of(Arch.LLVM.KernelLists,
                  [&](const KernelList &Each) { return Each.Name == Name; });
  });
}

/// Replaces the first letter of each name that the parser might upgrade, and
/// adds that name to \p Names, with whether the text itself declares it.
static std::string disguiseNames(MemoryBufferRef IR, Catalog Records,
                                 LLVMContext &Context,
                                 function_ref<bool(StringRef)> Keeps,
                                 StringMap<bool> &Names) {
  SourceMgr Sources = makeSources(IR);
  SMDiagnostic Ignored;
  LLLexer Lexer(IR.getBuffer(), Sources, Ignored, Context);
  StringMap<std::vector<size_t>> Places;
  bool Declares = false;
  for (lltok::Kind Token = Lexer.Lex();
       Token != lltok::Eof && Token != lltok::Error; Token = Lexer.Lex()) {
    Declares |= Token == lltok::kw_declare;
    if (Token != lltok::GlobalVar && Token != lltok::MetadataVar)
      continue;
    StringRef Name = Lexer.getStrVal();
    bool IsDeclared =
        Token == lltok::GlobalVar && std::exchange(Declares, false);
    // Calls of llvm.dbg.* become records, which every release reads.
    if (Token == lltok::GlobalVar
            ? !Name.starts_with("llvm.") || Name.starts_with("llvm.dbg.")
            : !isKernelList(Records, Name))
      continue;
    if (!Keeps(Name))
      continue;
    const char *Start = Lexer.getLoc().getPointer() + 1;
    Places[Name].push_back(Start + (*Start == '"') - IR.getBufferStart());
    if (IsDeclared || Token == lltok::MetadataVar)
      Names[Name] = true;
    else if (findRemoved(Records, Name))
      Names.try_emplace(Name, false);
  }

  std::string Text = IR.getBuffer().str();
  raw_string_ostream OS(Text);
  for (const auto &[Name, IsDeclared] : Names) {
    for (size_t At : Places[Name])
      Text[At] = Disguise;
    // Only under its own name may an intrinsic go undeclared.
    if (!IsDeclared) {
      OS << "\ndeclare void @\"" << Disguise;
      printEscapedString(Name.drop_front(), OS);
      OS << "\"()";
    }
  }
  return Text;
}

/// Gives a declaration that we added the type of its calls.
static Function *declareAsCalled(Function *F) {
  auto *Call = F->use_empty() ? nullptr : dyn_cast<CallBase>(F->user_back());
  if (!Call)
    return F;
  Function *Typed = Function::Create(Call->getFunctionType(), F->getLinkage(),
                                     F->getAddressSpace(), "", F->getParent());
  F->replaceAllUsesWith(Typed);
  F->eraseFromParent();
  return Typed;
}

Expected<std::unique_ptr<Module>>
readTextAsWritten(MemoryBufferRef IR, Catalog Records, LLVMContext &Context,
                  function_ref<bool(StringRef)> Keeps) {
  StringMap<bool> Names;
  std::string Text = disguiseNames(IR, Records, Context, Keeps, Names);
  Expected<std::unique_ptr<Module>> M =
      parseText({Text, IR.getBufferIdentifier()}, Context, IR.getBuffer());
  if (!M)
    return M;
  for (const auto &[Name, IsDeclared] : Names) {
    std::string Disguised = Disguise + Name.drop_front().str();
    if (Function *F = (*M)->getFunction(Disguised))
      (IsDeclared ? F : declareAsCalled(F))->setName(Name);
    if (NamedMDNode *List = (*M)->getNamedMetadata(Disguised)) {
      NamedMDNode *Renamed = (*M)->getOrInsertNamedMetadata(Name);
      for (MDNode *Entry : List->operands())
        Renamed->addOperand(Entry);
      List->eraseFromParent();
    }
  }
  return M;
}

/// Bitcode has no lexer to ask. So in a copy of it we change each `llvm.` in
/// the string table to `llvm#`, which the reader leaves alone, and upgrade
/// later.
Expected<std::unique_ptr<Module>> readBitcodeAsWritten(MemoryBufferRef IR,
                                                       LLVMContext &Context,
                                                       bool KeepAttributes) {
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
  for (Function &F : **M) {
    AttributeList Written = F.getAttributes();
    if (Error Err = F.materialize())
      return std::move(Err);
    if (KeepAttributes)
      F.setAttributes(Written);
  }
  for (GlobalValue &Each : (*M)->global_values())
    while (Each.getName().contains("llvm#")) {
      auto [Before, After] = Each.getName().split("llvm#");
      Each.setName((Before + "llvm." + After).str());
    }
  return M;
}

/// Replaces \p Rule's text wherever it is not in a string.
static std::string respell(StringRef Text, const Respelling &Rule) {
  std::string Result;
  bool InString = false;
  while (!Text.empty()) {
    if (!InString && Text.consume_front(Rule.From)) {
      Result += Rule.To;
      continue;
    }
    InString = Text.front() != '\n' && InString != (Text.front() == '"');
    Result += Text.front();
    Text = Text.drop_front();
  }
  return Result;
}

/// Faster than to_string, whose stream has no buffer.
static std::string printAsHost(const Module &M) {
  std::string Text;
  raw_string_ostream OS(Text);
  OS.SetBuffered();
  OS << M;
  OS.flush();
  return Text;
}

std::string printModule(Module &M, Catalog Records,
                        std::optional<unsigned> Asked) {
  unsigned Release = Asked.value_or(Records.getDefaultLLVM());
  if (!isForeign(Release))
    return printAsHost(M);
  // Each release spells them in its own way, and adds them when it reads.
  for (Function &F : M)
    if (F.getIntrinsicID())
      F.setAttributes({});
  std::string Text = printAsHost(M);
  for (const Respelling &Rule : getTables(Records).Respellings)
    if (Rule.Releases.contains(Release))
      Text = respell(Text, Rule);
  return Text;
}

} // namespace atomic_tblgen::detail
