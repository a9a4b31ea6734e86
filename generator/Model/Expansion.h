//===- Expansion.h - From a family's lowerings to overloads -----*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_GENERATOR_EXPANSION_H
#define ATOMIC_TBLGEN_GENERATOR_EXPANSION_H

#include "Core/Catalog/Rules.h"
#include "Model/Signature.h"
#include <map>

namespace atomic_tblgen::generator {

/// Expands the forms of one family.
class Expansion {
public:
  Expansion(Loader &L, ArrayRef<Located<Lowering>> Lowerings,
            ArrayRef<ValueType> DataTypes, const Record *Family)
      : L(L), Lowerings(Lowerings), DataTypes(DataTypes), Family(Family) {}

  /// How many rows expand() would consider.
  uint64_t count(const Signature &S) const;

  /// The overloads that work on some processor.
  ArrayRef<OverloadRow> expand(const Signature &S);

private:
  std::optional<StorageKind> getStorage(const Signature &S,
                                        ArrayRef<ValueType> Types) const;
  ArrayRef<Support> getSupports(const Signature &S, ValueType Data,
                                StorageKind Storage);
  void addSupports(const Signature &S, Case C, const OperationCode *Code,
                   llvm::SmallVectorImpl<Support> &Supports);
  ArrayRef<Support> findSupports(const Signature &S, Case C);
  void checkFilled(const Record *Source, StringRef Template, const Case &C,
                   const VariantSet &Variants);
  VariantSet findTaking(ValueType Data) const;

  Loader &L;
  ArrayRef<Located<Lowering>> Lowerings;
  ArrayRef<ValueType> DataTypes;
  const Record *Family;
  bool AllFilled = true;
  /// A cache, since most forms of a family differ in nothing that a lowering
  /// can see.
  std::map<std::tuple<ValueType, StorageKind, ScopeKind, bool, StringRef,
                      StringRef, StringRef, const OperationCode *>,
           ArrayRef<Support>>
      Cache;
};

} // namespace atomic_tblgen::generator

#endif
