//===- Model.h - The records, typed and checked -----------------*- C++ -*-===//
//
// The library's own tables, built in memory, and beside each row what only the
// generator needs to know of it. Vectors with matching names share indices.
//
//===----------------------------------------------------------------------===//

#ifndef ATOMIC_TBLGEN_GENERATOR_MODEL_H
#define ATOMIC_TBLGEN_GENERATOR_MODEL_H

#include "Model/Diagnostics.h"
#include "Model/UpstreamRules.h"
#include "atomic-tblgen/Catalog.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Allocator.h"
#include <memory>
#include <vector>

namespace llvm {
class RecordKeeper;
} // namespace llvm

namespace atomic_tblgen::generator {

using namespace detail;
using llvm::Record;

/// The conditions of the rules about one {slot}.
struct SlotRules {
  std::vector<Condition> Filled;   ///< Of its Spellings.
  std::vector<Condition> Required; ///< Of its RequiredSlots.
};

struct TargetInfo {
  const Record *Def;
  StringRef Assembler;
  VariantSet Variants;
  VariantSet Assembled{}; ///< Those whose ISA version the assembler knows.
  llvm::MapVector<StringRef, SlotRules> Slots{};
  UpstreamRules Upstream{};
  /// Those of the processors that the model's releases lack.
  std::vector<const Record *> OtherReleasesFeatures{};
};

struct ProcessorInfo {
  const Record *Def;
  StringRef Generation;
  StringRef AssembleAs;
};

struct VariantInfo {
  StringRef Identifier; ///< Unique, and a name in C++, IR and TableGen.
};

struct Choice {
  ValueType Type;
  VariantSet Variants;
  StringRef Shows;
};

struct IntrinsicInfo {
  unsigned Family;
  const Record *Form;
  StringRef Identifier;               ///< amdgcn_image_atomic_add_1d
  ArrayRef<ArrayRef<Choice>> Choices; ///< By slot; none for the data's.
  StringRef Stem;
  TypeKind Returns;
  std::optional<StorageKind> Storage; ///< If the form names one.
  StringRef Shows;
  ArrayRef<StringRef> NodeProperties;
  bool DefaultAttributes;
  StringRef ClangBuiltin;
  bool IsDivergent; ///< It has a result, and that differs among lanes.
};

struct FamilyInfo {
  const Record *Def;
  StringRef Name; ///< Unique, and an identifier.
  StringRef Title;
  unsigned Target;
  TypeKind Returns;
  StringRef SettledBy;
  std::vector<IntrinsicID> Intrinsics; ///< In the order of the forms.
};

struct Model {
  std::vector<unsigned> Releases;
  bool HasEveryTarget = true;
  bool HasEveryFamily = true;
  std::vector<Target> Targets;
  std::vector<TargetInfo> TargetInfos;
  std::vector<Processor> Processors;
  std::vector<ProcessorInfo> ProcessorInfos;
  std::vector<Variant> Variants;
  std::vector<VariantInfo> VariantInfos;
  llvm::DenseMap<const Record *, VariantSet> VariantsWithFeature;
  llvm::DenseMap<unsigned, VariantSet> VariantsOfRelease;
  llvm::DenseMap<const Record *, Operation> OperationOfDef;

  std::vector<FamilyInfo> Families;
  std::vector<Intrinsic>
      Intrinsics; ///< The default release's first; then by name.
  std::vector<IntrinsicInfo> IntrinsicInfos;
  /// The release defines these, though no call of them compiles. They have no
  /// ID.
  std::vector<std::pair<Intrinsic, IntrinsicInfo>> Unusable;
  std::vector<ArrayRef<OverloadRow>> Overloads;
  std::vector<Frontend> Frontends;

  IntrinsicTables IntrinsicRoot{};
  OverloadTables OverloadRoot{};

  /// The library works on this as it does on generated tables.
  Catalog getCatalog() const { return {IntrinsicRoot, OverloadRoot}; }

  /// Copies into storage that lives as long as the model.
  template <typename RangeT> auto save(const RangeT &Items) {
    return ArrayRef<typename RangeT::value_type>(
        ArrayRef(Items.data(), Items.size()).copy(Storage));
  }
  StringRef saveText(StringRef Chars) { return Chars.copy(Storage); }

private:
  llvm::BumpPtrAllocator Storage;
};

/// The part of the records that a model is about.
struct ModelScope {
  StringRef Target;                ///< Empty for all.
  std::optional<unsigned> Release; ///< None for all.
  bool IsChecked = false; ///< A model of every release has loaded already.
  ArrayRef<std::string> Families{}; ///< Empty for all.
  bool NeedsRules = true;           ///< So Families.td is not enough.
};

/// Reads and checks the records. Returns null if it reported errors.
std::unique_ptr<Model> loadModel(const llvm::RecordKeeper &Records,
                                 const ModelScope &Scope, Diagnostics &Diags);

/// Replaces what cannot stand in an identifier with `_`.
std::string toIdentifier(StringRef Name);

std::string replaceAll(StringRef Text, StringRef From, StringRef To);

/// The lowest member of a set that is not below \p From, or MaxVariants.
unsigned findMember(const VariantSet &Set, unsigned From = 0);

/// The members of a set, lowest first.
llvm::SmallVector<unsigned, 16> getMembers(const Model &M,
                                           const VariantSet &Set);

} // namespace atomic_tblgen::generator

#endif
