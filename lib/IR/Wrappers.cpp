//===- Wrappers.cpp - Knowing a language's atomics by name ----------------===//

#include "IR/Wrappers.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Function.h"

using namespace llvm;

namespace atomic_tblgen::detail {

/// The source name of a C function, or of a C++ one outside any namespace.
static StringRef getSourceName(StringRef Symbol) {
  StringRef Rest = Symbol;
  unsigned Length = 0;
  if (!(Rest.consume_front("_ZL") || Rest.consume_front("_Z")) ||
      Rest.consumeInteger(10, Length))
    return Symbol;
  return Rest.take_front(Length);
}

std::optional<Wrapper> findWrapper(const Instruction &I, Catalog Records) {
  StringRef Own = getSourceName(I.getFunction()->getName());
  StringRef Inlined;
  if (const DILocation *Place = I.getDebugLoc())
    Inlined = Place->getScope()->getSubprogram()->getName();
  for (const Frontend &Language : getTables(Records).Frontends)
    if (Language.HasWrappers)
      for (const Call &Each : Language.Calls)
        if (Each.Specific == Own || Each.Specific == Inlined)
          return Wrapper{&Each, Language.Promises | Each.Promises};
  return std::nullopt;
}

} // namespace atomic_tblgen::detail
