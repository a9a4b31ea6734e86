//===- Assembly.cpp - Reading textual IR ----------------------------------===//

#include "Input/Assembly.h"
#include "Compat.h"
#include "Core/Catalog/Lookup.h"
#include "Core/Catalog/Rules.h"
#include "Core/Words/Lines.h"
#include "Input/Tokens.h"
#include "Input/TooNew.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace atomic_tblgen::detail {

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

/// Why a file that the parser refuses at once is not even text. Empty if it is.
static StringRef explainBinary(StringRef Bytes) {
  StringRef Start = Bytes.take_front(512);
  bool IsData = any_of(Start, [](char C) {
    return C && isASCII(C) && !isPrint(C) && !isSpace(C);
  });
  if (hasUTF16ByteOrderMark({Start.data(), Start.size()}) ||
      (!IsData && Start.contains('\0')))
    return "not UTF-8 text; save it as UTF-8";
  return IsData ? "the file holds no LLVM IR: it is neither bitcode nor text"
                : "";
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
  StringRef Why = Failure.getMessage();
  bool IsIR = !failsAtOnce(IR, Failure, Context);
  if (!IsIR) {
    if (StringRef Cause = explainBinary(Written); !Cause.empty())
      return createFileError(IR.getBufferIdentifier(),
                             createStringError(Cause));
    Why = "the file holds no LLVM IR, to judge by its first word";
  }
  if (!Failure.getLoc().isValid() || Written.empty())
    return make_error<Unreadable>(IR, Why);
  StringRef Rest =
      Written.substr(Failure.getLoc().getPointer() - IR.getBufferStart());
  const char *At = Rest.begin();
  LineCursor Lines{Written};
  Lines.advanceTo(At);
  int Column = int(At - Lines.Line.begin());
  // Without a name or a message, this prints the line and its caret.
  std::string Shown;
  raw_string_ostream OS(Shown);
  SMDiagnostic(Sources, {}, "", int(Lines.Number), Column, SourceMgr::DK_Error,
               "", Lines.Line, {})
      .print(nullptr, OS, /*ShowColors=*/false, /*ShowKindLabel=*/false);
  StringRef Excerpt = StringRef(Shown).split('\n').second.rtrim();
  StringRef File = IR.getBufferIdentifier();
  std::string First =
      formatv("{0}:{1}:{2}: {3}", File == "-" ? "<stdin>" : File, Lines.Number,
              Column + 1, Why);
  if (!IsIR)
    return make_error<LongError>(First, Excerpt);
  return make_error<Unreadable>(First, Excerpt, Rest.take_while([](char C) {
    return isAlnum(C) || StringRef("_+-").contains(C);
  }));
}

/// The parser knows no name that begins with this.
constexpr char Disguise = '$';

static bool isKernelList(Catalog Records, StringRef Name) {
  return any_of(getTables(Records).Targets, [&](const Target &Arch) {
    return any_of(getFacts("KernelList", Arch),
                  [&](const Fact &Each) { return Each.get("Name") == Name; });
  });
}

/// Replaces the first letter of each name that the parser might upgrade, and
/// adds that name to \p Names, with whether the text itself declares it.
static std::string disguiseNames(MemoryBufferRef IR, Catalog Records,
                                 NameFilter Keeps, StringMap<bool> &Names) {
  StringMap<std::vector<size_t>> Places;
  bool Declares = false;
  forEachToken(IR.getBuffer(), [&](const Token &Each) {
    Declares |= Each.is("declare");
    bool IsGlobal = Each.Kind == Token::Global;
    if (!IsGlobal && Each.Kind != Token::Metadata)
      return;
    StringRef Name = Each.Text;
    bool IsDeclared = IsGlobal && std::exchange(Declares, false);
    if (!(IsGlobal ? canKeep(Name) : isKernelList(Records, Name)) ||
        !Keeps(Name))
      return;
    const char *Start = Each.Start + 1;
    Places[Name].push_back(Start + (*Start == '"') - IR.getBufferStart());
    if (IsDeclared || !IsGlobal)
      Names[Name] = true;
    else if (findRemoved(Records, Name, compat::HostRelease))
      Names.try_emplace(Name, false);
  });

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

Expected<std::unique_ptr<Module>> readAssembly(MemoryBufferRef IR,
                                               Catalog Records,
                                               LLVMContext &Context,
                                               NameFilter Keeps) {
  if (!Keeps)
    return parseText(IR, Context, IR.getBuffer());
  StringMap<bool> Names;
  std::string Text = disguiseNames(IR, Records, Keeps, Names);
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

} // namespace atomic_tblgen::detail
