//===- RuleReader.h - Reading one target's rules ----------------*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_GENERATOR_MODEL_RULEREADER_H
#define ATOMIC_TBLGEN_GENERATOR_MODEL_RULEREADER_H

#include "Model/Conditions.h"
#include "Model/RuleIndex.h"

namespace atomic_tblgen::generator {

struct RuleReader {
  Loader &L;
  unsigned Index;
  Target &Arch;
  DefIndex Own{L.Records};
  DefIndex Common{L.Records}; ///< The rules of every target, which come last.

  /// The rules of one class, less those about releases that are not loaded.
  template <typename RuleT, typename ReadT>
  std::vector<Located<RuleT>> read(StringRef Class, ReadT Read) {
    std::vector<Located<RuleT>> Rules;
    std::vector<const Record *> Defs = Own.get(Class);
    llvm::append_range(Defs, Common.get(Class));
    for (const Record *Def : Defs) {
      Condition When = readCondition(L, Def, Index);
      RuleT Rule = Read(When, L.read(Def));
      if (canApply(Arch, When))
        Rules.push_back({Rule, Def});
      else if (!mayBeIdle(Def))
        L.Diags.error(Def, "this rule can never apply: no processor, operation "
                           "and type meets all of its conditions");
    }
    return Rules;
  }

  std::vector<Located<Condition>> readConditions(StringRef Class) {
    return read<Condition>(Class,
                           [](const Condition &When, Fields) { return When; });
  }

  template <typename RuleT>
  ArrayRef<RuleT> save(const std::vector<Located<RuleT>> &Rules) {
    std::vector<RuleT> Bare;
    Bare.reserve(Rules.size());
    for (const Located<RuleT> &Each : Rules)
      Bare.push_back(Each.Rule);
    return L.M.save(Bare);
  }

  template <typename RuleT, typename ReadT>
  ArrayRef<RuleT> load(StringRef Class, ReadT Read) {
    return save(read<RuleT>(Class, Read));
  }

  /// For a row that is its condition and then these fields, with no more to
  /// check.
  template <typename RuleT, typename... Ts>
  ArrayRef<RuleT> loadFields(StringRef Class, Ts... Names) {
    return load<RuleT>(Class, [&](const Condition &When, Fields F) {
      return RuleT{When, AnyField{F, Names}...};
    });
  }

  ArrayRef<Guard> readGuards(const Fields &Owner, StringRef Field);
  ArrayRef<AddressTest> loadAddressTests(StringRef Class);

private:
  bool mayBeIdle(const Record *Def) const;
};

void loadNatives(RuleReader &R);
void loadNamedInstructions(RuleReader &R);
void loadInlineImages(RuleReader &R);
void loadSpeedRules(RuleReader &R);
void loadUpstreamRules(RuleReader &R);
void loadCompilerRules(RuleReader &R);
void loadFacts(RuleReader &R);

} // namespace atomic_tblgen::generator

#endif
