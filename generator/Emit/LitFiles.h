//===- LitFiles.h - Functions and expectations as lit tests -----*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_GENERATOR_LITFILES_H
#define ATOMIC_TBLGEN_GENERATOR_LITFILES_H

#include "Emit/IRText.h"
#include "Model/Model.h"
#include <map>
#include <set>

namespace atomic_tblgen::generator {

/// A FileCheck pattern for a mnemonic, and for what follows it on its line.
std::string makePattern(StringRef Instruction,
                        ArrayRef<std::string> Shows = {});

/// Functions that llc must compile, to the given instruction, and that the
/// assembler must take.
class AcceptanceFile {
public:
  AcceptanceFile(const Model &M, unsigned Target) : M(M), Target(Target) {}

  void add(StringRef Name, const FunctionText &Text, unsigned Variant,
           const std::string &Pattern);

  /// Empty if nothing was added. A skeleton has no CHECK lines.
  std::string print(bool Skeleton) const;

private:
  struct Function {
    std::string Name;
    FunctionText Text;
    VariantSet Variants;
    std::map<std::string, VariantSet> ByPattern;
  };

  VariantSet chooseVariants() const;

  const Model &M;
  unsigned Target;
  std::vector<Function> Functions;
  std::map<std::pair<std::string, std::string>, size_t> ByNameAndBody;
};

/// Functions that the records refuse: llc or the assembler must fail on each,
/// or else the code must be wrong.
class RefusalFile {
public:
  RefusalFile(const Model &M, unsigned Target) : M(M), Target(Target) {}

  /// The code is wrong if it has \p Wrong, or if it has none of \p Right.
  /// Without either, it must not compile and assemble at all.
  void add(StringRef Reason, const FunctionText &Text, unsigned Variant,
           StringRef Wrong, ArrayRef<std::string> Right);

  /// Empty if nothing was added.
  std::string print() const;

private:
  const Model &M;
  unsigned Target;
  unsigned Count = 0;
  std::string Cases;
  std::set<std::string> Declarations;
};

/// The configuration that lets `lit DIR` run these files.
std::string printLitConfig(const Model &M);

} // namespace atomic_tblgen::generator

#endif
