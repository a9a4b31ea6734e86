//===- AsmReader.cpp - The atomics in inline assembly ---------------------===//

#include "Analysis/AsmReader.h"
#include "IR/Types.h"
#include "Input/AsmText.h"
#include "Input/ModuleReader.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace atomic_tblgen::detail {

bool clobbersMemory(const InlineAsm &Asm) {
  return StringRef(Asm.getConstraintString()).contains("~{memory}");
}

namespace {

/// What the registers $0, $1 and so on hold in one string.
class Registers {
public:
  Registers(const InlineAsm &Asm, ArrayRef<AsmLine> Lines);

  /// \p Written is the operand that the same instruction writes, if any.
  AsmOperand read(StringRef Operand, StringRef Written) const;
  bool isOnlyResult(StringRef Operand) const;

private:
  struct Register {
    std::optional<unsigned> Argument;
    bool IsResult = false;
    unsigned Writers = 0;
  };

  std::optional<size_t> find(StringRef Operand) const;

  std::vector<Register> All;
  unsigned Results = 0;
};

} // namespace

Registers::Registers(const InlineAsm &Asm, ArrayRef<AsmLine> Lines) {
  InlineAsm::ConstraintInfoVector Constraints = Asm.ParseConstraints();
  unsigned Arguments = 0;
  for (InlineAsm::ConstraintInfo &Each : Constraints) {
    Register &New = All.emplace_back();
    New.IsResult = Each.Type == InlineAsm::isOutput && !Each.isIndirect;
    Results += New.IsResult;
    if (Each.hasArg() && !Each.isIndirect)
      New.Argument = Arguments;
    Arguments += Each.hasArg();
  }
  for (auto [Each, Own] : zip_equal(Constraints, All))
    if (Own.IsResult && Each.hasMatchingInput() &&
        size_t(Each.MatchingInput) < All.size())
      Own.Argument = All[Each.MatchingInput].Argument;

  // An instruction writes its first operand, unless that is an address.
  for (const AsmLine &Line : Lines) {
    SmallVector<StringRef, 4> Operands = Line.getOperands();
    if (Operands.empty() || Operands.front().starts_with("["))
      continue;
    for (StringRef After : drop_begin(split(Operands.front(), '$')))
      if (size_t Number = 0;
          !After.consumeInteger(10, Number) && Number < All.size())
        ++All[Number].Writers;
  }
}

std::optional<size_t> Registers::find(StringRef Operand) const {
  size_t Number = 0;
  if (!Operand.consume_front("$") || Operand.getAsInteger(10, Number) ||
      Number >= All.size())
    return std::nullopt;
  return Number;
}

AsmOperand Registers::read(StringRef Operand, StringRef Written) const {
  std::optional<size_t> Number = find(Operand);
  if (!Number || All[*Number].Writers > unsigned(Operand == Written))
    return {};
  return {All[*Number].Argument, std::nullopt};
}

bool Registers::isOnlyResult(StringRef Operand) const {
  std::optional<size_t> Number = find(Operand);
  return Number && Results == 1 && All[*Number].IsResult &&
         All[*Number].Writers == 1;
}

/// An integer, a decimal fraction, or a float's bits as in 0f3F800000.
static std::optional<APInt> readImmediate(StringRef Text, ValueType Type) {
  unsigned Width = Type.getElementBits();
  if (Type.isVector() || (Width != 32 && Width != 64 && Type.holdsFloats()) ||
      Width == 0)
    return std::nullopt;
  APInt Bits;
  if (Text.consume_front_insensitive(Width == 32 ? "0f" : "0d"))
    return Text.size() != Width / 4 || Text.getAsInteger(16, Bits)
               ? std::nullopt
               : std::optional(Bits.zextOrTrunc(Width));
  if (Type.holdsFloats()) {
    APFloat Real(Width == 32 ? APFloat::IEEEsingle() : APFloat::IEEEdouble());
    return errorToBool(Real.convertFromString(Text, RoundingMode::TowardZero)
                           .takeError())
               ? std::nullopt
               : std::optional(Real.bitcastToAPInt());
  }
  bool IsNegative = Text.consume_front("-");
  uint64_t Number = 0;
  if (Text.rtrim('U').getAsInteger(0, Number))
    return std::nullopt;
  Bits = APInt(64, Number).zextOrTrunc(Width);
  return IsNegative ? -Bits : Bits;
}

/// Fails unless \p Line has the operands of \p Read's form. Any more are hints.
static bool readOperands(const AsmLine &Line, const Registers &Known,
                         AsmAtomic &Read) {
  const AsmMeaning &Meaning = *Read.Meaning;
  SmallVector<StringRef, 4> Operands = Line.getOperands();
  if (Operands.size() < Meaning.Operands.size() ||
      any_of(zip_first(Meaning.Operands, Operands), [](const auto &Pair) {
        return std::get<0>(Pair).starts_with("[") !=
               std::get<1>(Pair).starts_with("[");
      }))
    return false;
  auto Get = [&](StringRef Slot) {
    std::optional<size_t> Index = Meaning.findOperand(Slot);
    return Index ? Operands[*Index] : "";
  };
  StringRef Result = Get("$result");
  auto ReadValue = [&](StringRef Text) {
    AsmOperand Found = Known.read(Text, Result);
    if (!Found.Argument && !Text.empty())
      Found.Bits = readImmediate(Text, Meaning.Type);
    return Found;
  };
  Read.ReturnsOld = Known.isOnlyResult(Result);
  Read.Expected = ReadValue(Get("$expected"));
  Read.Val = ReadValue(Get("$value"));
  auto [Base, Offset] = Get("$address").trim("[]").split('+');
  if (Offset.empty() || !Offset.trim().getAsInteger(0, Read.Offset))
    Read.Address = Known.read(Base.trim(), Result);
  return true;
}

const AsmMeaning *AsmReader::getMeaning(StringRef Mnemonic,
                                        const Target &Arch) {
  auto [Entry, IsNew] = Mnemonics.try_emplace(Mnemonic);
  if (IsNew)
    Entry->second = readMnemonic(Arch, Mnemonic);
  return Entry->second ? &*Entry->second : nullptr;
}

const AsmContents &AsmReader::read(const InlineAsm &Asm, const Subtarget &ST) {
  auto [Entry, IsNew] = Strings.try_emplace(&Asm);
  AsmContents &Contents = Entry->second;
  if (!IsNew)
    return Contents;
  const Target &Arch = getTarget(ST);
  std::vector<AsmLine> Lines = splitAssembly(Asm.getAsmString());
  Registers Known(Asm, Lines);
  for (const AsmLine &Line : Lines) {
    SmallVector<StringRef, 1> Atomics = findAtomics(Arch, Line);
    bool IsAtomic = isAtomicMnemonic(Arch, Line.Mnemonic);
    if (!IsAtomic && !Line.isDirective())
      Contents.Others.push_back(Line.Mnemonic);
    for (StringRef Mnemonic : Atomics) {
      AsmAtomic &New = Contents.Atomics.emplace_back();
      New.Mnemonic = Mnemonic;
      New.IsPredicated = Line.IsPredicated;
      if (IsAtomic && Atomics.size() == 1)
        New.Meaning = getMeaning(Mnemonic, Arch);
      if (New.Meaning && !readOperands(Line, Known, New))
        New.Meaning = nullptr;
    }
  }
  return Contents;
}

std::optional<AsmAccess> AsmReader::readOnly(const Instruction &I,
                                             const Subtarget &ST) {
  const InlineAsm *Asm = getAssembly(I);
  if (!Asm)
    return std::nullopt;
  const AsmContents &Contents = read(*Asm, ST);
  if (Contents.Atomics.size() != 1 || !Contents.Others.empty())
    return std::nullopt;
  const AsmAtomic &Only = Contents.Atomics.front();
  if (!Only.Meaning || Only.IsPredicated)
    return std::nullopt;
  return AsmAccess(Only, cast<CallBase>(I));
}

/// A constant gets the type of the instruction, and not that of its register.
static const Value *getValue(const AsmOperand &Operand, const CallBase &Call,
                             ValueType Wanted) {
  Constant *Number = nullptr;
  if (Operand.Bits)
    Number = ConstantInt::get(Call.getContext(), *Operand.Bits);
  if (Operand.Argument) {
    Value *Given = Call.getArgOperand(*Operand.Argument);
    if (!isa<ConstantInt>(Given))
      return Given;
    Number = cast<Constant>(Given);
  }
  if (!Number)
    return nullptr;
  Type *Ty = toIRType(Call.getContext(), Wanted);
  return CastInst::isBitCastable(Number->getType(), Ty)
             ? ConstantExpr::getBitCast(Number, Ty)
             : Number;
}

/// The pointer that \p Address is, or was converted from.
static const Value *findPointer(const Value *Address) {
  if (isa<TruncInst, ZExtInst>(Address))
    Address = cast<Instruction>(Address)->getOperand(0);
  if (const auto *Conversion = dyn_cast<PtrToIntOperator>(Address))
    Address = Conversion->getPointerOperand();
  return Address->getType()->isPointerTy() ? Address : nullptr;
}

AsmAccess::AsmAccess(const AsmAtomic &Written, const CallBase &Call)
    : AsmMeaning(*Written.Meaning), Offset(Written.Offset),
      Expected(getValue(Written.Expected, Call, Type)),
      Val(getValue(Written.Val, Call, Type)), ReturnsOld(Written.ReturnsOld) {
  if (Written.Address.Argument)
    Address = findPointer(Call.getArgOperand(*Written.Address.Argument));
}

} // namespace atomic_tblgen::detail
