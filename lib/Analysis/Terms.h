//===- Terms.h - The values of a retry loop, as expressions -----*- C++ -*-===//

#ifndef ATOMIC_TBLGEN_ANALYSIS_TERMS_H
#define ATOMIC_TBLGEN_ANALYSIS_TERMS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instruction.h"
#include <deque>

namespace atomic_tblgen::detail {

/// Some bits, of no particular type. Equal terms are one object.
struct Term {
  enum Form : uint8_t {
    Guess,    ///< What the loop first takes memory to hold.
    Held,     ///< What memory does hold.
    Given,    ///< Source, which is from outside the loop.
    Computed, ///< What the instruction Source makes of the operands.
    Pair,     ///< A cmpxchg's result: what it found, and its success.
  };

  Form Kind;
  const llvm::Value *Source = nullptr;
  llvm::SmallVector<const Term *, 3> Operands = {};
  bool NeedsGuess = Kind == Guess;
  bool NeedsHeld = Kind == Held;

  bool isInvariant() const { return !NeedsGuess && !NeedsHeld; }

  /// Null unless it is computed.
  const llvm::Instruction *getModel() const {
    return Kind == Computed ? llvm::cast<llvm::Instruction>(Source) : nullptr;
  }

  /// Null unless it is a constant. A float has become an integer.
  const llvm::ConstantInt *getNumber() const {
    return llvm::dyn_cast_if_present<llvm::ConstantInt>(Source);
  }

  bool isPoison() const {
    return llvm::isa_and_present<llvm::PoisonValue>(Source);
  }
};

class TermPool {
public:
  TermPool() = default;
  TermPool(const TermPool &) = delete;
  TermPool &operator=(const TermPool &) = delete;

  const Term *give(const llvm::Value *V);
  const Term *compute(const llvm::Instruction &Model,
                      llvm::ArrayRef<const Term *> Operands);
  const Term *pair(const Term *Found, const Term *Success);

  const Term Guess{Term::Guess};
  const Term Held{Term::Held};

private:
  const Term *fold(const llvm::Instruction &Model,
                   llvm::ArrayRef<const Term *> Operands);

  std::deque<Term> Terms;
  llvm::DenseMap<const llvm::Value *, const Term *> Given;
};

} // namespace atomic_tblgen::detail

#endif
