//===- SystemCode.cpp - Code that no line of the user leads to ------------===//

#include "Check/SystemCode.h"
#include "Analysis/Audience.h"
#include "Analysis/Libraries.h"
#include "Core/Words/Messages.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace atomic_tblgen::detail {

/// As when a library's kernel has the user's functor inlined.
bool SystemCodeFinder::isInUsersLine(const Instruction &I) {
  for (const DILocation *Place = I.getDebugLoc(); Place;
       Place = Place->getInlinedAt())
    if (!Places.isSystem(*Place->getScope()))
      return true;
  return false;
}

/// Empty for the user. None if \p F belongs to whoever refers to it.
std::optional<StringRef> SystemCodeFinder::findOwner(const Function &F,
                                                     const Subtarget &ST) {
  if (const DISubprogram *Routine = F.getSubprogram()) {
    if (!Places.isSystem(*Routine))
      return "";
    std::string Path =
        getFullPath(Routine->getDirectory(), Routine->getFilename());
    return Names.insert(nameLibraryOfFile(Path)).first->getKey();
  }
  if (isKernel(F, ST, &Kernels))
    return "";
  if (F.isDiscardableIfUnused() && !F.use_empty())
    return std::nullopt;
  return nameLibraryOfFunction(F.getName());
}

/// Gives \p Owner all that \p Root leads to, and that has no owner yet.
void SystemCodeFinder::claim(const Value &Root, StringRef Owner) {
  SmallVector<const Constant *, 16> Pending;
  auto Add = [&](const Value *Each) {
    const auto *Shared = dyn_cast<Constant>(Each);
    if (Shared && !isa<ConstantData>(Shared) &&
        Owners.try_emplace(Shared, Owner).second)
      Pending.push_back(Shared);
  };
  Add(&Root);
  while (!Pending.empty()) {
    const Constant *Next = Pending.pop_back_val();
    for_each(Next->operand_values(), Add);
    if (const auto *F = dyn_cast<Function>(Next))
      for (const Instruction &I : instructions(*F))
        for_each(I.operand_values(), Add);
  }
}

void SystemCodeFinder::claimAll(const Subtarget &ST) {
  // Whoever checks a device library by itself wants to hear about it.
  bool IsProgram = any_of(M, [&](const Function &F) {
    return !F.isDeclaration() &&
           (F.getSubprogram() || isKernel(F, ST, &Kernels) ||
            !findAudience(F).writesIR());
  });
  SmallVector<std::pair<const Function *, StringRef>, 0> OfLibraries;
  for (const Function &F : M) {
    std::optional<StringRef> Owner = IsProgram ? findOwner(F, ST) : "";
    if (F.isDeclaration() || !Owner)
      continue;
    if (Owner->empty()) {
      claim(F, "");
      continue;
    }
    OfLibraries.emplace_back(&F, *Owner);
    for (const Instruction &I : instructions(F))
      if (isInUsersLine(I))
        for (const Value *Operand : I.operand_values())
          claim(*Operand, "");
  }
  // Such as a table of functions that another file may call.
  for (const GlobalValue &Each :
       concat<const GlobalValue>(M.globals(), M.aliases()))
    if (!Each.isDiscardableIfUnused() && !Each.hasAppendingLinkage() &&
        nameLibraryOfFunction(Each.getName()).empty())
      claim(Each, "");
  for (auto [F, Library] : OfLibraries)
    claim(*F, Library);
  for (const Function &F : M)
    Owners.try_emplace(&F, nameLibraryOfFunction(F.getName()));
}

StringRef SystemCodeFinder::findLibrary(const Instruction &I,
                                        const Subtarget &ST) {
  const Function &F = *I.getFunction();
  if (isInUsersLine(I) || (!F.getSubprogram() && isKernel(F, ST, &Kernels)))
    return "";
  if (Owners.empty())
    claimAll(ST);
  StringRef Owner = Owners.lookup(&F);
  // One library may call another.
  return Owner.empty() || !F.getSubprogram() ? Owner : *findOwner(F, ST);
}

Problem LibraryTally::describe(StringRef Library) const {
  SmallVector<std::string, 3> Parts;
  for (auto [Severity, Count] : enumerate(Counts))
    if (Count)
      Parts.push_back(formatv("{0} {1}{2}", Count,
                              getName(SeverityKind(Severity)),
                              Count == 1 ? "" : "s"));
  return {FindingKind::SystemCode,
          compose("not shown: {0} in {1}, where no line of yours leads",
                  joinWords(Parts, "and"), Library)};
}

} // namespace atomic_tblgen::detail
