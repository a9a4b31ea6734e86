//===- Conditions.cpp - Reading and comparing rules' conditions -----------===//

#include "Model/Conditions.h"
#include "Core/Rules.h"

using namespace llvm;

namespace atomic_tblgen::generator {

template <typename EnumT>
static EnumSet<EnumT> readAny(const Fields &F, StringRef Field) {
  EnumSet<EnumT> Set = F.words<EnumT>(Field);
  return Set.empty() ? EnumSet<EnumT>::all() : Set;
}

Condition readCondition(Loader &L, const Record *Def, unsigned Target) {
  Fields F = L.read(Def);
  return {L.readFeatures(Def, "Requires", Target) &
              L.readFeatures(Def, "Excludes", Target, /*Lacking=*/true),
          readAny<Operation>(F, "Ops"),
          L.M.save(F.types("Types")),
          readAny<TypeClass>(F, "Classes"),
          L.M.save(F.numbers("Widths")),
          readAny<StorageKind>(F, "Storages"),
          readAny<AtomicOrdering>(F, "Orderings"),
          readAny<ScopeKind>(F, "Scopes"),
          readAny<ResultUse>(F, "Results"),
          readAny<Path>(F, "Paths"),
          F.words<Promise>("Promised")};
}

static bool suits(const Target &Arch, const Condition &When, ValueType Type) {
  return When.Classes.contains(getClass(Type)) &&
         (When.Widths.empty() ||
          is_contained(When.Widths, getBits(Arch, Type))) &&
         (When.Ops.contains(Operation::Other) ||
          any_of(words<Operation>(), [&](const Word<Operation> &Op) {
            return When.Ops.contains(Op.Value) &&
                   (!isIntegerOp(Op.Value) || Type.holdsIntegers()) &&
                   (!isFloatOp(Op.Value) || Type.holdsFloats());
          }));
}

bool canApply(const Target &Arch, const Condition &When) {
  return When.Variants.any() && !When.Ops.empty() && !When.Classes.empty() &&
         !When.Storages.empty() && !When.Orderings.empty() &&
         !When.Scopes.empty() && !When.Results.empty() && !When.Paths.empty() &&
         (When.Types.empty() || any_of(When.Types, [&](ValueType Type) {
            return suits(Arch, When, Type);
          }));
}

/// Returns false if nothing is common to both.
template <typename T>
static bool intersectLists(Model &M, ArrayRef<T> A, ArrayRef<T> B,
                           ArrayRef<T> &Result) {
  if (A.empty() || B.empty()) {
    Result = A.empty() ? B : A;
    return true;
  }
  SmallVector<T, 8> Common;
  copy_if(A, std::back_inserter(Common),
          [&](T Each) { return is_contained(B, Each); });
  Result = M.save(Common);
  return !Common.empty();
}

std::optional<Condition> intersect(Model &M, const Target &Arch,
                                   const Condition &A, const Condition &B) {
  if ((A.Ops & B.Ops).empty())
    return std::nullopt;
  Condition Both{A.Variants & B.Variants,
                 A.Ops & B.Ops,
                 {},
                 A.Classes & B.Classes,
                 {},
                 A.Storages & B.Storages,
                 A.Orderings & B.Orderings,
                 A.Scopes & B.Scopes,
                 A.Results & B.Results,
                 A.Paths & B.Paths,
                 A.Promised | B.Promised};
  if (canApply(Arch, Both) && intersectLists(M, A.Types, B.Types, Both.Types) &&
      intersectLists(M, A.Widths, B.Widths, Both.Widths) &&
      canApply(Arch, Both))
    return Both;
  return std::nullopt;
}

std::string describeExample(const Model &M, const Condition &When) {
  const Variant &First = M.Variants[getMembers(M, When.Variants).front()];
  std::string CPU = M.Processors[First.Processor].Name.str();
  if (!First.Features.empty())
    CPU += " with " + First.Features.str();
  return When.Types.empty() ? CPU : When.Types[0].getMangling() + " on " + CPU;
}

} // namespace atomic_tblgen::generator
