//===- Types.cpp - Types, against themselves and LLVM's parser ------------===//

#include "IR/Types.h"
#include "Core/Words/WordTable.h"
#include "Fuzz.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace atomic_tblgen::fuzz {

void tryInput(FuzzedDataProvider &Input) {
  std::vector<char> Bytes = Input.ConsumeRemainingBytes<char>();
  ValueType Ours;
  if (refused(ValueType::parse({Bytes.data(), Bytes.size()}).moveInto(Ours)))
    return;
  require(detail::parseType(Ours.getMangling()) == Ours &&
              detail::parseType(Ours.getIRSyntax()) == Ours,
          "both spellings read back: " + Ours.getMangling());
  if (Ours.isVoid())
    return;

  LLVMContext Context;
  SMDiagnostic Problem;
  Type *Theirs = parseType(Ours.getIRSyntax(), Problem, Module("", Context));
  require(Theirs == detail::toIRType(Context, Ours) &&
              detail::toValueType(Theirs) == Ours,
          "LLVM reads the same type: " + Ours.getIRSyntax());
}

} // namespace atomic_tblgen::fuzz
