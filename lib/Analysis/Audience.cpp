//===- Audience.cpp - Who reads a suggestion ------------------------------===//

#include "Analysis/Audience.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace atomic_tblgen::detail {

static StringRef getIdent(const Module &M) {
  const NamedMDNode *Idents = M.getNamedMetadata("llvm.ident");
  const MDNode *First =
      Idents && Idents->getNumOperands() ? Idents->getOperand(0) : nullptr;
  const auto *Text =
      First && First->getNumOperands()
          ? dyn_cast_if_present<MDString>(First->getOperand(0).get())
          : nullptr;
  return Text ? Text->getString() : "";
}

Audience findAudience(const Function &F) {
  const DISubprogram *Routine = F.getSubprogram();
  const DICompileUnit *Unit = Routine ? Routine->getUnit() : nullptr;
  const Module &M = *F.getParent();
  StringRef Producer = Unit ? Unit->getProducer() : getIdent(M);
  StringRef Extension = sys::path::extension(
      Unit ? Unit->getFilename() : StringRef(M.getSourceFileName()));
  if (Producer.contains("flang version"))
    return {"flang", Extension};
  // Any front end gets clang's name by linking a device library, so the file
  // must be one of clang's too.
  if ((Producer.starts_with("clang") || Producer.contains("clang version")) &&
      is_contained({".c", ".cc", ".cpp", ".cxx", ".c++", ".C", ".cu", ".hip",
                    ".cl", ".clcpp"},
                   Extension))
    return {"clang", Extension};
  // A module that names no source gets its own name for one.
  Audience For;
  For.IsGenerated =
      !Producer.empty() ||
      (M.getSourceFileName() != M.getModuleIdentifier() &&
       !is_contained({"", "<stdin>", "-"}, M.getSourceFileName()) &&
       sys::path::extension(M.getSourceFileName()) != ".ll");
  return For;
}

} // namespace atomic_tblgen::detail
