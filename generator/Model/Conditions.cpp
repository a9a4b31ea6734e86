//===- Conditions.cpp - Reading and comparing rules' conditions -----------===//

#include "Model/Conditions.h"
#include "Core/Catalog/Rules.h"
#include "Core/Words/Operations.h"

using namespace llvm;

namespace atomic_tblgen::generator {

template <typename EnumT>
static EnumSet<EnumT> readAny(const Fields &F, StringRef Field) {
  EnumSet<EnumT> Set = F.words<EnumT>(Field);
  return Set.empty() ? EnumSet<EnumT>::all() : Set;
}

/// Reports each condition of \p Def that nothing would look at.
static void checkHeeded(Loader &L, const Record *Def) {
  Fields F = L.read(Def);
  SmallVector<StringRef, 4> Heeds = F.strings("Heeds", Text::Name);
  if (const Record *Base = Heeds.empty() ? nullptr : L.Records.getClass("Rule"))
    for (const RecordVal &Field : Base->getValues()) {
      // The class leaves each condition empty.
      const RecordVal *Own = Def->getValue(Field.getNameInit());
      StringRef Name = Field.getName();
      if (Own && Own->getValue() != Field.getValue() && Name != "Heeds" &&
          Name != "AskedOn" && !is_contained(Heeds, Name))
        L.Diags.error(Def, formatv("{0} would have no effect; this class takes "
                                   "only these conditions: {1}",
                                   quote(Name), join(Heeds, ", ")));
    }
  EnumSet<PathKind> AskedOn = F.words<PathKind>("AskedOn");
  for (PathKind Path : toList(F.words<PathKind>("Paths")))
    if (!AskedOn.contains(Path))
      L.Diags.error(Def, formatv("a rule of this class has no effect on the "
                                 "path {0}",
                                 quote(nameOf(Path))));
}

Condition readCondition(Loader &L, const Record *Def, unsigned Target) {
  checkHeeded(L, Def);
  Fields F = L.read(Def);
  EnumSet<Operation> Ops = readOperations(L, Def, "Ops");
  if (Ops.empty())
    Ops = AnyAccess;
  Ops = Ops.without(readOperations(L, Def, "ExceptOps"));
  return {L.readReleases(Def) & L.readFeatures(Def, "Requires", Target) &
              L.readFeatures(Def, "Excludes", Target, /*Lacking=*/true),
          Ops,
          L.M.save(F.types("Types")),
          readAny<TypeClass>(F, "Classes"),
          L.M.save(F.numbers("Widths")),
          L.M.save(F.numbers("ElementWidths")),
          readAny<StorageKind>(F, "Storages"),
          readAny<AtomicOrdering>(F, "Orderings"),
          readAny<ScopeKind>(F, "Scopes"),
          readAny<ResultUse>(F, "Results"),
          readAny<PathKind>(F, "Paths"),
          F.words<Promise>("Promised"),
          F.words<Promise>("Unpromised"),
          F.words<Circumstance>("Given"),
          F.words<Circumstance>("Unless")};
}

static bool suits(const Target &Arch, const Condition &When, ValueType Type) {
  return When.Classes.contains(getClass(Type)) &&
         (When.Widths.empty() ||
          is_contained(When.Widths, getBits(Arch, Type))) &&
         (When.ElementWidths.empty() ||
          is_contained(When.ElementWidths, getBits(Arch, Type.getElement()))) &&
         (When.Ops.contains(Operation::Other) ||
          any_of(Arch.Operations, [&](const OperationInfo &Op) {
            return When.Ops.contains(Op.Op) &&
                   (!isIntegerOp(Op.Op) || Type.holdsIntegers()) &&
                   (!isFloatOp(Op.Op) || Type.holdsFloats());
          }));
}

bool canApply(const Target &Arch, const Condition &When) {
  return When.Variants.any() && !When.Ops.empty() && !When.Classes.empty() &&
         !When.Storages.empty() && !When.Orderings.empty() &&
         !When.Scopes.empty() && !When.Results.empty() && !When.Paths.empty() &&
         (When.Given & When.Unless).empty() &&
         (When.Promised & When.Unpromised).empty() &&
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
                 {},
                 A.Storages & B.Storages,
                 A.Orderings & B.Orderings,
                 A.Scopes & B.Scopes,
                 A.Results & B.Results,
                 A.Paths & B.Paths,
                 A.Promised | B.Promised,
                 A.Unpromised | B.Unpromised,
                 A.Given | B.Given,
                 A.Unless | B.Unless};
  if (canApply(Arch, Both) && intersectLists(M, A.Types, B.Types, Both.Types) &&
      intersectLists(M, A.Widths, B.Widths, Both.Widths) &&
      intersectLists(M, A.ElementWidths, B.ElementWidths, Both.ElementWidths) &&
      canApply(Arch, Both))
    return Both;
  return std::nullopt;
}

std::string describeExample(const Model &M, const Condition &When) {
  const Variant &First = M.Variants[findMember(When.Variants)];
  std::string CPU = M.Processors[First.Processor].Name.str();
  if (!First.Features.empty())
    CPU += " with " + First.Features.str();
  return When.Types.empty() ? CPU : When.Types[0].getMangling() + " on " + CPU;
}

} // namespace atomic_tblgen::generator
