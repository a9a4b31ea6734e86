//===- IntrinsicDefs.cpp - Definitions for llvm-tblgen --------------------===//

#include "Emit/IntrinsicDefs.h"
#include "Action.h"
#include "Core/Words/WordTable.h"

using namespace llvm;

namespace atomic_tblgen::generator {

static std::string spellFixed(ValueType Type) {
  if (Type.holdsPointers() && Type.getAddressSpace())
    return formatv("LLVMQualPointerType<{0}>", Type.getAddressSpace());
  bool ByMangling = Type.isVector() || Type == ValueType::FP128;
  return "llvm_" + (ByMangling ? Type.getMangling() : Type.getIRSyntax()) +
         "_ty";
}

static StringRef spellOverloaded(TypeKind Kind) {
  switch (Kind) {
  case TypeKind::Int:
    return "llvm_anyint_ty";
  case TypeKind::Float:
    return "llvm_anyfloat_ty";
  case TypeKind::Pointer:
    return "llvm_anyptr_ty";
  case TypeKind::Any:
  case TypeKind::Fixed:
    return "llvm_any_ty";
  }
  llvm_unreachable("every kind is handled");
}

void emitIntrinsicDef(raw_ostream &OS, const Intrinsic &Row,
                      const IntrinsicInfo &Info) {
  // Slots are numbered in the order in which they first appear.
  int SlotsSeen = 0;
  auto Spell = [&](const TypeRef &Type) -> std::string {
    if (!Type.isOverloaded())
      return spellFixed(Type.Fixed);
    if (Type.Slot < SlotsSeen)
      return formatv("LLVMMatchType<{0}>", Type.Slot);
    return spellOverloaded(Row.Slots[SlotsSeen++].Kind).str();
  };

  OS << "def int_" << Info.Identifier << " : ";
  if (!Info.ClangBuiltin.empty())
    OS << "ClangBuiltin<\"" << Info.ClangBuiltin << "\">, ";
  OS << (Info.DefaultAttributes ? "DefaultAttrsIntrinsic<\n" : "Intrinsic<\n");
  OS << "  [" << (Row.HasResult ? Spell(Row.Data) : "") << "],\n";
  for (const Operand &Op : Row.Operands)
    OS << (&Op == Row.Operands.begin() ? "  [" : "   ") << Spell(Op.Type)
       << (&Op == &Row.Operands.back() ? "], // " : ", // ") << Op.Name << '\n';
  // LLVM derives the name from the record's, unless it holds an underscore.
  OS << "  [" << join(Row.Properties, ", ") << "],\n  \""
     << (Row.Name.contains('_') ? Row.Name : "") << "\", ["
     << join(Info.NodeProperties, ", ") << "]>;\n";
}

static void emitIntrinsicDefs(const Model &M, Output &Out) {
  raw_ostream &OS = Out.OS;
  OS << "// " << getBanner("gen-intrinsic-defs") << "\n"
     << "// Include it after llvm/IR/Intrinsics.td, in place of LLVM's own "
        "definitions.\n";
  for (const FamilyInfo &Family : M.Families) {
    OS << "\n// " << Family.Title << "\nlet TargetPrefix = \""
       << M.Targets[Family.Target].IntrinsicPrefix << "\" in {\n";
    for (IntrinsicID ID : Family.Intrinsics)
      emitIntrinsicDef(OS, M.Intrinsics[ID], M.IntrinsicInfos[ID]);
    OS << "}\n";
  }
  for (const auto &[Row, Info] : M.Unusable) {
    OS << "\n// This release compiles it for no processor that we serve.\n"
       << "let TargetPrefix = \"" << M.Targets[Row.Target].IntrinsicPrefix
       << "\" in\n";
    emitIntrinsicDef(OS, Row, Info);
  }
}

static const Action GenIntrinsicDefs("gen-intrinsic-defs",
                                     "Intrinsic records for llvm-tblgen",
                                     emitIntrinsicDefs);

} // namespace atomic_tblgen::generator
