//===- ParserOperators.cpp - Reporting a failed operator ------------------===//
//
// TableGen reports a failed operator at the record that holds it. In a defvar,
// a let, an assert, an if or a foreach there may be no record, and then it
// crashes. So after a crash we evaluate the last operator again, in a record of
// our own, and print what TableGen says of it.
//
// TableGen interns each operator with its operands just before it evaluates it,
// and the linker sends that call through here.
//
//===----------------------------------------------------------------------===//

#include "ParserOperators.h"
#include "Core/Words/Messages.h"
#include "ParserPlace.h"
#include "llvm/Support/Process.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;

namespace atomic_tblgen::generator {

namespace {

/// The set in which TableGen interns one class of operators.
struct Pool {
  const FoldingSetBase *Set;
  const Init *(*GetOperator)(FoldingSetNode *);
  void (*Evaluate)(const Init *, Record &);
};

struct OperatorWatch {
  RecordKeeper *Records = nullptr;
  SmallVector<Pool, 4> Pools;
  const FoldingSetBase *LastSet = nullptr;
  const Pool *LastPool = nullptr;
  const Init *Last = nullptr;
  unsigned ErrorsBeforeLast = 0;
  bool IsRepeating = false;
};

} // namespace

static OperatorWatch Watch;

static bool areOnOneLine(SMLoc A, SMLoc B) {
  return SrcMgr.FindBufferContainingLoc(A) ==
             SrcMgr.FindBufferContainingLoc(B) &&
         SrcMgr.FindLineNumber(A) == SrcMgr.FindLineNumber(B);
}

[[noreturn]] static void failOperator(StringRef Why) {
  SrcMgr.setDiagHandler(nullptr);
  std::string Text = Watch.Last->getAsString();
  StringRef Name = StringRef(Text).take_front(Text.find_first_of("(<"));
  // In a loop or a multiclass, it is evaluated long after it is read.
  SMLoc Written = findLastWritten(Name);
  bool IsHere = Written.isValid() && areOnOneLine(Written, getParserPlace());
  PrintError(IsHere ? Written : getParserPlace(),
             "cannot evaluate " + detail::quote(Text) + ": " + Why);
  if (Written.isValid() && !IsHere)
    PrintNote(Written, "the last " + Name + " before that is here");
  sys::Process::Exit(1, /*NoCleanup=*/true);
}

/// TableGen reads past the end of the list, and crashes only later.
static bool takesFromEmptyList(const Init *Operator) {
  const auto *Unary = dyn_cast<UnOpInit>(Operator);
  if (!Unary ||
      !is_contained({UnOpInit::HEAD, UnOpInit::TAIL}, Unary->getOpcode()))
    return false;
  const auto *List = dyn_cast<ListInit>(Unary->getOperand());
  return List && List->empty();
}

void intern(FoldingSetBase *, FoldingSetNode *, void *, const void *) asm(
    "__real__ZN4llvm14FoldingSetBase10InsertNodeEPNS0_4NodeEPvRKNS0_"
    "14FoldingSetInfoE");
void watchIntern(FoldingSetBase *, FoldingSetNode *, void *, const void *) asm(
    "__wrap__ZN4llvm14FoldingSetBase10InsertNodeEPNS0_4NodeEPvRKNS0_"
    "14FoldingSetInfoE");

void watchIntern(FoldingSetBase *Set, FoldingSetNode *Node, void *Position,
                 const void *Info) {
  intern(Set, Node, Position, Info);
  if (!Watch.Records || Watch.IsRepeating)
    return;
  Watch.LastSet = Set;
  for (const Pool &Each : Watch.Pools) {
    if (Each.Set != Set)
      continue;
    Watch.LastPool = &Each;
    Watch.Last = Each.GetOperator(Node);
    Watch.ErrorsBeforeLast = ErrorsPrinted;
    if (takesFromEmptyList(Watch.Last))
      failOperator("the list is empty");
  }
}

/// Takes an operator that has just been interned.
template <typename OperatorT> static void watchPoolOf(const OperatorT *) {
  Watch.Pools.push_back({Watch.LastSet,
                         [](FoldingSetNode *Node) -> const Init * {
                           return static_cast<OperatorT *>(Node);
                         },
                         [](const Init *Operator, Record &Holder) {
                           cast<OperatorT>(Operator)->Fold(&Holder);
                         }});
}

void watchOperators(RecordKeeper &Records) {
  Watch.Records = &Records;
  // No source can spell this operand, so each operator is a new one.
  auto *Operand = StringInit::get(Records, "\xFF");
  auto *Type = Operand->getType();
  watchPoolOf(UnOpInit::get(UnOpInit::SIZE, Operand, Type));
  watchPoolOf(BinOpInit::get(BinOpInit::EQ, Operand, Operand, Type));
  watchPoolOf(TernOpInit::get(TernOpInit::IF, Operand, Operand, Operand, Type));
  watchPoolOf(CondOpInit::get({Operand}, {Operand}, Type));
}

void stopWatchingOperators() { Watch = {}; }

void exitIfOperatorFailed() {
  if (!Watch.Last)
    return;
  if (std::exchange(Watch.IsRepeating, true))
    failOperator("TableGen crashes on these operands");
  // It has reported the operator, and then gone on with it.
  if (ErrorsPrinted != Watch.ErrorsBeforeLast)
    sys::Process::Exit(1, /*NoCleanup=*/true);

  SrcMgr.setDiagHandler([](const SMDiagnostic &Diag, void *) {
    failOperator(Diag.getMessage().trim());
  });
  Record Holder("it", getParserPlace(), *Watch.Records);
  Watch.LastPool->Evaluate(Watch.Last, Holder);
}

} // namespace atomic_tblgen::generator
