//===- IRText.cpp - One access as textual IR ------------------------------===//

#include "Emit/IRText.h"
#include "Core/Internals.h"
#include "Core/Parameters.h"
#include "Model/Model.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace atomic_tblgen::generator {
namespace {

struct Value {
  ValueType Type;
  std::string Name;

  std::string typed() const { return Type.getIRSyntax() + " " + Name; }
};

class AccessPrinter {
public:
  explicit AccessPrinter(const Plan &P);

  std::vector<std::string> Lines;
  SmallVector<std::string, 8> Parameters;
  std::string Declaration;
  Value Old;

private:
  std::string define(StringRef Stem, const std::string &Instruction);
  Value reinterpret(const Value &From, ValueType To);
  std::string getScope() const;
  std::string getTagList() const;
  void printFence(AtomicOrdering Ordering);
  void prepareOperands();
  Value printPointer();
  Value printPlain();
  Value printAsm();
  Value printCall();
  std::string getArgument(const Operand &Op, ArrayRef<Value> &Remaining) const;

  const Plan &P;
  const Access &A;
  Value Address;
  SmallVector<Value, 4> Indices;
  std::optional<Value> Val;
  std::optional<Value> Compare;
  StringMap<unsigned> Uses;
};

} // namespace

static std::string quoteForIR(StringRef Text) {
  std::string Quoted = "\"";
  // lit would take a word before a colon for one of its keywords.
  for (char C : Text)
    Quoted += C == ':' ? "\\3A" : std::string(1, C);
  return Quoted + "\"";
}

std::string AccessPrinter::define(StringRef Stem,
                                  const std::string &Instruction) {
  std::string Name =
      "%" + std::string(isDigit(Stem.front()), '_') + toIdentifier(Stem);
  if (unsigned Earlier = Uses[Name]++)
    Name += "." + utostr(Earlier);
  if (!Instruction.empty())
    Lines.push_back(Name + " = " + Instruction);
  return Name;
}

Value AccessPrinter::reinterpret(const Value &From, ValueType To) {
  if (From.Type == To)
    return From;
  StringRef Cast = From.Type.holdsPointers() ? "ptrtoint"
                   : To.holdsPointers()      ? "inttoptr"
                                             : "bitcast";
  return {To, define("cast", formatv("{0} {1} to {2}", Cast, From.typed(),
                                     To.getIRSyntax()))};
}

std::string AccessPrinter::getScope() const {
  return P.G.SyncScope.empty()
             ? ""
             : " syncscope(" + quoteForIR(P.G.SyncScope) + ")";
}

std::string AccessPrinter::getTagList() const {
  std::string List;
  for (StringRef Name : getTags(P.G, A))
    List += ", !" + Name.str() + " !{}";
  return List;
}

void AccessPrinter::printFence(AtomicOrdering Ordering) {
  if (Ordering != AtomicOrdering::Monotonic)
    Lines.push_back(formatv("fence{0} {1}", getScope(), getName(Ordering)));
}

Value AccessPrinter::printPointer() {
  ValueType Type = ValueType::getPointer(
      findAddressSpace(*A.What.Arch, A.What.Storage)->Number);
  Value Pointer = Address;
  if (Pointer.Type != Type)
    Pointer = {Type,
               define("base", formatv("addrspacecast {0} to {1}",
                                      Pointer.typed(), Type.getIRSyntax()))};
  if (!Indices.empty())
    Pointer.Name =
        define("pointer", formatv("getelementptr i8, {0}, {1}", Pointer.typed(),
                                  Indices[0].typed()));
  return Pointer;
}

Value AccessPrinter::printPlain() {
  ValueType Type = A.What.Type;
  std::string Pointer = printPointer().typed();
  StringRef Volatile = A.Volatile ? " volatile" : "";
  std::string Tail = formatv("{0} {1}", getScope(), getName(A.Success));
  if (A.What.Op == Operation::CmpXchg)
    Tail += " " + getName(A.Failure).str();
  Tail += ", align " + utostr(P.G.Align) + getTagList();

  switch (A.What.Op) {
  case Operation::Store:
    Lines.push_back(formatv("store atomic{0} {1}, {2}{3}", Volatile,
                            Val->typed(), Pointer, Tail));
    return {};
  case Operation::Load:
    return {Type, define("old", formatv("load atomic{0} {1}, {2}{3}", Volatile,
                                        Type.getIRSyntax(), Pointer, Tail))};
  case Operation::CmpXchg: {
    std::string Pair =
        define("pair", formatv("cmpxchg{0} {1}, {2}, {3}{4}", Volatile, Pointer,
                               Compare->typed(), Val->typed(), Tail));
    return {Type, define("old", "extractvalue { " + Type.getIRSyntax() +
                                    ", i1 } " + Pair + ", 0")};
  }
  default:
    return {Type, define("old", formatv("atomicrmw{0} {1} {2}, {3}{4}",
                                        Volatile, getName(A.What.Op), Pointer,
                                        Val->typed(), Tail))};
  }
}

Value AccessPrinter::printAsm() {
  AsmStatement Asm = getAsm(A);
  std::string Register = Asm.Register.getIRSyntax();
  ValueType Whole = Asm.Register.getVector(Asm.Lanes > 1 ? Asm.Lanes : 0);
  SmallVector<std::string, 20> Args = {printPointer().typed()};
  for (const std::optional<Value> &Input : {Compare, Val}) {
    if (!Input)
      continue;
    Value Bits = reinterpret(*Input, Whole);
    if (Asm.Lanes == 1)
      Args.push_back(Bits.typed());
    for (unsigned Lane = 0; Lane < Whole.getLanes(); ++Lane)
      Args.push_back(Register + " " +
                     define("in", formatv("extractelement {0}, i32 {1}",
                                          Bits.typed(), Lane)));
  }

  std::string Statement =
      formatv("asm sideeffect {0}, {1}({2}){3}", quoteForIR(Asm.Text),
              quoteForIR(Asm.Constraints), join(Args, ", "), getTagList());
  if (A.What.Op == Operation::Store) {
    Lines.push_back("call void " + Statement);
    return {};
  }
  if (Asm.Lanes == 1)
    return {Whole, define("old", "call " + Register + " " + Statement)};

  std::string Struct =
      "{ " + join(SmallVector<std::string>(Asm.Lanes, Register), ", ") + " }";
  std::string Registers =
      define("registers", "call " + Struct + " " + Statement);
  Value Joined{Whole, "poison"};
  for (unsigned Lane = 0; Lane < Asm.Lanes; ++Lane) {
    std::string One = define(
        "out", formatv("extractvalue {0} {1}, {2}", Struct, Registers, Lane));
    Joined.Name = define("old", formatv("insertelement {0}, {1} {2}, i32 {3}",
                                        Joined.typed(), Register, One, Lane));
  }
  return Joined;
}

std::string AccessPrinter::getArgument(const Operand &Op,
                                       ArrayRef<Value> &Remaining) const {
  switch (Op.Use) {
  case Role::Data:
    return Val->Name;
  case Role::Compare:
    return Compare->Name;
  case Role::Address:
    return Address.Name;
  case Role::Index:
  case Role::OptionalIndex:
    return Remaining.empty() ? "0" : Remaining.consume_front().Name;
  case Role::Immediate:
    return "0";
  case Role::CachePolicy:
    return utostr(A.CachePolicy);
  case Role::Ordering:
    return utostr(unsigned(toCABI(A.Success)));
  case Role::Scope:
    return "!{!" + quoteForIR(P.G.SyncScope) + "}";
  }
  llvm_unreachable("every role is handled");
}

Value AccessPrinter::printCall() {
  const Intrinsic &Info = getIntrinsics(P.G.ST.getCatalog())[A.Callee->ID];
  SmallVector<std::string, 12> Types;
  SmallVector<std::string, 12> Args;
  ArrayRef<Value> Remaining = Indices;
  for (const Operand &Op : Info.Operands) {
    Types.push_back(Op.Type.get(A.Callee->Types).getIRSyntax());
    Args.push_back(Types.back() + " " + getArgument(Op, Remaining));
  }
  ValueType Type = Info.HasResult ? A.What.Type : ValueType();
  std::string Callee = Type.getIRSyntax() + " @" + A.Callee->MangledName.str();
  Declaration = "declare " + Callee + "(" + join(Types, ", ") + ")";
  std::string Call =
      "call " + Callee + "(" + join(Args, ", ") + ")" + getTagList();
  if (Info.HasResult)
    return {Type, define("old", Call)};
  Lines.push_back(Call);
  return {};
}

void AccessPrinter::prepareOperands() {
  for (const Parameter &Each : getParameters(P.G)) {
    Value Given{Each.Type, define(Each.Name, "")};
    Parameters.push_back(Each.Type.getIRSyntax() +
                         (Each.Uniform ? " inreg " : " ") + Given.Name);
    if (Each.Use == Role::Address)
      Address = Given;
    else if (Each.Use == Role::Data)
      Val = Given;
    else if (Each.Use == Role::Compare)
      Compare = Given;
    else
      Indices.push_back(Given);
  }

  if (P.Negate)
    Val->Name = define("negated", Val->Type.holdsFloats()
                                      ? "fneg " + Val->typed()
                                      : "sub " + Val->Type.getIRSyntax() +
                                            " 0, " + Val->Name);
  if (P.G.What.Op == Operation::Load && A.What.Op == Operation::CmpXchg)
    Val = Compare = Value{A.What.Type, "0"};
  for (std::optional<Value> *Input : {&Compare, &Val})
    if (*Input)
      *Input = reinterpret(**Input, A.What.Type);
}

AccessPrinter::AccessPrinter(const Plan &P) : P(P), A(P.Main) {
  prepareOperands();
  printFence(A.Before);
  Value Found = A.Way == Route::Plain ? printPlain()
                : A.Way == Route::Asm ? printAsm()
                                      : printCall();
  printFence(A.After);
  if (!P.G.What.Used)
    return;
  // llc can return some vectors that it cannot compare, as a caller would.
  if (Compare && Found.Type.isVector()) {
    ValueType Whole = A.What.asInteger().Type;
    Value Seen = reinterpret(Found, Whole);
    std::string Same =
        define("same", formatv("icmp eq {0}, {1}", Seen.typed(),
                               reinterpret(*Compare, Whole).Name));
    Found.Name = define("now", formatv("select i1 {0}, {1}, {2}", Same,
                                       Val->typed(), Found.typed()));
  }
  Old = reinterpret(Found, P.G.What.Type);
}

bool isPrintable(const Plan &P) {
  return P.How == Strategy::Single && P.Piece == P.G.What.Type;
}

std::string printAccess(const Plan &P) {
  return join(AccessPrinter(P).Lines, "\n") + "\n";
}

FunctionText printFunction(const Plan &P) {
  AccessPrinter Printed(P);
  return {Printed.Old.Type.getIRSyntax(),
          "(" + join(Printed.Parameters, ", ") + ") {\n  " +
              join(Printed.Lines, "\n  ") + "\n  ret " +
              StringRef(Printed.Old.typed()).rtrim().str() + "\n}\n",
          Printed.Declaration};
}

} // namespace atomic_tblgen::generator
