//===- Wrappers.cpp - Knowing a language's atomics by name ----------------===//

#include "Analysis/Wrappers.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace atomic_tblgen::detail {

constexpr StringLiteral MarkPrefix = "atomic-tblgen:";

std::string getMarkingScope(const Call &Meaning) {
  return (MarkPrefix + Meaning.Specific).str();
}

bool isMarkingScope(StringRef Scope) { return Scope.starts_with(MarkPrefix); }

/// The source name of a C function, or of a C++ one outside any namespace.
static StringRef getSourceName(StringRef Symbol) {
  StringRef Rest = Symbol;
  unsigned Length = 0;
  if (!(Rest.consume_front("_ZL") || Rest.consume_front("_Z")) ||
      Rest.consumeInteger(10, Length))
    return Symbol;
  return Rest.take_front(Length);
}

static bool hasWrappers(const Frontend &Language, const Subtarget &ST) {
  return Language.HasWrappers &&
         (Language.WrapperTargets.empty() ||
          is_contained(Language.WrapperTargets, getTarget(ST).Name));
}

/// The name of the function that \p I was written in, if that may be one of the
/// language's wrappers.
static StringRef getWrapperName(const Instruction &I,
                                const Frontend &Language) {
  if (const DILocation *Place = I.getDebugLoc()) {
    const DISubprogram *Routine = Place->getScope()->getSubprogram();
    return Language.WrapperHeader.empty() ||
                   sys::path::filename(Routine->getFilename(),
                                       sys::path::Style::windows) ==
                       Language.WrapperHeader
               ? Routine->getName()
               : "";
  }
  // A header's functions are for no other file to call.
  const Function &F = *I.getFunction();
  return Language.WrapperHeader.empty() || F.hasLocalLinkage() ||
                 F.hasFnAttribute(Attribute::AlwaysInline)
             ? getSourceName(F.getName())
             : "";
}

std::optional<Wrapper> findWrapper(const Instruction &I, const Subtarget &ST,
                                   StringRef Scope) {
  bool IsMarked = Scope.consume_front(MarkPrefix);
  for (const Frontend &Language : getTables(ST.getCatalog()).Frontends) {
    if (!hasWrappers(Language, ST))
      continue;
    StringRef Name = IsMarked ? Scope : getWrapperName(I, Language);
    for (const Call &Each : Name.empty() ? ArrayRef<Call>() : Language.Calls)
      if (Each.Specific == Name)
        return Wrapper{&Each, Language.Promises | Each.Promises};
  }
  return std::nullopt;
}

bool mayStandForUnsigned(const Intrinsic &Info, const Subtarget &ST) {
  if (Info.Op != Operation::Max && Info.Op != Operation::Min)
    return false;
  Operation Unsigned =
      Info.Op == Operation::Max ? Operation::UMax : Operation::UMin;
  return any_of(
      getTables(ST.getCatalog()).Frontends, [&](const Frontend &Language) {
        return hasWrappers(Language, ST) &&
               any_of(Language.Calls, [&](const Call &Each) {
                 return Each.Op == Unsigned && Each.Scope == Info.Scope;
               });
      });
}

} // namespace atomic_tblgen::detail
