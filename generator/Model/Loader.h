//===- Loader.h - The stages that build the model ---------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_GENERATOR_LOADER_H
#define ATOMIC_TBLGEN_GENERATOR_LOADER_H

#include "Model/Availability.h"
#include "Model/Fields.h"
#include "Model/Model.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"

namespace atomic_tblgen::generator {

/// A rule, with the record to blame for it.
template <typename RuleT> struct Located {
  RuleT Rule;
  const Record *Def;
};

/// What an Operand record says, whichever form it stands in.
struct OperandFields {
  StringRef Name;
  Role Use;
  const Record *Type;
  ValueType Fixed; ///< Void unless Type is one type.
  bool Uniform;
  ArrayRef<StringRef> Properties;
};

struct Loader {
  const llvm::RecordKeeper &Records;
  Diagnostics &Diags;
  Model &M;
  DefIndex Defs = indexAllDefs(Records);

  /// A model of every release has passed the checks for idle records.
  bool IsChecked = false;
  Availability Has = Availability();

  /// Families and Natives share lowerings, so one is dead only if it applies
  /// to none of its users. False until it has applied.
  llvm::MapVector<const Record *, bool> LoweringApplies{};

  /// Records that many forms share. Choices depend on the target too.
  llvm::DenseMap<std::pair<const Record *, unsigned>, ArrayRef<Choice>>
      KnownChoices{};
  llvm::DenseMap<const Record *, OperandFields> KnownOperands{};
  llvm::DenseMap<std::pair<const Record *, unsigned>, Lowering>
      KnownLowerings{};

  /// The families that --family names.
  std::vector<const Record *> Chosen{};

  bool isChosen(const Record *Family) const {
    return Chosen.empty() || llvm::is_contained(Chosen, Family);
  }

  Fields read(const Record *Def) const { return {Def, Diags}; }

  /// Caches what \p Read makes of a record, unless it reports an error. Callers
  /// detect a bad record by a rise in the count of errors, so it is read again.
  template <typename KeyT, typename ValueT, typename ReadT>
  ValueT readOnce(llvm::DenseMap<KeyT, ValueT> &Known,
                  const typename llvm::DenseMap<KeyT, ValueT>::key_type &Key,
                  ReadT Read) {
    if (auto Found = Known.find(Key); Found != Known.end())
      return Found->second;
    size_t Errors = Diags.count();
    ValueT Value = Read();
    if (Diags.count() == Errors)
      Known.try_emplace(Key, Value);
    return Value;
  }

  /// None for a target that --target leaves out, or after an error.
  std::optional<unsigned> findTarget(const Record *Def) const;

  /// The variants of a target that have all of \p Field's features, or with
  /// \p Lacking, none of them.
  VariantSet readFeatures(const Record *Def, StringRef Field, unsigned Target,
                          bool Lacking = false) const;

  /// The variants, of any target, under the releases that a rule is about.
  VariantSet readReleases(const Record *Def) const;

  /// The variants, of any target, under these releases.
  VariantSet getVariants(ReleaseRange Releases) const;

  /// Whether a rule that never applies in this model may apply under a release
  /// that the model leaves out.
  bool mayApplyElsewhere(const Record *Def) const;
};

/// Reports a name that two records give, in any letter case.
class NameClaims {
public:
  NameClaims(StringRef What, Diagnostics &Diags) : What(What), Diags(Diags) {}
  bool claim(StringRef Name, const Record *Def);

private:
  StringRef What;
  Diagnostics &Diags;
  llvm::StringMap<const Record *> Owners;
};

void loadOperations(Loader &L);

/// The operations that a rule lists in \p Field. One that records add counts as
/// listed where all the enumerated ones of its domain are.
EnumSet<Operation> readOperations(Loader &L, const Record *Def,
                                  StringRef Field);

void loadTargets(Loader &L, StringRef OnlyTarget);
void loadRules(Loader &L);
void loadFamilies(Loader &L);
void loadFrontends(Loader &L);

/// Reads a lowering, and checks its slots.
Lowering readLowering(Loader &L, const Record *Def, unsigned Target);

} // namespace atomic_tblgen::generator

#endif
